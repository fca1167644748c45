"""Where each camera is. All but the free one depend only on the time, so scrubbing is exact."""

import math
from typing import NamedTuple

import numpy as np

from sandbox.replay import Replay
from sandbox.viewer.direction import Direction
from sandbox.viewer.motion import Array, Instant, Motion
from sandbox.viewer.story import Story

_LINGER_SECONDS = 1.4  # on the scene of a highlight
_LOWEST = 0.4  # m above the ground
_STEEPEST = math.radians(89)
_NORTH = math.pi / 2


class Viewpoint(NamedTuple):
    target: Array
    bearing: float  # of the line of sight, in radians from +x
    elevation: float  # of the eye, seen from the target
    distance: float
    field: float = 36.0  # degrees from the picture's top to its bottom

    @property
    def forward(self) -> Array:
        level = math.cos(self.elevation)
        x, y = level * math.cos(self.bearing), level * math.sin(self.bearing)
        return np.array([x, y, -math.sin(self.elevation)])

    @property
    def right(self) -> Array:
        return np.array([math.sin(self.bearing), -math.cos(self.bearing), 0.0])

    @property
    def eye(self) -> Array:
        return np.maximum(self.target - self.distance * self.forward, (-np.inf, -np.inf, _LOWEST))


class Cameras:
    def __init__(self, replay: Replay, motion: Motion, story: Story) -> None:
        self._scene, self._motion, self._poses = replay.scene, motion, replay.poses
        self._low, self._high = np.array(replay.scene.bounds)
        self._elevation = math.radians(replay.scene.elevation)
        self._centre, self._spread = self._frame_the_action(story)
        self._followed: dict[int, tuple[Array, Array]] = {}
        self._latest: Viewpoint | None = None
        self._free: Viewpoint | None = None
        self._orbit, self._zoom = np.zeros(2), 1.0

    def viewpoint(self, direction: Direction, now: Instant, aspect: float) -> Viewpoint:
        if direction.camera == "free":
            self._free = self._free or self._latest or self._survey(aspect, math.radians(48))
            return self._free
        if direction.camera == "overhead":
            view = self._survey(aspect, _STEEPEST)
        elif direction.camera == "follow" and self._scene.figures:
            lead = int(self._poses["spotlight"][0].argmax())
            figure = lead if direction.selected is None else direction.selected
            view = self._follow(figure, direction.seconds, now)
        else:
            view = self._broadcast(direction.seconds, aspect)
        self._latest = _turned(view, *self._orbit)._replace(distance=view.distance * self._zoom)
        return self._latest

    def cut(self) -> None:
        """Forget the user's adjustments. The free camera starts from the latest view."""
        self._free, self._orbit, self._zoom = None, np.zeros(2), 1.0

    def drag(self, right: float, up: float) -> None:
        """Look around, by so many radians: the free camera turns, and the others orbit."""
        if self._free is None:
            self._orbit = np.clip(self._orbit - (right, up), (-np.inf, -1.6), (np.inf, 1.6))
        else:
            view = _turned(self._free, -right / 2, -up / 2)
            self._free = view._replace(target=self._free.eye + view.distance * view.forward)

    def zoom(self, factor: float) -> None:
        if self._free is None:
            self._zoom = min(max(self._zoom * factor, 0.05), 8.0)
        else:
            self.fly((1 - factor) * 2, 0.0, 0.0)

    def fly(self, forward: float, right: float, up: float) -> None:
        """Move the free camera for so many seconds each way. It is faster the higher it is."""
        if view := self._free:
            step = forward * view.forward + right * view.right + (0.0, 0.0, up)
            eye = view.eye + step * (6.0 + view.eye[2])
            self._free = view._replace(target=eye + view.distance * view.forward)

    def _broadcast(self, seconds: float, aspect: float) -> Viewpoint:
        if not self._scene.figures:
            return self._survey(aspect, self._elevation)
        centre, spread = (self._motion.sample(t, seconds) for t in (self._centre, self._spread))
        # It stays nearer the halfway line than the play does, so that it looks toward each end.
        middle, half = (self._low[0] + self._high[0]) / 2, (self._high[0] - self._low[0]) / 2
        pan = 0.5 * math.cos(self._elevation) ** 4 * (centre[0] - middle) / max(half, 1.0)
        view = Viewpoint(centre, _NORTH - pan, self._elevation, 1.0)
        height = max(self._scene.span / max(aspect, 1.0), 2.4 * spread) / min(aspect, 1.0)
        return view._replace(distance=height / 2 / math.tan(math.radians(view.field / 2)))

    def _follow(self, figure: int, seconds: float, now: Instant) -> Viewpoint:
        motion = self._motion
        if figure not in self._followed:
            headings = motion.smoothed(motion.headings(figure), 0.9)
            self._followed[figure] = motion.sway(figure, 0.15), headings
        sway, heading = (motion.sample(track, seconds) for track in self._followed[figure])
        top = self._scene.models[self._scene.figures[figure].model].top
        target = now.position[figure] + sway / 2 + (0.0, 0.0, top * 0.6)
        distance = 6.0 + 0.13 * self._scene.span
        return Viewpoint(target, float(heading), self._elevation * 0.72, distance, field=50.0)

    def _survey(self, aspect: float, elevation: float) -> Viewpoint:
        """The whole place, with its longer side across the picture."""
        x, y, _ = np.maximum(self._high - self._low, 1.0)
        across, along, bearing = (x, y, _NORTH) if (x >= y) == (aspect >= 1) else (y, x, 0.0)
        centre = (self._low + self._high) / 2 * (1, 1, 0)
        view = Viewpoint(centre, bearing, elevation, 1.0, 20.0 if elevation == _STEEPEST else 36.0)
        height = 1.2 * max(across / aspect, along * math.sin(elevation))
        distance = height / 2 / math.tan(math.radians(view.field / 2))
        return view._replace(distance=distance + along / 4 * math.cos(elevation))

    def _frame_the_action(self, story: Story) -> tuple[Array, Array]:
        """For each tick, the middle of the figures in the spotlight, and their reach from it."""
        motion, lit = self._motion, self._poses["spotlight"]
        lit = lit | ~lit.any(axis=1, keepdims=True)
        ever, moments = lit.any(axis=0), np.arange(len(lit))
        for line in story.highlights:
            moments[line.tick : line.tick + round(_LINGER_SECONDS * motion.rate)] = line.tick - 1
        shown = np.ix_(np.maximum(moments, 0), ever)
        places, lit = motion.positions[shown], lit[shown]
        counts = np.maximum(lit.sum(axis=1, keepdims=True), 1)
        centre = motion.smoothed((places * lit[..., None]).sum(axis=1) / counts, 0.55)
        spread = (np.linalg.norm(places - centre[:, None], axis=2) * lit).max(axis=1, initial=0)
        return centre, motion.smoothed(spread, 0.5)


def _turned(view: Viewpoint, left: float, down: float) -> Viewpoint:
    elevation = min(max(view.elevation + down, -_STEEPEST), _STEEPEST)
    return view._replace(bearing=view.bearing + left, elevation=elevation)
