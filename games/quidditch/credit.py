"""What Chasers are credited with short of a goal: ground gained, passes, saves and guarding."""

from games.quidditch.cast import CHASERS, QUAFFLE, SEAT_MEMBERS, SEAT_OF
from games.quidditch.flight import is_going_in
from games.quidditch.hoops import middle_hoop
from games.quidditch.state import (
    GUARD,
    INTERCEPTION,
    NOT_THROWN,
    PASS,
    SAVE,
    State,
    just_thrown,
    nearest,
    reward,
    where,
)
from push_gp.jit import helper, inline
from push_gp.vectors import Vec, length, load
from sandbox.clock import ticks
from sandbox.ledger import NOBODY, record
from sandbox.physics.bodies import position, previous

_PASS_SECONDS = 3.0  # after this a throw is a loose ball
_FORWARD_PASS = 8.0  # m gained; any scrum makes shorter ones by accident
_GOALMOUTH = 15.0  # m from an end's middle hoop


@inline
def credit_carrying(s: State) -> None:
    seat, holder = SEAT_OF[s.holder], s.bodies[s.holder]
    gained = _ground_gained(seat, previous(holder), position(holder))
    reward(s, seat, CHASERS, s.rules.fitness.advance * gained)


@inline
def credit_grip(s: State, chaser: int) -> None:
    """Just before it becomes the holder."""
    seat, thrower = SEAT_OF[chaser], s.last_holder
    is_caught = s.tick - s.thrown_at <= ticks(_PASS_SECONDS) and thrower != chaser
    if is_caught:
        record(s.ledger, PASS if SEAT_OF[thrower] == seat else INTERCEPTION, seat, chaser, thrower)
    if thrower != NOBODY and SEAT_OF[thrower] == seat:
        _reward_regaining(s, chaser, is_caught)
    if _is_save(s, seat):
        record(s.ledger, SAVE, seat, chaser, thrower)
        reward(s, seat, CHASERS, s.rules.fitness.save)


@inline
def _ground_gained(seat: int, start: Vec, stop: Vec) -> float:
    goal = middle_hoop(1 - seat)
    return length(goal - start) - length(goal - stop)


@inline
def _reward_regaining(s: State, chaser: int, is_pass: bool) -> None:
    """Only a pass earns ground, but all lost ground costs, so going to and fro earns nothing."""
    seat = SEAT_OF[chaser]
    gained = _ground_gained(seat, load(s.released_at), where(s, chaser))
    if is_pass or gained < 0.0:
        reward(s, seat, CHASERS, s.rules.fitness.advance * gained)
        s.forward_passes[seat] += gained >= _FORWARD_PASS


@inline
def _is_save(s: State, seat: int) -> bool:
    if s.thrown_at == NOT_THROWN or SEAT_OF[s.last_holder] == seat:
        return False
    # Any scrum blocks throws by accident, and those would swamp the saves of a real keeper.
    far_out = length(where(s, s.last_holder) - middle_hoop(seat)) > _GOALMOUTH
    return not (just_thrown(s) and far_out) and is_going_in(s, seat)


@helper
def count_guards(s: State) -> None:
    """Once a second: a team guards if a Chaser is in its goalmouth, goal-side of the Quaffle."""
    for seat in range(2):
        goal = middle_hoop(seat)
        keeper = nearest(s, goal, CHASERS & SEAT_MEMBERS[seat])
        out = length(where(s, keeper) - goal)
        if out <= _GOALMOUTH and out < length(where(s, QUAFFLE) - goal):
            s.ledger.tallies[GUARD, seat] += 1
            reward(s, seat, CHASERS, s.rules.fitness.guard)
