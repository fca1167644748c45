"""What a Chaser can read from the play: where a shot would go, and which way is open."""

import math

from games.quidditch.cast import CHASERS, PLAYER_COUNT, QUAFFLE
from games.quidditch.hoops import HOOPS, middle_hoop, nearest_hoop
from games.quidditch.radar import in_view, own_end
from games.quidditch.state import State, among, opponents, teammates, where
from push_gp.jit import helper, inline
from push_gp.vectors import Vec, dot, length, load, unit
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import velocity

ANTICIPATION_SECONDS = 0.2
CLEAR_GAP = 2.5  # m between a throw's path and the nearest opposing Chaser
SHOT_RANGE = 20.0  # m
_PASS_RANGE = 30.0  # m
_MARKING_DISTANCE = 1.5  # m from the Quaffle
_KEEPING_DISTANCE = 6.0  # m from the hoop


@inline
def soon(s: State, body: int) -> Vec:
    """Where it is about to be."""
    return where(s, body) + velocity(s.bodies[body]) * ANTICIPATION_SECONDS


@helper
def blocking_place(s: State, me: int, keeping: bool) -> Vec:
    """On the line from my most threatened hoop to the Quaffle: near the hoop, or nearest me."""
    quaffle = soon(s, QUAFFLE)
    hoop = nearest_hoop(own_end(s, me), quaffle)
    way = unit(quaffle - hoop)
    out = _KEEPING_DISTANCE if keeping else dot(soon(s, me) - hoop, way)
    return hoop + way * max(min(out, length(quaffle - hoop) - _MARKING_DISTANCE), 0.0)


@helper
def gap(s: State, me: int, target: Vec) -> float:
    """How near the opposing Chasers that I see are to a throw of mine; those behind me are not."""
    defenders = in_view(s, me, opponents(me) & CHASERS)
    at, least = where(s, me), math.inf
    way, distance = unit(target - at), length(target - at)
    for other in range(PLAYER_COUNT):
        if among(other, defenders):
            offset = where(s, other) - at
            if dot(offset, way) > 0.0:
                least = min(least, length(offset - way * min(dot(offset, way), distance)))
    return least


@helper
def open_hoop(s: State, me: int) -> Vec:
    """The nearest opposing hoop to which the way is clear, or else the least covered."""
    end, at = 1 - own_end(s, me), where(s, me)
    best, widest = at, -1.0
    for number in range(3):
        hoop = load(HOOPS[end, number])
        width = min(gap(s, me, hoop), CLEAR_GAP)
        if width > widest or (width == widest and length(hoop - at) < length(best - at)):
            best, widest = hoop, width
    return best


@helper
def open_chaser(s: State, me: int) -> int:
    """Of the Chasers whom a pass would reach, the nearest to the goal, if nearer than I am."""
    goal, mates = middle_hoop(1 - own_end(s, me)), in_view(s, me, teammates(me) & CHASERS)
    best, least = NOBODY, length(goal - where(s, me))
    for mate in range(PLAYER_COUNT):
        there = soon(s, mate)
        is_ahead = among(mate, mates) and length(goal - there) < least
        in_range = length(there - where(s, me)) <= _PASS_RANGE
        if is_ahead and in_range and gap(s, me, there) >= CLEAR_GAP:
            best, least = mate, length(goal - there)
    return best
