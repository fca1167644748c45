"""From the keys that a person holds, and where they look, to actions and a camera."""

import math
from typing import Any

import numpy as np

from sandbox.live.protocol import Hello
from sandbox.scene import Scene
from sandbox.viewer.cameras import Viewpoint
from sandbox.viewer.motion import Array

_TURN_RATE = 2.2  # radians a second, by the arrow keys
_TILT = (-0.6, 0.45)  # the limits of looking down and up, for one that walks
_OVER_SHOULDER = 0.42  # radians by which the camera looks down on a walker's line of sight
_UP = np.array([0.0, 0.0, 1.0])
_STRIDES = {"w": (1, 0, 0), "s": (-1, 0, 0), "a": (0, 1, 0), "d": (0, -1, 0)}
_LIFTS = {"space": (0, 0, 1), "c": (0, 0, -1)}
_TURNS = {"arrow_left": (1, 0), "arrow_right": (-1, 0), "arrow_up": (0, 1), "arrow_down": (0, -1)}
_BUTTONS = {"mouse1": "Left click", "mouse3": "Right click"}


class Pilot:
    def __init__(self, hello: Hello) -> None:
        self._keymap, self._kinds = hello.keymap, hello.actions
        self.bearing = self.tilt = 0.0
        self.held: set[str] = set()
        self._tapped: set[str] = set()  # since the last actions, so that no quick press is lost

    def help(self) -> dict[str, str]:
        keymap = self._keymap
        keys = {"W A S D": "move", "Mouse, arrows": "look"}
        keys |= {"Space  C": "rise, fall"} if keymap.flies else {}
        keys |= {"Shift": "sprint"} if keymap.effort < 1 else {}
        return keys | {
            _BUTTONS.get(k.button, k.button.title()): k.help for k in keymap.keys if k.button
        }

    def press(self, button: str) -> None:
        self.held.add(button)
        self._tapped.add(button)

    def look(self, left: float, up: float) -> None:
        low, high = (-1.2, 1.2) if self._keymap.flies else _TILT
        self.bearing, self.tilt = self.bearing + left, min(max(self.tilt + up, low), high)

    def pass_time(self, seconds: float) -> None:
        for key in self.held & _TURNS.keys():
            left, up = _TURNS[key]
            self.look(left * _TURN_RATE * seconds, up * _TURN_RATE * seconds / 2)

    @property
    def sight(self) -> Array:
        """The direction in which it looks."""
        return Viewpoint(np.zeros(3), self.bearing, -self.tilt, 1.0).forward

    def actions(self) -> dict[str, Any]:
        """In the world's axes, so that they stay right however the body turns on their way."""
        keymap, down, self._tapped = self._keymap, {"", *self.held, *self._tapped}, set()
        actions: dict[str, Any] = {}
        for key in (key for key in keymap.keys if key.button in down):
            values = {"vector": (self.sight * key.reach).tolist(), "float": key.reach}
            actions[key.action] = values.get(self._kinds.get(key.action, ""), True)
        steps = _STRIDES | (_LIFTS if keymap.flies else {})
        cos, sin = math.cos(self.bearing), math.sin(self.bearing)
        axes = np.array([self.sight if keymap.flies else (cos, sin, 0), (-sin, cos, 0), (0, 0, 1)])
        way = sum((np.array(steps[key]) for key in down & steps.keys()), np.zeros(3)) @ axes
        if keymap.move and (size := np.linalg.norm(way)) > 0:
            effort = 1.0 if "shift" in down else keymap.effort
            actions[keymap.move] = (way / size * effort).tolist()
        return actions

    def viewpoint(self, scene: Scene, agent: int, at: Array) -> Viewpoint:
        """From behind, so that its line of sight runs straight up the picture."""
        top = scene.models[scene.figures[agent].model].top
        distance = 3.5 + 0.12 * scene.span
        elevation = 0.1 - self.tilt if self._keymap.flies else max(_OVER_SHOULDER - self.tilt, 0.1)
        target = at + _UP * (top * 0.5 + 0.2 * distance)
        return Viewpoint(target, self.bearing, elevation, distance, field=60.0)

    def mark(self, scene: Scene, agent: int, at: Array) -> Array:
        """A point on the line of sight, for the crosshair."""
        model = scene.models[scene.figures[agent].model]
        middle = model.top * 0.44 if model.motion == "walks" else 0.0
        return at + _UP * middle + self.sight * 0.5 * scene.span
