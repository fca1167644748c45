"""Waypoints on a level's floor, linked where a walker can go straight."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from push_gp.jit import helper, inline
from push_gp.vectors import Vec, dot, length, load, store, unit
from sandbox.errors import InputError
from sandbox.ledger import NOBODY
from sandbox.physics.terrain import cast, within_bounds
from sandbox.walking.state import HEIGHT, RADIUS, STEP_HEIGHT, State
from worlds.level import Level

MAX_WAYPOINTS = 400_000
_MAX_CANDIDATES = 250_000  # which leaves room for a game's own

LONGEST_LINK = 12.0  # m
THERE = 0.3  # m from a waypoint, at which a walker has surely reached it
_LATTICE = 6.0  # m between the waypoints of an open floor, at the most
_BERTH = 0.58  # m from a corner. A generated level's gaps are 1.2 m wide.
OCTANTS = 8

FIELDS = [
    ("linked_count", "i8"),  # those that have links come first, in order of x
    ("waypoint_count", "i8"),
    ("waypoints", "f8", (MAX_WAYPOINTS, 3)),  # where the feet go
    ("links", "i4", (MAX_WAYPOINTS, OCTANTS)),  # to the nearest that it can walk to, each way
]


def candidates(level: Level, blocks: NDArray[np.void]) -> NDArray[np.float64]:
    """Doors, spawns, a lattice in each room, and beside the corners of what is in the way."""
    low, high = blocks["low"], blocks["high"]
    in_the_way = (blocks["mass"] == 0) & (low[:, 2] < HEIGHT) & (high[:, 2] > STEP_HEIGHT)
    (west, south), (east, north) = low[in_the_way, :2].T - _BERTH, high[in_the_way, :2].T + _BERTH
    places = [*(door.center for door in level.doors), *(spawn.position for spawn in level.spawns)]
    points = [(x, y) for x, y, _ in places]
    for _, (x0, y0, _), (x1, y1, _) in level.rooms:
        columns, rows = math.ceil((x1 - x0) / _LATTICE), math.ceil((y1 - y0) / _LATTICE)
        if 4 * len(west) + len(points) + columns * rows > _MAX_CANDIDATES:
            raise InputError(
                f"the level is too large to navigate: over {_MAX_CANDIDATES:,} waypoints"
            )
        xs = [x0 + (x1 - x0) * (column + 0.5) / columns for column in range(columns)]
        points += [(x, y0 + (y1 - y0) * (row + 0.5) / rows) for x in xs for row in range(rows)]
    corners = [x + 1j * y for x in (west, east) for y in (south, north)]
    found = np.unique(np.concatenate([*corners, np.array(points) @ (1, 1j)]))  # sorts by x
    return np.column_stack([found.real, found.imag, np.zeros(len(found))])


@helper
def can_walk(s: State, start: Vec, end: Vec, half_width: float) -> bool:
    """Whether no fixed box is in the way of a body that goes straight, at the higher level."""
    middle = Vec(start.x, start.y, max(start.z, end.z) + (HEIGHT + STEP_HEIGHT) / 2)
    way = Vec(end.x - start.x, end.y - start.y, 0.0)
    aside = unit(Vec(-way.y, way.x, 0.0)) * half_width
    for side in (0.0, -1.0, 1.0):
        if cast(s.terrain, middle + aside * side, way, 1.0, (HEIGHT - STEP_HEIGHT) / 2) < 1.0:
            return False
        if not half_width:
            break
    return True


@inline
def waypoint(s: State, index: int) -> Vec:
    return load(s.waypoints[index])


@inline
def add_waypoint(s: State, at: Vec) -> int:
    store(s.waypoints[s.waypoint_count], at)
    s.waypoint_count += 1
    return s.waypoint_count - 1


@helper
def link_waypoints(s: State, points: Any) -> None:
    """Keep the candidates that have room for a walker, and link them."""
    across = Vec(RADIUS, 0.0, 0.0)
    for index in range(len(points)):
        at = load(points[index])
        if within_bounds(s.terrain, at) and can_walk(s, at - across, at + across, RADIUS):
            add_waypoint(s, at)
    s.linked_count = s.waypoint_count
    for index in range(s.linked_count):
        for octant in range(OCTANTS):
            s.links[index, octant] = NOBODY
        _link_along(s, index, -1)
        _link_along(s, index, 1)


@inline
def _link_along(s: State, index: int, step: int) -> None:
    at = waypoint(s, index)
    for other in range(index + step, s.linked_count if step > 0 else -1, step):
        way = waypoint(s, other) - at
        if abs(way.x) > LONGEST_LINK:
            break
        if abs(way.y) > LONGEST_LINK:
            continue
        octant = 4 * (step > 0) + 2 * (way.y > 0.0) + (abs(way.x) > abs(way.y))
        known = s.links[index, octant]
        best = Vec(LONGEST_LINK, 0.0, 0.0) if known == NOBODY else waypoint(s, known) - at
        if dot(way, way) < dot(best, best) and can_walk(s, at, at + way, RADIUS):
            s.links[index, octant] = other


@inline
def is_in_reach(s: State, at: Vec, index: int, half_width: float) -> bool:
    near = length(waypoint(s, index) - at) < 2 * LONGEST_LINK
    return near and can_walk(s, at, waypoint(s, index), half_width)


@helper
def nearest_among(s: State, at: Vec, first: int, stop: int) -> int:
    """Of those waypoints: the nearest that can be walked to, or else just the nearest."""
    nearest, least, open_one, least_open = NOBODY, math.inf, NOBODY, LONGEST_LINK**2
    for index in range(first, stop):
        gap = waypoint(s, index) - at
        if dot(gap, gap) < least:
            nearest, least = index, dot(gap, gap)
    if nearest == NOBODY or can_walk(s, at, waypoint(s, nearest), 0.0):
        return nearest
    for index in range(first, stop):
        gap = waypoint(s, index) - at
        if dot(gap, gap) < least_open and can_walk(s, at, at + gap, 0.0):
            open_one, least_open = index, dot(gap, gap)
    return nearest if open_one == NOBODY else open_one


@inline
def nearest_linked(s: State, at: Vec) -> int:
    xs = s.waypoints[: s.linked_count, 0]
    first, stop = np.searchsorted(xs, at.x - LONGEST_LINK), np.searchsorted(xs, at.x + LONGEST_LINK)
    return nearest_among(s, at, int(first), int(stop))
