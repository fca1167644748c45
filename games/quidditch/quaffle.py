"""The Quaffle: thrown up, gripped, carried, thrown, dropped, and put through a hoop."""

from games.quidditch.cast import CHASERS, PLAYER_COUNT, QUAFFLE, SEAT_MEMBERS, SEAT_OF
from games.quidditch.credit import credit_carrying, credit_grip
from games.quidditch.flight import launch_velocity
from games.quidditch.hoops import crosses_hoop
from games.quidditch.stamina import spend
from games.quidditch.state import (
    DROP,
    GOAL,
    GRIP,
    NOT_THROWN,
    THROW,
    TOSS_DRAWS,
    State,
    among,
    award,
    first_to_reach,
    just_thrown,
    spread,
    where,
)
from push_gp.jit import helper, inline
from push_gp.splitmix import derive
from push_gp.vectors import Vec, store
from sandbox.clock import ticks
from sandbox.ledger import NOBODY, record
from sandbox.physics.bodies import place, velocity

CENTRE_SPOT = Vec(0.0, 0.0, 2.0)  # from which it is thrown up

_TOSS_SPEED = 14.0  # m/s upward
_TOSS_SCATTER = 2.0  # m/s along each axis


@helper
def toss(s: State) -> None:
    """The referee throws it up at midfield, at the start and after each goal."""
    key = derive(derive(s.key, TOSS_DRAWS), s.tick)
    scatter = Vec(spread(key, 0), spread(key, 1), spread(key, 2)) * _TOSS_SCATTER
    place(s.bodies[QUAFFLE], CENTRE_SPOT, Vec(0.0, 0.0, _TOSS_SPEED) + scatter)
    s.holder, s.last_holder, s.thrown_at = NOBODY, NOBODY, NOT_THROWN


@inline
def carry(s: State) -> None:
    place(s.bodies[QUAFFLE], where(s, s.holder), velocity(s.bodies[s.holder]))


@helper
def let_go(s: State, event: int) -> None:
    """The holder loses it, and it goes on as it was moving."""
    record(s.ledger, event, SEAT_OF[s.holder], s.holder, NOBODY)
    s.ready_at[s.holder] = s.tick + ticks(s.rules.chaser.regrip_seconds)
    store(s.released_at, where(s, s.holder))
    s.holder = NOBODY


@helper
def throw(s: State, offset: Vec) -> None:
    limit = s.rules.chaser.throw_speed * spend(s, s.holder, s.rules.stamina.throw)
    place(s.bodies[QUAFFLE], where(s, s.holder), launch_velocity(s, offset, limit))
    s.thrown_at = s.tick
    let_go(s, THROW)


@helper
def referee_quaffle(s: State) -> None:
    if s.holder != NOBODY:
        carry(s)
        credit_carrying(s)
        if s.tick - s.gripped_at >= ticks(s.rules.chaser.hold_seconds):
            let_go(s, DROP)
        return
    chaser, gripped = _first_to_grip(s)
    for end in range(2):
        if crosses_hoop(s.bodies[QUAFFLE], end) < gripped:
            _score_goal(s, 1 - end)
            return
    if chaser != NOBODY:
        _take_possession(s, chaser)


@inline
def _first_to_grip(s: State) -> tuple[int, float]:
    able = CHASERS
    for agent in range(PLAYER_COUNT):
        able &= ~((s.tick <= s.ready_at[agent]) << agent)
    # One who crowds the thrower blocks only a throw that comes their way.
    return first_to_reach(s, QUAFFLE, able, s.rules.chaser.reach, just_thrown(s))


@inline
def _take_possession(s: State, chaser: int) -> None:
    record(s.ledger, GRIP, SEAT_OF[chaser], chaser, NOBODY)
    credit_grip(s, chaser)
    s.holder, s.last_holder = chaser, chaser
    s.gripped_at, s.thrown_at = s.tick, NOT_THROWN
    carry(s)


@inline
def _score_goal(s: State, seat: int) -> None:
    """It counts for the seat that attacks that end, whoever threw it."""
    record(s.ledger, GOAL, seat, s.last_holder, NOBODY)
    award(s, seat, CHASERS, s.rules.quaffle.points, s.rules.fitness.goal)
    toss(s)
    # Otherwise a Chaser who waits on the centre spot wins every toss, and nobody need defend.
    for agent in range(PLAYER_COUNT):
        if among(agent, CHASERS & SEAT_MEMBERS[seat]) and s.rules.quaffle.restart_seconds:
            s.ready_at[agent] = s.tick + ticks(s.rules.quaffle.restart_seconds)
