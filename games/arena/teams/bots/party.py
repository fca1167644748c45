"""Scripted with roles. A leader forms a party, invites those near it, and reports its statistics.

Members follow the leader's footsteps, and go their own way again if they die or lose it.
"""

import logging
import math
from typing import Any

import numpy as np

from sandbox.arithmetic import sum_in_order
from sandbox.brains.roles import (
    Actor,
    Client,
    Listener,
    Message,
    Observer,
    OneShot,
    Periodic,
    Role,
    RoleFactory,
    Server,
)
from sandbox.policies import Policy
from sandbox.walking.actions import RUN

_log = logging.getLogger("evopitch.party")

_EARSHOT = 10.0  # m within which an invitation is accepted
_LOST = 16.0  # m from the next footstep
_AT_HEEL = 2.5  # m within which a footstep has been reached
_WEAK = 70.0  # the party's mean health, below which its leader looks for more


def length(vector: Any) -> float:
    return math.hypot(*vector.tolist())  # several times as fast as NumPy's norm


def offset_to(me: Actor, place: Any) -> Any:
    (x, y, _), (cos, sin, _) = (place - me.senses["place"]).tolist(), me.senses["east"].tolist()
    return np.array([x * cos - y * sin, x * sin + y * cos, 0.0])


def walk(me: Actor, way: Any, effort: float) -> None:
    way = way / (length(way) or 1.0) + 0.4 * me.senses["away-from-walls"]
    me.do(move=way * effort / (length(way) or 1.0))


# Everyone


def fight(me: Actor) -> None:
    if me.senses["clear-shot"]:
        target = me.senses["nearest-opponent"]
        flight = 0.05 + length(target) / 50  # s
        me.do(aim=target + me.senses["opponent-velocity"] * flight, fire=True)


def consider_invitation(me: Actor, invitation: Message) -> None:
    """It accepts from a leader that is near, unless there is a wall between them."""
    gap = length(offset_to(me, invitation.content))
    in_view = math.isclose(gap, length(me.senses["nearest-teammate"][:2]), abs_tol=2.0)
    if me.senses["alive"] and in_view and gap < _EARSHOT:
        me.memory["footsteps"] = [invitation.content]


def choose_role(me: Actor) -> Role:
    if me.number == min(me.team):
        return LEADER
    return MEMBER if me.memory.get("footsteps") else LONER


def patrol(me: Actor) -> None:
    walk(me, me.senses["trail"], RUN)


# The leader


def form_party(me: Actor) -> None:
    me.memory["party"] = {"members": [], "frags": 0.0, "health": me.senses["health"]}


def lead(me: Actor) -> None:
    cure = me.senses["way-to-health"]
    weak = me.memory["party"]["health"] < _WEAK and cure.any()
    walk(me, cure if weak else me.senses["trail"], RUN)


def invite(me: Actor) -> None:
    me.send("invitation", me.senses["place"])


def report(me: Actor, replies: dict[int, Any]) -> None:
    frags, health = zip(standing(me), *replies.values(), strict=True)
    mean_health = sum_in_order(health) / len(health)
    party = {"members": sorted(replies), "frags": sum(frags), "health": mean_health}
    me.memory["party"] = party
    me.send("party", party)
    _log.info("%.0f s, the party of agent %d: %s", me.seconds, me.number, party)


def standing(me: Actor, _request: Message | None = None) -> tuple[float, float]:
    return me.senses["frags"], me.senses["health"]


# A member


def follow(me: Actor) -> None:
    footsteps = me.memory["footsteps"]
    while len(footsteps) > 1 and length(offset_to(me, footsteps[0])) < _AT_HEEL:
        del footsteps[0]
    way = offset_to(me, footsteps[0]) if footsteps else np.zeros(3)
    if length(way) > _LOST or len(footsteps) > 40:
        footsteps.clear()
    elif length(way) >= _AT_HEEL:
        walk(me, way, 1.0 if len(footsteps) > 4 else RUN)


def note_footstep(me: Actor, message: Message) -> None:
    if me.memory["footsteps"]:
        me.memory["footsteps"].append(message.content)


LEADER = Role(
    "leader",
    OneShot(form_party),
    Periodic(lead),
    Periodic(invite, seconds=0.5),
    Periodic(lambda me: me.send("footstep", me.senses["place"]), seconds=0.5),
    Periodic(Client("standing", report), seconds=2),
)
MEMBER = Role(
    "member",
    Listener("footstep", note_footstep),
    Periodic(follow),
    Server("standing", standing),
    Listener("party", lambda me, message: me.memory.update(party=message.content)),
    Observer(lambda me: not me.senses["alive"], lambda me: me.memory["footsteps"].clear()),
)
LONER = Role("loner", Periodic(patrol), Listener("invitation", consider_invitation))

policy = Policy(
    Role("player", RoleFactory(choose_role), Periodic(fight)),
    senses=(
        *("alive", "health", "frags", "place", "east", "trail", "way-to-health", "away-from-walls"),
        *("clear-shot", "nearest-opponent", "opponent-velocity", "nearest-teammate"),
    ),
)
