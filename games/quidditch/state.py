"""A match's state as one record, what can happen in it, and the questions all its rules ask."""

import math
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from games.quidditch.cast import (
    AGENT_COUNT,
    ALL_PLAYERS,
    BEATERS,
    BLUDGERS,
    BODY_COUNT,
    CHASERS,
    PLAYER_COUNT,
    QUAFFLE,
    SEAT_MEMBERS,
    SEAT_OF,
    SEATS,
    SEEKERS,
    SNITCH,
)
from games.quidditch.settings import Settings
from push_gp.jit import helper, inline
from push_gp.splitmix import derive, fraction
from push_gp.vectors import Vec, dot, length
from sandbox.ledger import NOBODY, EventTypes, ledger_type
from sandbox.physics.bodies import BODY, position, previous
from sandbox.physics.sweeps import NEVER, closing, first_touch
from sandbox.settings import record_type

type State = Any  # a record of STATE

_CHASER = ("chaser",)

EVENTS = EventTypes()
GOAL = EVENTS.declare("goal", "goals", "The Quaffle passed through an opposing hoop.", _CHASER)
GRIP = EVENTS.declare("grip", "grips", "A Chaser took hold of the Quaffle.", _CHASER)
THROW = EVENTS.declare("throw", "throws", "A Chaser threw it.", _CHASER)
PASS = EVENTS.declare("pass", "passes", "A Chaser gripped a teammate's throw within 3 s.", _CHASER)
INTERCEPTION = EVENTS.declare(
    "interception", "interceptions", "A Chaser gripped an opponent's throw within 3 s.", _CHASER
)
DROP = EVENTS.declare("drop", "drops", "A Chaser held it for too long.", _CHASER)
FUMBLE = EVENTS.declare("fumble", "fumbles", "A Bludger knocked it from a Chaser's grip.")
HIT = EVENTS.declare("hit", "hits", "A Bludger hit a Chaser or a Seeker.", ("bludger",))
BAT = EVENTS.declare("bat", "bats", "A Beater sent a Bludger away.", ("beater",))
CATCH = EVENTS.declare("catch", "snitch_catches", "A Seeker caught the Snitch.", ("seeker",))
SAVE = EVENTS.declare(
    "save", "saves", "A Chaser gripped an opponent's throw that was going in.", _CHASER
)
GUARD = EVENTS.declare(
    "guard",
    "guard_seconds",
    "A second in which a Chaser kept goal. Only counted, never listed.",
    _CHASER,
)

_EACH_BODY = (BODY_COUNT,)

STATE = np.dtype(
    [
        ("rules", record_type(Settings)),
        ("key", "u8"),
        ("tick", "i8"),
        ("limit", "i8"),
        ("holder", "i8"),  # of the Quaffle, or NOBODY
        ("last_holder", "i8"),  # since it was last thrown up
        ("gripped_at", "i8"),
        ("thrown_at", "i8"),  # NOT_THROWN unless it is flying from a throw
        ("released_at", "f8", (3,)),  # where its last holder let it go
        ("forward_passes", "i8", (2,)),  # by seat
        ("quaffle_retention", "f8"),
        ("ready_at", "i8", _EACH_BODY),  # when a Chaser can grip again, or a Bludger thrust
        ("facing", "f8", _EACH_BODY),  # 1 or -1: an agent's x and y are the pitch's times this
        ("thrust", "f8", _EACH_BODY),  # newtons at full effort
        ("fatigue", "f8", (PLAYER_COUNT,)),  # seconds of its stamina that are spent
        ("heading", "f8", (PLAYER_COUNT, 3)),  # of length 1
        ("view_cosine", "f8"),  # of the angle from a heading to the edge of its cone
        ("bodies", BODY, _EACH_BODY),
        ("samples", "i8"),  # taken for the nudges, which sum the next three
        ("motion", "f8", (AGENT_COUNT,)),
        ("closeness", "f8", (AGENT_COUNT,)),
        ("territory", "f8"),
        ("ledger", ledger_type(AGENT_COUNT, len(SEATS), EVENTS)),
    ],
    align=True,
)

NOT_THROWN = -(10**9)

# The streams of random numbers under a match's key.
KICKOFF_DRAWS, TOSS_DRAWS, RADAR_DRAWS = range(3)


@inline
def spread(key: Any, place: int) -> float:
    """Uniform in [-1, 1)."""
    return 2.0 * fraction(derive(key, place)) - 1.0


@inline
def among(agent: int, group: int) -> bool:
    return (group >> agent) & 1 == 1


@inline
def teammates(me: int) -> int:
    return SEAT_MEMBERS[SEAT_OF[me]] & ~(1 << me)


@inline
def opponents(me: int) -> int:
    return ALL_PLAYERS & ~SEAT_MEMBERS[SEAT_OF[me]]


@inline
def where(s: State, body: int) -> Vec:
    return position(s.bodies[np.uintp(body)])


@inline
def radius(s: State, body: int) -> float:
    return s.bodies[body].shape.half_extents[0]


@inline
def turned(s: State, me: int, v: Vec) -> Vec:
    """From the pitch's frame to an agent's own, or back: half a turn for the +x end."""
    return Vec(v.x * s.facing[me], v.y * s.facing[me], v.z)


@inline
def just_thrown(s: State) -> bool:
    return s.thrown_at == s.tick - 1


@helper
def nearest(s: State, to: Vec, group: int) -> int:
    best, least = NOBODY, math.inf
    while group:
        agent = trailing_zeros(group)
        group &= group - 1
        gap = where(s, agent) - to
        if dot(gap, gap) < least:
            best, least = agent, dot(gap, gap)
    return best


@helper
def first_to_reach(
    s: State, ball: int, group: int, reach: float, must_close: bool
) -> tuple[int, float]:
    """Who had a ball within reach soonest during the tick, and when; or NOBODY and NEVER.

    Of two at once the nearer wins, so that no seat gains from its place in the order.
    """
    first, earliest, least = NOBODY, NEVER, 0.0
    while group:
        agent = trailing_zeros(group)
        group &= group - 1
        a, b = s.bodies[np.uintp(agent)], s.bodies[np.uintp(ball)]
        time = first_touch(a, b, reach)
        if time != NEVER and (closing(a, b) or not must_close):
            distance = length(previous(a) - previous(b))
            if time < earliest or (time == earliest and distance < least):
                first, earliest, least = agent, time, distance
    return first, earliest


@helper
def object_of_interest(s: State, me: int) -> int:
    if among(me, CHASERS):
        return QUAFFLE
    if among(me, SEEKERS):
        return SNITCH
    if among(me, BEATERS):
        return nearest(s, where(s, me), BLUDGERS)
    return nearest(s, where(s, me), SEEKERS if me == SNITCH else CHASERS | SEEKERS)


@helper
def reward(s: State, seat: int, concerned: int, amount: float) -> None:
    """For a whole team; or with `fitness.by_class`, for those of it who are concerned."""
    for agent in range(AGENT_COUNT):
        if SEAT_OF[agent] == seat and (among(agent, concerned) or not s.rules.fitness.by_class):
            s.ledger.returns[agent] += amount


@helper
def award(s: State, seat: int, concerned: int, points: int, amount: float) -> None:
    s.ledger.score[seat] += points
    reward(s, seat, concerned, amount)
    reward(s, 1 - seat, concerned, -amount * s.rules.fitness.conceded)
