"""ChicuxBot's trails: a main loop through the level, and auxiliary trails that lead to it."""

import collections
from typing import Any

import numpy as np
from numpy.typing import NDArray

from push_gp.jit import kernel
from push_gp.vectors import length, load
from sandbox.ledger import NOBODY
from sandbox.walking.routes import clear_route, complete_route
from sandbox.walking.state import RADIUS
from sandbox.walking.waypoints import (
    add_waypoint,
    can_walk,
    nearest_among,
    waypoint,
)
from worlds.level import Level

_SITES = np.array([[0.3, 0.3, 0.0], [0.7, 0.7, 0.0]])  # in a room, as shares of its sides


def find_sites(state: Any, level: Level) -> list[int]:
    """Two waypoints in each room that can be reached from a spawn: where items go by default."""
    s = state[0]
    points = s["waypoints"][: s["linked_count"]]
    starts = nearest_waypoints(points, s["spawns"][: s["spawn_count"]])
    reached = np.flatnonzero(_route(state, starts) != NOBODY)
    low, high = (np.array([getattr(room, end) for room in level.rooms]) for end in ("min", "max"))
    wanted = (low[:, None] + _SITES * (high - low)[:, None]).reshape(-1, 3)
    return list(dict.fromkeys(reached[nearest_waypoints(points[reached], wanted)].tolist()))


def nearest_waypoints(points: NDArray[np.float64], places: Any) -> NDArray[np.intp]:
    """For each place, as the crow flies. With no points, there are none."""
    found = np.zeros(len(places) if len(points) else 0, np.intp)
    _find_nearest(np.ascontiguousarray(points), np.array(places, float).reshape(-1, 3), found)
    return found


def derive_trails(state: Any, stops: list[int]) -> None:
    """The main loop goes out and back along the shortest ways from the middlemost stop to the rest.

    Every other waypoint is on an auxiliary trail.
    """
    if not stops:
        return _lay_derived(state, np.zeros(0, np.intp), np.zeros(0, bool))
    places = state[0]["waypoints"][stops]
    root = stops[np.square(places - places.mean(axis=0)).sum(axis=1).argmin()]
    leads, branches = _route(state, np.array([root])).tolist(), collections.defaultdict(list)
    on_tree = {root}
    for here in stops:
        while here not in on_tree and leads[here] != NOBODY:
            on_tree.add(here)
            branches[leads[here]].append(here)
            here = leads[here]
    walk, path = [], [root]
    while path:
        walk.append(path[-1])
        path.append(branches[path[-1]].pop()) if branches[path[-1]] else path.pop()
    first_visits = np.zeros(len(walk), bool)
    first_visits[np.unique(walk, return_index=True)[1]] = True
    return _lay_derived(state, np.array(walk), first_visits & np.isin(walk, stops))


def _route(state: Any, goals: NDArray[np.intp]) -> NDArray[np.int32]:
    _find(state, goals)
    return state[0]["trail"][: state[0]["linked_count"]]


@kernel
def _find_nearest(points: Any, places: Any, found: Any) -> None:
    """The points are in order of x, so the search spreads from there until none can be nearer."""
    for index in range(len(found)):
        at, least = load(places[index]), np.inf
        middle = np.searchsorted(points[:, 0], at.x)
        for first, stop, step in ((middle, len(points), 1), (middle - 1, -1, -1)):
            for point in range(first, stop, step):
                if abs(points[point, 0] - at.x) > least:
                    break
                if length(load(points[point]) - at) < least:
                    found[index], least = point, length(load(points[point]) - at)


@kernel
def _find(state: Any, goals: Any) -> None:
    s = state[0]
    clear_route(s, s.trail)
    for index in range(len(goals)):
        s.trail[goals[index]] = goals[index]
    complete_route(s, s.trail)


@kernel
def _lay_derived(state: Any, walk: Any, needed: Any) -> None:
    """`walk` ends where it began. It is pulled straight between the waypoints that are `needed`."""
    s, route = state[0], state[0].trail
    clear_route(s, route)
    s.main_first, last = s.waypoint_count, NOBODY
    for step in range(max(len(walk) - 1, min(len(walk), 1))):
        here = walk[step]
        if needed[step] or not can_walk(s, waypoint(s, last), waypoint(s, walk[step + 1]), RADIUS):
            last = add_waypoint(s, waypoint(s, here))
            route[here], route[last] = last, last + 1
    s.main_count = s.waypoint_count - s.main_first
    if s.main_count:
        route[last] = s.main_first
    complete_route(s, route)


@kernel
def lay_trails(state: Any, nodes: Any, main_count: int) -> None:
    """From a file, which does not say where an auxiliary trail ends.

    One goes on to the next node if it can walk there, unless it can walk to a nearer main node.
    """
    s, route = state[0], state[0].trail
    clear_route(s, route)
    s.has_trails_file, s.main_first, s.main_count = True, s.waypoint_count, main_count
    for index in range(len(nodes)):
        route[add_waypoint(s, load(nodes[index]))] = s.main_first + (index + 1) % main_count
    for index in range(main_count, len(nodes)):
        at, here = load(nodes[index]), s.main_first + index
        route[here] = nearest_among(s, at, s.main_first, s.main_first + main_count)
        if index + 1 < len(nodes):
            main, following = waypoint(s, route[here]), load(nodes[index + 1])
            joins = length(main - at) <= length(following - at) and can_walk(s, at, main, 0.0)
            if not joins and can_walk(s, at, following, 0.0):
                route[here] = here + 1
