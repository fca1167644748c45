"""The latest second of a live match, kept as a replay so that it is drawn as one."""

import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from sandbox.live.protocol import Hello, Setting, Sight
from sandbox.replay import Entry, Replay, check_references
from sandbox.scene import POSE
from sandbox.viewer.motion import Array, Instant, Motion
from worlds.level_file import parse_level

_KEPT_TICKS = 20  # enough for a trail


class Footage:
    """Of one scene."""

    def __init__(self, hello: Hello, setting: Setting) -> None:
        self.replay = _opening(hello, setting)
        self.scene = scene = self.replay.scene
        self._is_prop = self.replay.poses["shown"][0]
        self._pose_counts = np.array([len(scene.models[f.model].poses) for f in scene.figures])
        self._motion: Motion | None = None  # worked out only when a frame is drawn
        self._walked: Array | float = 0.0  # in the ticks that have been forgotten
        self._came_at = 0.0

    @property
    def motion(self) -> Motion:
        self._motion = self._motion or Motion(self.replay, self._walked)
        return self._motion

    def now(self) -> Instant:
        """Up to a tick behind the latest, so that figures move smoothly toward it."""
        behind = max(1 / self.motion.rate - (time.monotonic() - self._came_at), 0.0)
        return self.motion.at(max(self.replay.seconds - behind, 0.0))

    def add(self, sight: Sight) -> None:
        """A prop stays where it was last seen, and anything else out of view is gone."""
        if len(self.replay.poses) == _KEPT_TICKS and self._motion:
            self._walked = self._motion.first_walked
        poses = np.concatenate([self.replay.poses[1 - _KEPT_TICKS :], self.replay.poses[-1:]])
        latest, rows = poses[-1], np.array(sight.figures).reshape(-1, 6)
        seen = rows[:, 0].astype(int)
        latest["shown"] = self._is_prop
        latest["shown"][seen] = True
        latest["position"][seen], latest["heading"][seen] = rows[:, 1:4], rows[:, 4]
        latest["pose"][seen] = rows[:, 5] % self._pose_counts[seen]
        programme = replace(self.replay.programme, ticks=len(poses) - 1)
        self.replay = replace(self.replay, programme=programme, poses=poses)
        self._motion, self._came_at = None, time.monotonic()


def _opening(hello: Hello, setting: Setting) -> Replay:
    """The scene with its props in their places, and nobody in view yet."""
    level = None if setting.level is None else parse_level(setting.level, Path("the level"))
    scene = replace(setting.scene, level=level)
    poses = np.zeros((1, len(scene.figures)), POSE)
    for pose, figure in zip(poses[0], scene.figures, strict=True):
        if level and figure.prop is not None:
            pose["position"], pose["shown"] = level.props[figure.prop].center, True
    still = Replay.still(scene, hello.game)
    entries = tuple(Entry("", scores, "") for scores in hello.scoring if scene.figures)
    programme = replace(still.programme, ticks_per_second=hello.ticks_per_second, entries=entries)
    check_references(opening := replace(still, programme=programme, poses=poses))
    return opening
