"""Foreseeing the Quaffle's free flight: how hard to throw, and whether a throw will score."""

import math

from games.quidditch.bubble import keep_inside
from games.quidditch.cast import QUAFFLE
from games.quidditch.hoops import crosses_hoop
from games.quidditch.state import State
from push_gp.jit import helper, inline
from push_gp.vectors import Vec, at_most, length, store
from sandbox.clock import TICK_SECONDS
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import Body, place, position, previous, velocity
from sandbox.physics.sweeps import NEVER
from worlds.pitch import PITCH

_LOWEST_RIM = PITCH.hoop_height - PITCH.hoop_radius  # m
_LONGEST_THROW_TICKS = 100
_FORESIGHT_TICKS = 400  # time enough to sink from the top of the dome


@inline
def launch_velocity(s: State, offset: Vec, limit: float) -> Vec:
    """The quickest throw that drag and sinking bring to the offset, or the best try at it."""
    best, least = offset, math.inf
    kept, carried = 1.0, 0.0
    for flight in range(1, _LONGEST_THROW_TICKS + 1):
        kept, carried, sunk = _drift(s, flight, kept, carried)
        launch = (offset + Vec(0.0, 0.0, sunk)) / carried
        if length(launch) < least:
            best, least = launch, length(launch)
        if least <= limit:
            break
    return at_most(best, limit)


@inline
def _drift(s: State, flight: int, kept: float, carried: float) -> tuple[float, float, float]:
    """Free flight after so many ticks, from how it stood a tick before.

    Of each m/s at launch, what is `kept` and the metres it has `carried`; then the metres sunk.
    """
    kept *= s.quaffle_retention
    carried += kept * TICK_SECONDS
    return kept, carried, s.rules.quaffle.sink_speed * (flight * TICK_SECONDS - carried)


@helper
def is_going_in(s: State, end: int) -> bool:
    """Whether the Quaffle, left alone, would next pass through a hoop at that end."""
    quaffle = s.bodies[QUAFFLE]
    before, at, moving = previous(quaffle), position(quaffle), velocity(quaffle)
    # The real body is flown ahead and put back, so that the real bubble and hoops judge it.
    scored_at = _fly_to_a_hoop(s, quaffle)
    store(quaffle.previous, before)
    place(quaffle, at, moving)
    return scored_at == end


@inline
def _fly_to_a_hoop(s: State, quaffle: Body) -> int:
    """The end at which it scores, in the latest tick or after it, or NOBODY."""
    _, carried, sunk = _drift(s, 1, 1.0, 0.0)
    for _tick in range(_FORESIGHT_TICKS):
        for end in range(2):
            if crosses_hoop(quaffle, end) != NEVER:
                return end
        at, moving = position(quaffle), velocity(quaffle)
        if at.z + length(moving) * s.rules.quaffle.response < _LOWEST_RIM:
            break  # no bounce can lift it to a hoop any more
        step = moving * carried - Vec(0.0, 0.0, sunk)
        store(quaffle.previous, at)
        place(quaffle, at + step, step / TICK_SECONDS)
        keep_inside(s)  # every other body is inside already
    return NOBODY
