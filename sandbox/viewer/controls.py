"""What the keys and the mouse do."""

import bisect
from collections.abc import Callable, Set

from sandbox.viewer import panels
from sandbox.viewer.cameras import Cameras
from sandbox.viewer.direction import CAMERAS, SPEEDS, Direction
from sandbox.viewer.view import View

KEYS = {
    "Space": "pause, or play",
    ", .": "step a tick back, forward",
    "\u2190 \u2192": "skip 5 seconds; or drag along the timeline",
    "[ ]  Home End": "previous, next highlight; start, end",
    "\u2191 \u2193": "faster, slower",
    "1 2 3 4  C": "broadcast, follow, overhead, free camera; next",
    "Drag, wheel": "look around, zoom",
    "W A S D  R F": "fly the free camera; rise, fall",
    "Click, Tab  P": "select someone, to see their program; next page",
    "O  T  X": "overlay, trails, whole walls",
    "N": "next match",
    "Esc": "close this, or select nobody",
    "H  Q": "help, quit",
}

_SKIP_SECONDS = 5.0
_BUILD_UP_SECONDS = 3.0  # shown before a highlight
_RADIANS_PER_UNIT = 0.005  # of a drag
_CLICK_SLACK = 4.0  # a drag that is no longer is a click
_FLIGHT = {
    "w": (1, 0, 0),
    "s": (-1, 0, 0),
    "d": (0, 1, 0),
    "a": (0, -1, 0),
    "r": (0, 0, 1),
    "f": (0, 0, -1),
}
_SWITCHES = {"o": "overlay", "t": "trails", "x": "whole_walls"}
_SWITCHES |= dict.fromkeys(("h", "f1", "/"), "help")


def fly(cameras: Cameras, held: Set[str], seconds: float) -> None:
    for key in held & _FLIGHT.keys():
        cameras.fly(*(share * seconds for share in _FLIGHT[key]))


class Controls:
    """Buttons go by Panda3D's names, and the pointer by its place on the canvas."""

    def __init__(self, view: View, direction: Direction) -> None:
        self._view, self._direction, self._replay = view, direction, view.replay
        self._held: set[str] = set()
        self._pointer, self._dragged, self._scrubbing = (0.0, 0.0), 0.0, False
        self._repeating: dict[str, Callable[[], None]] = {
            ",": lambda: self._step(-1),
            ".": lambda: self._step(1),
            "arrow_left": lambda: self._seek(direction.seconds - _SKIP_SECONDS),
            "arrow_right": lambda: self._seek(direction.seconds + _SKIP_SECONDS),
            "arrow_up": lambda: self._change_speed(faster=True),
            "arrow_down": lambda: self._change_speed(faster=False),
            "[": lambda: self._skip_to_highlight(forward=False),
            "]": lambda: self._skip_to_highlight(forward=True),
            "tab": self._select_next,
            "p": lambda: setattr(direction, "page", direction.page + 1),
        }
        self._once: dict[str, Callable[[], None]] = {
            "space": self._pause,
            "home": lambda: self._seek(0.0),
            "end": lambda: self._seek(self._replay.seconds),
            "c": lambda: self._cut_to(
                CAMERAS[(CAMERAS.index(direction.camera) + 1) % len(CAMERAS)]
            ),
            "escape": self._back_out,
            "wheel_up": lambda: view.cameras.zoom(0.88),
            "wheel_down": lambda: view.cameras.zoom(1 / 0.88),
            "mouse1": self._take_hold,
        }

    def press(self, button: str, repeated: bool = False) -> None:
        self._held.add(button)
        if button in self._repeating:
            self._repeating[button]()
        elif repeated:
            return
        elif button in self._once:
            self._once[button]()
        elif switch := _SWITCHES.get(button):
            setattr(self._direction, switch, not getattr(self._direction, switch))
        elif button in ("1", "2", "3", "4"):
            self._cut_to(CAMERAS[int(button) - 1])
        elif button in _FLIGHT and self._direction.camera != "free":
            self._cut_to("free")

    def release(self, button: str) -> None:
        if button == "mouse1" and button in self._held:
            if not self._scrubbing and self._dragged <= _CLICK_SLACK:
                self._direction.selected = self._view.figure_at(*self._pointer)
            self._scrubbing = False
        self._held.discard(button)

    def point(self, x: float, y: float) -> None:
        right, down = x - self._pointer[0], y - self._pointer[1]
        self._pointer = x, y
        if self._scrubbing:
            left_end, right_end = panels.timeline_ends(self._view.canvas)
            self._seek((x - left_end) / (right_end - left_end) * self._replay.seconds)
        elif self._held & {"mouse1", "mouse3"}:
            self._dragged += abs(right) + abs(down)
            self._view.cameras.drag(right * _RADIANS_PER_UNIT, -down * _RADIANS_PER_UNIT)

    def pass_time(self, seconds: float) -> None:
        direction = self._direction
        if not direction.paused and not self._scrubbing:
            self._seek(direction.seconds + seconds * direction.speed)
        fly(self._view.cameras, self._held, seconds)

    def _seek(self, seconds: float) -> None:
        self._direction.seconds = min(max(seconds, 0.0), self._replay.seconds)

    def _pause(self) -> None:
        """At the end, play again."""
        if self._direction.seconds >= self._replay.seconds:
            self._direction.seconds, self._direction.paused = 0.0, False
        else:
            self._direction.paused ^= True

    def _step(self, ticks: int) -> None:
        rate, self._direction.paused = self._replay.programme.ticks_per_second, True
        self._seek((round(self._direction.seconds * rate) + ticks) / rate)

    def _change_speed(self, faster: bool) -> None:
        now = self._direction.speed
        place = bisect.bisect_right(SPEEDS, now) if faster else bisect.bisect_left(SPEEDS, now) - 1
        self._direction.speed = SPEEDS[min(max(place, 0), len(SPEEDS) - 1)]

    def _skip_to_highlight(self, forward: bool) -> None:
        now = self._direction.seconds
        highlights = self._view.story.highlights
        starts = [max(line.seconds - _BUILD_UP_SECONDS, 0.0) for line in highlights]
        if forward:
            self._seek(min((start for start in starts if start > now), default=now))
        else:  # pressed twice, it goes past the one that has just begun
            self._seek(max((start for start in starts if start < now - 1.0), default=0.0))

    def _cut_to(self, camera: str) -> None:
        self._direction.camera = camera
        self._view.cameras.cut()

    def _select_next(self) -> None:
        """Among the agents, and whatever has a beacon."""
        scene, step = self._replay.scene, -1 if "shift" in self._held else 1
        figures = enumerate(scene.figures)
        if choices := [n for n, f in figures if f.role or scene.models[f.model].beacon]:
            now = self._direction.selected
            place = choices.index(now) + step if now in choices else min(step, 0)
            self._direction.selected = choices[place % len(choices)]

    def _back_out(self) -> None:
        if self._direction.help:
            self._direction.help = False
        else:
            self._direction.selected = None

    def _take_hold(self) -> None:
        (x, y), canvas, self._dragged = self._pointer, self._view.canvas, 0.0
        has_timeline = self._direction.overlay and self._replay.seconds
        if has_timeline and y > canvas.height - panels.TIMELINE_HEIGHT:
            if x < panels.timeline_ends(canvas)[0] - 10:  # on the play button
                self._held.remove("mouse1")
                self._pause()
            else:
                self._scrubbing = True
                self.point(x, y)
