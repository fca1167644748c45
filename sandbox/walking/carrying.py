"""Picking props up and putting them down. A carried prop is out of play, so it pushes nothing."""

from push_gp.jit import helper, inline
from push_gp.vectors import ZERO, Vec, length
from sandbox.ledger import NOBODY, record
from sandbox.physics.bodies import half_extents, place, position
from sandbox.physics.terrain import clear_line, offset_to_box, overlap, within_bounds
from sandbox.walking.state import DROP, GRAB, RADIUS, State, ahead, body_of, centre, feet
from sandbox.walking.surroundings import ARM, SLACK, bring_into_play, corners, highest_top, is_free

_HEAVIEST_LOAD = 100.0  # kg
_HIGHEST_SHELF = 1.5  # m above the feet


@helper
def prop_in_reach(s: State, me: int) -> int:
    """The body of the nearest prop within an arm's length and not behind a wall, or NOBODY."""
    nearest, least, at = NOBODY, RADIUS + ARM, centre(s, me)
    for index in range(s.prop_count):
        prop = s.bodies[s.props[index]]
        low, high = corners(prop)
        distance = length(offset_to_box(low, high, at))
        if distance < least and not prop.absent and clear_line(s.terrain, at, position(prop)):
            nearest, least = s.props[index], distance
    return nearest


@helper
def grab(s: State, me: int) -> None:
    load = prop_in_reach(s, me)
    if load != NOBODY and s.bodies[load].shape.mass <= _HEAVIEST_LOAD:
        s.walkers[me].load, s.bodies[load].absent = load, True
        for index in range(s.prop_count):
            s.bodies[s.props[index]].placed = True  # wakes any that it was holding up
        record(s.ledger, GRAB, s.ledger.seat_of[me], me, NOBODY)


@inline
def carry(s: State, me: int) -> None:
    prop = s.bodies[s.walkers[me].load]
    overhead = half_extents(body_of(s, me)).z + half_extents(prop).z
    place(prop, centre(s, me) + Vec(0.0, 0.0, overhead), ZERO)


@helper
def drop(s: State, me: int) -> None:
    """Put it down in front, on top of whatever is there. With no room, it stays in hand."""
    half = half_extents(s.bodies[s.walkers[me].load])
    spot, floor = ahead(s, me, RADIUS + SLACK + length(Vec(half.x, half.y, 0.0))), feet(s, me)
    bring_into_play(s, spot, half)
    below = Vec(spot.x, spot.y, floor + _HIGHEST_SHELF / 2)
    shelf = max(floor, highest_top(s, below, Vec(half.x, half.y, _HIGHEST_SHELF / 2)))
    spot = Vec(spot.x, spot.y, shelf + half.z + SLACK)
    if shelf > floor + _HIGHEST_SHELF or not within_bounds(s.terrain, spot):
        return
    if not is_free(s, spot, half) or not clear_line(s.terrain, centre(s, me), spot):
        return
    for other in range(s.walker_count):
        low, high = corners(body_of(s, other))
        if other != me and not s.walkers[other].out and overlap(low, high, spot, half):
            return
    release(s, me, spot)


@inline
def release(s: State, me: int, at: Vec) -> None:
    prop = s.bodies[s.walkers[me].load]
    place(prop, at, ZERO)
    s.walkers[me].load, prop.absent = NOBODY, False
    record(s.ledger, DROP, s.ledger.seat_of[me], me, NOBODY)
