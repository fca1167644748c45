"""How quidditch is shown: who is who, what the feed says, and where the camera looks."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.quidditch.cast import (
    AGENTS,
    BALL_SEAT,
    BODY_COUNT,
    PLAYER_COUNT,
    QUAFFLE,
    ROLE_NAMES,
    SEAT_OF,
    SNITCH,
)
from games.quidditch.models import MODELS
from games.quidditch.radar import sees
from games.quidditch.stadium import markings, scenery
from push_gp.jit import kernel
from sandbox.ledger import NOBODY
from sandbox.look import KITS
from sandbox.match import Match
from sandbox.scene import POSE, Caption, Figure, Kit, Scene
from worlds.pitch import PITCH

_CAPTIONS = {
    "goal": Caption("Goal for {seat}, by {agent}", headline="Goal!", figure=QUAFFLE),
    "catch": Caption("{agent} catches the Snitch", headline="The Snitch!", figure=SNITCH),
    "pass": Caption("{other} passes to {agent}"),
    "interception": Caption("{agent} intercepts"),
    "save": Caption("{agent} saves"),
    "drop": Caption("{agent} holds on too long"),
    "fumble": Caption("{agent} is hit, and fumbles"),
    "bat": Caption("{agent} bats a Bludger away"),
}


class QuidditchLook:
    def __init__(self, match: Match) -> None:
        self._positions = match.rules.bodies["position"]
        self._state = match.rules.state  # type: ignore[attr-defined]
        self._poses = np.zeros(BODY_COUNT, POSE)
        self._poses["shown"], self._poses["spotlight"][QUAFFLE] = True, True
        self._poses["heading"][:PLAYER_COUNT] = math.pi * SEAT_OF[:PLAYER_COUNT]

    def capture(self) -> NDArray[np.void]:
        self._poses["position"] = self._positions
        self._poses["pose"][QUAFFLE] = self._state["holder"][0] != NOBODY
        return self._poses.copy()

    def seen_by(self, agent: int, poses: NDArray[np.void]) -> NDArray[np.bool_]:
        seen = poses["shown"].copy()
        _hide(self._state, agent, seen)
        return seen

    def turn_of(self, agent: int) -> float:
        return 0.0 if self._state["facing"][0, agent] > 0 else math.pi

    def scene(self) -> Scene:
        x, y, z = PITCH.bubble
        agents = [
            Figure(member if seat == BALL_SEAT else f"{KITS[seat].name} {member}", role, seat, role)
            for (seat, member), role in zip(AGENTS, ROLE_NAMES, strict=True)
        ]
        return Scene(
            bounds=((-x, -y, 0.0), (x, y, z)),
            kits=(*KITS[:2], Kit("Balls", KITS[2].colour)),
            figures=(*agents, Figure("quaffle", "quaffle")),
            models=MODELS,
            captions=_CAPTIONS,
            ground=markings(),
            scenery=scenery(),
            span=56.0,
            elevation=29.0,
        )


@kernel
def _hide(state: Any, me: int, seen: Any) -> None:
    for body in range(BODY_COUNT):
        seen[body] = sees(state[0], me, body)
