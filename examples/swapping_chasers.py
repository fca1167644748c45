"""A quidditch team of roles, whose Chasers attack or keep goal as possession changes.

evopitch play quidditch examples/swapping_chasers.py kiddie --games 20
"""

import numpy as np

from sandbox import Policy
from sandbox.brains.roles import Actor, Listener, Periodic, Role, RoleFactory

SHOOTING_RANGE = 18.0  # m
CLEARING_RANGE = 22.0  # m within which a keeper goes for the Quaffle


def dash(me: Actor, offset: np.ndarray) -> None:
    me.do(move=offset / (np.linalg.norm(offset) or 1.0))


def attack(me: Actor) -> None:
    goal = me.senses["opponent-goal"]
    dash(me, goal if me.senses["holding-quaffle"] else me.senses["quaffle"])
    if me.senses["holding-quaffle"] and np.linalg.norm(goal) < SHOOTING_RANGE:
        me.do(throw=me.senses["open-hoop"])


def keep_goal(me: Actor) -> None:
    if np.linalg.norm(me.senses["quaffle"]) < CLEARING_RANGE:
        dash(me, me.senses["quaffle-ahead"])
    else:
        me.do(move=me.senses["keeper-post"] / 3 - me.senses["my-velocity"] / 10)


ATTACKER = Role("attacker", Periodic(attack))
KEEPER = Role("keeper", Periodic(keep_goal))


def call_out(me: Actor) -> None:
    if me.senses["holding-quaffle"]:
        me.send("ours")


def choose_role(me: Actor) -> Role:
    """Chasers 1 and 2 drop back as soon as nobody of theirs has had the Quaffle for a second."""
    ours = me.senses["holding-quaffle"] or me.seconds - me.memory.get("ours at", -9) < 1
    return KEEPER if me.member in ("chaser1", "chaser2") and not ours else ATTACKER


CHASER = Role(
    "chaser",
    Periodic(call_out),
    Listener("ours", lambda me, _: me.memory.update({"ours at": me.seconds})),
    RoleFactory(choose_role),
)
PURSUER = Role("pursuer", Periodic(lambda me: dash(me, me.senses["my-object-of-interest"])))

policy = Policy(
    {"chaser": CHASER, "beater": PURSUER, "seeker": PURSUER},
    senses=[
        *("my-object-of-interest", "my-velocity", "quaffle", "holding-quaffle", "opponent-goal"),
        *("open-hoop", "keeper-post", "quaffle-ahead"),
    ],
)
