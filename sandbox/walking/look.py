"""The look of any game played on foot: its level, its walkers, and the props that they reach."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from push_gp.jit import bound, kernel
from push_gp.vectors import Vec, load, store
from sandbox.match import Match
from sandbox.modelling import level_scene, prop_model
from sandbox.physics.bodies import position
from sandbox.scene import POSE, Figure, Scene
from sandbox.walking.levels import venue
from sandbox.walking.models import CLIMBING
from sandbox.walking.sight import can_see
from sandbox.walking.state import centre, eyes, feet


class WalkingLook:
    def __init__(self, match: Match) -> None:
        self._state = state = match.rules.state  # type: ignore[attr-defined]
        self._s, self._walkers = state[0], state[0]["walkers"][: len(match.agents)]
        self._level = venue(match.settings.world, match.level).level  # type: ignore[arg-type]
        self._extras = 0  # figures of the game's own, which come after the walkers
        self._pose = bound(_pose, state, then=[np.zeros(0, POSE)])

    def capture(self) -> NDArray[np.void]:
        """The walkers, by their feet; room for the extras; each prop that has come into play."""
        poses = np.zeros(len(self._walkers) + self._extras + self._s["prop_count"], POSE)
        self._pose(poses)
        return poses

    def scene_with(self, walkers: Sequence[Figure]) -> Scene:
        """With the props' models; the game adds the walkers', its kits and its captions."""
        level = self._level
        blocks = self._s["terrain"]["blocks"][len(level.boxes) :][: len(level.props)]
        prop_of = {body: prop for prop, body in enumerate(blocks["body"].tolist()) if body}
        props = {f"prop {prop_of[body]}": prop_of[body] for body in self._prop_bodies().tolist()}
        return replace(
            level_scene(level),
            figures=(*walkers, *(Figure(name, name, prop=prop) for name, prop in props.items())),
            models={name: prop_model(level.props[prop]) for name, prop in props.items()},
        )

    def seen_by(self, agent: int, poses: NDArray[np.void]) -> NDArray[np.bool_]:
        """Of any poses that begin with the walkers'."""
        seen = poses["shown"].copy()
        _hide(self._state, agent, poses, seen)
        return seen

    def turn_of(self, agent: int) -> float:
        x, y = self._walkers["heading"][agent].tolist()
        return math.atan2(y, x)

    def _prop_bodies(self) -> NDArray[np.int32]:
        return self._s["props"][: self._s["prop_count"]]


@kernel
def _pose(state: Any, poses: Any) -> None:
    s = state[0]
    for me in range(s.walker_count):
        walker, pose, at = s.walkers[me], poses[me], centre(s, me)
        store(pose.position, Vec(at.x, at.y, feet(s, me)))
        pose.heading, pose.shown = math.atan2(walker.heading[1], walker.heading[0]), not walker.out
        pose.pose = CLIMBING if walker.climbing else 2 * walker.stance + walker.crouched
    for prop in range(s.prop_count):
        pose = poses[len(poses) - s.prop_count + prop]
        store(pose.position, position(s.bodies[s.props[prop]]))
        pose.shown = True


@kernel
def _hide(state: Any, me: int, poses: Any, seen: Any) -> None:
    s = state[0]
    for figure in range(len(poses)):
        if seen[figure] and figure != me:
            above = load(poses[figure].position) + Vec(0.0, 0.0, 0.3)  # clear of what it lies on
            seen[figure] = can_see(s, me, eyes(s, figure) if figure < s.walker_count else above)
