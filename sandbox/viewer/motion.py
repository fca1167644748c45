"""Figures between ticks: where each is, how it faces and banks, and how far through its stride."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from sandbox.replay import Replay

type Array = NDArray[np.float64]

_TELEPORT_SPEED = 220.0  # m/s: whatever goes faster was put there
_STRIDE = 2.6  # m for two steps
_WINGBEATS = 3.3  # a second
_STEEPEST_BANK = math.radians(60)


class Instant(NamedTuple):
    """A row for each figure."""

    tick: int  # the latest that has been played
    position: Array
    turn: Array  # radians about x, y and z
    swing: Array  # from -1 to 1
    pose: NDArray[np.int32]
    shown: NDArray[np.bool_]


class Motion:
    def __init__(self, replay: Replay, walked: Array | float = 0.0) -> None:
        """`walked` is how far each had gone before the first tick."""
        poses, scene = replay.poses, replay.scene
        self.rate, self.last_tick = replay.programme.ticks_per_second, replay.programme.ticks
        self._poses, self.positions = poses, poses["position"]
        # Whole tracks are kept only for those that can turn, who may be a few among many things.
        motions = np.array([scene.models[figure.model].motion for figure in scene.figures])
        self._turning = np.flatnonzero((motions != "slides") | poses["heading"].any(axis=0))
        self._flies, self._walks = (motions[self._turning] == kind for kind in ("flies", "walks"))
        turners = poses.take(self._turning, axis=1)
        velocity = self.smoothed(self._steps(turners)[0], 0.08) * self.rate
        self._speed = np.hypot(velocity[..., 0], velocity[..., 1])
        self._walked = np.cumsum(self._speed, axis=0) / self.rate
        self._walked += np.broadcast_to(walked, len(motions))[self._turning]
        self._turns = self._attitudes(velocity, turners["heading"])

    @property
    def first_walked(self) -> Array:
        """How far each had gone by the end of the first tick."""
        return self._for_all(self._walked[0], 0.0)

    def headings(self, figure: int) -> Array:
        """On each tick."""
        return self._turns[:, self._turning == figure, 2].sum(axis=1)

    def sway(self, figure: int, seconds: float) -> Array:
        """On each tick, the offset from a figure to its smoothed course, which skips its cuts."""
        steps = self._steps(self._poses[:, figure])[0]
        course = np.cumsum(steps, axis=0) - steps
        return self.smoothed(course, seconds) - course

    def smoothed(self, track: Array, seconds: float) -> Array:
        return gaussian_filter1d(track, seconds * self.rate, axis=0, mode="nearest", truncate=3)

    def at(self, seconds: float) -> Instant:
        tick, share = self._between(seconds)
        stride = np.sin(self.sample(self._walked, seconds) * math.tau / _STRIDE)
        stride *= np.minimum(self.sample(self._speed, seconds) / 3.0, 1.0)
        beat = math.sin(seconds * math.tau * _WINGBEATS)
        swing = self._for_all(np.where(self._walks, stride, beat), beat)
        steps, _ = self._steps(self._poses[tick : tick + 2])
        position, poses = self.positions[tick] + share * steps[0], self._poses[tick]
        turn = self._for_all(self.sample(self._turns, seconds), 0.0)
        return Instant(tick, position, turn, swing, poses["pose"], poses["shown"])

    def sample(self, track: Array, seconds: float) -> Any:
        """Of anything with a row for each tick."""
        tick, share = self._between(seconds)
        return (1 - share) * track[tick] + share * track[min(tick + 1, self.last_tick)]

    def paths(self, now: Instant, ticks: int) -> Array:
        """Where each figure is and was, latest first, back to its last cut at most."""
        past = self._poses[np.maximum(np.arange(now.tick - ticks, now.tick) + 1, 0)]
        _, cuts = self._steps(past)
        unbroken = (cuts[::-1].cumsum(axis=0) == 0).sum(axis=0)
        ages = np.minimum(np.arange(ticks)[:, None], unbroken - 1)
        places = np.take_along_axis(past["position"][::-1], ages[..., None], axis=0)
        return np.concatenate([now.position[None], places])

    def _steps(self, poses: NDArray[np.void]) -> tuple[Array, NDArray[np.bool_]]:
        """From each row to the next, and which are cuts: a teleport or an entrance is no step."""
        places, shown = poses["position"], poses["shown"]
        steps = np.diff(places, axis=0, append=places[-1:])
        cuts = np.einsum("...a,...a", steps, steps) > (_TELEPORT_SPEED / self.rate) ** 2
        cuts[:-1] |= ~shown[:-1] & shown[1:]
        steps[cuts] = 0.0
        return steps, cuts

    def _for_all(self, of_turning: Array, otherwise: float) -> Array:
        values = np.full((self.positions.shape[1], *of_turning.shape[1:]), otherwise)
        values[self._turning] = of_turning
        return values

    def _between(self, seconds: float) -> tuple[int, float]:
        ticks = min(max(seconds * self.rate, 0.0), self.last_tick)
        tick = int(ticks + 1e-6)  # a time that was stepped to is on its tick, however it rounded
        return tick, max(ticks - tick, 0.0)

    def _attitudes(self, velocity: Array, recorded: Array) -> Array:
        """A flyer points along its course and leans into its turns. Others face as recorded."""
        course = np.arctan2(velocity[..., 1], velocity[..., 0])
        course[0] = recorded[0]
        ticks = np.arange(len(course))[:, None]
        last_moving = np.maximum.accumulate(np.where(self._speed > 1.0, ticks, 0), axis=0)
        course = np.take_along_axis(course, last_moving, axis=0)
        heading = np.unwrap(np.where(self._flies, course, recorded), axis=0)
        heading = self.smoothed(heading, 0.1)
        turning = np.diff(heading, axis=0, append=heading[-1:]) * self.rate
        lean = np.arctan(self.smoothed(turning * self._speed, 0.15) / 15.0)
        bank = -np.clip(lean, -_STEEPEST_BANK, _STEEPEST_BANK)
        dive = -np.arctan2(velocity[..., 2], self._speed + 8.0)
        return np.stack([bank * self._flies, dive * self._flies, heading], axis=2)


def rotations(turns: Array) -> Array:
    """For each row of radians about x, then y, then z, the matrix that turns row vectors so."""
    (cx, cy, cz), (sx, sy, sz) = np.cos(turns.T), np.sin(turns.T)
    rows = [
        [cy * cz, cy * sz, -sy],
        [sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy],
        [cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy],
    ]
    return np.moveaxis(np.array(rows), 2, 0)
