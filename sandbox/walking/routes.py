"""Dijkstra's search over linked waypoints, a waypoint at a time, so that it can stop early.

A route is an array that gives each waypoint the next one, or NOBODY.
"""

from typing import Any

from push_gp.jit import helper, inline
from push_gp.vectors import length
from sandbox.ledger import NOBODY
from sandbox.walking.state import State
from sandbox.walking.waypoints import MAX_WAYPOINTS, OCTANTS, waypoint

_REACHED = [("distance", "f8"), ("waypoint", "i8")]

FIELDS = [
    ("search", "i8"),  # counts them, so that none has to clear what the last has left
    ("frontier_count", "i8"),
    ("reached_in", "i8", (MAX_WAYPOINTS,)),  # the search for which the next two hold
    ("distances", "f8", (MAX_WAYPOINTS,)),
    ("came_from", "i4", (MAX_WAYPOINTS,)),
    ("frontier", _REACHED, ((OCTANTS + 1) * MAX_WAYPOINTS,)),  # a heap, since heapq allocates
]


@inline
def begin_search(s: State) -> None:
    s.search, s.frontier_count = s.search + 1, 0


@helper
def reach(s: State, index: int, source: int, distance: float) -> None:
    """Come to a waypoint from another, unless a shorter way to it is known."""
    if s.reached_in[index] == s.search and s.distances[index] <= distance:
        return
    s.reached_in[index], s.distances[index], s.came_from[index] = s.search, distance, source
    hole, s.frontier_count = s.frontier_count, s.frontier_count + 1
    while hole and s.frontier[(hole - 1) // 2].distance > distance:
        s.frontier[hole], hole = s.frontier[(hole - 1) // 2], (hole - 1) // 2
    s.frontier[hole].distance, s.frontier[hole].waypoint = distance, index


@helper
def next_nearest(s: State) -> int:
    """Each that can be reached, once; then NOBODY."""
    while s.frontier_count:
        here, distance = s.frontier[0].waypoint, s.frontier[0].distance
        _drop_nearest(s)
        if distance == s.distances[here]:
            for octant in range(OCTANTS):
                other = s.links[here, octant]
                if other != NOBODY:
                    reach(s, other, here, distance + length(waypoint(s, other) - waypoint(s, here)))
            return here
    return NOBODY


@inline
def _drop_nearest(s: State) -> None:
    s.frontier_count -= 1
    last, hole, heap = s.frontier_count, 0, s.frontier
    while 2 * hole + 1 < last:
        child = 2 * hole + 1
        child += heap[child + 1].distance < heap[child].distance
        if heap[child].distance >= heap[last].distance:
            break
        heap[hole], hole = heap[child], child
    heap[hole] = heap[last]


@inline
def clear_route(s: State, route: Any) -> None:
    for index in range(s.waypoint_count):
        route[index] = NOBODY


@helper
def complete_route(s: State, route: Any) -> None:
    """Lead every linked waypoint by the shortest way to those that lead somewhere already."""
    begin_search(s)
    for index in range(s.linked_count):
        if route[index] != NOBODY:
            reach(s, index, route[index], 0.0)
    here = next_nearest(s)
    while here != NOBODY:
        route[here] = s.came_from[here]
        here = next_nearest(s)
