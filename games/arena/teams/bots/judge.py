"""Scripted with roles, for the reverse Turing test. It judges an opponent by how it moves.

Bots seldom stop once they are moving. So one that it sees both run and stand is called a human, and
any other a bot. Outside the Turing test it just fights.
"""

import math
from typing import Any

import numpy as np

from sandbox.brains.roles import Actor, Periodic, Role
from sandbox.policies import Policy
from sandbox.walking.actions import RUN

_WATCH_TICKS = 30
_STANDING, _RUNNING = 0.3, 2.0  # m/s
_PAUSE_TICKS = 5  # of standing; turning about takes fewer
_SAME_OPPONENT = 0.6  # m from where it was a tick before


def place_of(me: Actor, offset: Any) -> Any:
    (x, y, _), (cos, sin, _) = offset, me.senses["east"]
    return me.senses["place"][:2] + np.array([x * cos + y * sin, y * cos - x * sin])


def watch(me: Actor) -> None:
    """Note the speeds of the nearest opponent, for as long as it is the same one."""
    place = place_of(me, me.senses["nearest-opponent"])
    moved = math.dist(place, me.memory.get("place", place))
    if not (me.senses["unjudged"] and me.senses["alive"]) or moved > _SAME_OPPONENT:
        me.memory["speeds"] = []
    else:
        me.memory.setdefault("speeds", []).append(math.hypot(*me.senses["opponent-velocity"][:2]))
    me.memory["place"] = place


def verdict(speeds: list[float]) -> str:
    paused = sum(speed < _STANDING for speed in speeds) >= _PAUSE_TICKS
    return "judge-human" if paused and max(speeds) > _RUNNING else "judge-bot"


def engage(me: Actor) -> None:
    senses, speeds = me.senses, me.memory["speeds"]
    if not senses["clear-shot"]:
        me.do(move=senses["trail"] * RUN)
        return
    flight = 0.05 + math.hypot(*senses["nearest-opponent"]) / (150 if speeds else 50)
    aside = np.array([0.0, RUN if me.tick % 40 < 20 else -RUN, 0.0])
    me.do(aim=senses["nearest-opponent"] + senses["opponent-velocity"] * flight)
    me.do(move=aside + senses["away-from-walls"], fire=not senses["unjudged"])
    if len(speeds) >= _WATCH_TICKS:
        me.actions[verdict(speeds)] = True


policy = Policy(
    Role("judge", Periodic(watch), Periodic(engage)),
    senses=(
        *("alive", "place", "east", "trail", "away-from-walls"),
        *("clear-shot", "unjudged", "nearest-opponent", "opponent-velocity"),
    ),
)
