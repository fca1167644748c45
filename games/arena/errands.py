"""A bot's own paths: to the nearest item of a kind, or to anywhere at all.

Each is found by a search outward from the bot, so it costs the same in any size of level.
"""

from typing import Any

from games.arena.items import is_there
from games.arena.state import SEARCHED, STROLL, chance
from push_gp.jit import helper, inline
from push_gp.splitmix import below
from push_gp.vectors import Vec, length
from sandbox.ledger import NOBODY
from sandbox.walking.routes import begin_search, next_nearest, reach
from sandbox.walking.state import RADIUS, State
from sandbox.walking.waypoints import THERE, is_in_reach, nearest_linked, waypoint

_FRESH_TICKS = 40  # after which a path is found again, since a nearer item may have come back
_RETRY_TICKS = 8  # at the least, for one that has strayed from it
_STROLLED = 250  # waypoints, or about a dozen rooms, among which a stroll ends
_STROLLING = 2  # a purpose of chance


@helper
def next_on_errand(s: State, me: int, kind: int, at: Vec, near: float) -> int:
    """The waypoint to head for, or NOBODY. `near` is how close counts as arriving."""
    errand = s.bots[me].errands[kind]
    if errand.followed_at != s.tick:
        if kind == STROLL and errand.left and length(waypoint(s, errand.path[0]) - at) < near:
            errand.left, errand.followed_at = 0, NOBODY
        if _is_stale(s, errand, kind, at):
            _plan(s, me, errand, kind, at)
        elif errand.left > 1:
            there = length(waypoint(s, errand.path[errand.left - 1]) - at) < THERE
            errand.left -= there or is_in_reach(s, at, errand.path[errand.left - 2], RADIUS)
        errand.followed_at = s.tick
    return errand.path[errand.left - 1] if errand.left else NOBODY


@inline
def _is_stale(s: State, errand: Any, kind: int, at: Vec) -> bool:
    age = s.tick - errand.planned_at
    if errand.followed_at == NOBODY or errand.followed_at != s.tick - 1:
        return True
    if not errand.left:
        return age >= _RETRY_TICKS
    if kind != STROLL and (age >= _FRESH_TICKS or not _has_item(s, errand.path[0], kind)):
        return True
    return age >= _RETRY_TICKS and not is_in_reach(s, at, errand.path[errand.left - 1], 0.0)


@inline
def _plan(s: State, me: int, errand: Any, kind: int, at: Vec) -> None:
    """A stroll keeps its goal if it has one, and otherwise takes any that the search comes to."""
    wanted = errand.path[0] if kind == STROLL and errand.left else NOBODY
    start, goal, count = nearest_linked(s, at), NOBODY, 0
    begin_search(s)
    if start != NOBODY:
        reach(s, start, start, 0.0)
    while goal == NOBODY and count < (_STROLLED if kind == STROLL else SEARCHED):
        here = next_nearest(s)
        if here == NOBODY:
            break
        errand.path[count], count = here, count + 1
        if here == wanted or (kind != STROLL and _has_item(s, here, kind)):
            goal = here
    if kind == STROLL and goal == NOBODY and count:
        goal = errand.path[below(chance(s, me, _STROLLING), count)]
    errand.left, errand.planned_at = 0, s.tick
    while goal != NOBODY:
        errand.path[errand.left], errand.left = goal, errand.left + 1
        goal = NOBODY if goal == start else s.came_from[goal]


@inline
def _has_item(s: State, here: int, kind: int) -> bool:
    index = s.item_beside[here]
    while index != NOBODY and not (s.items[index].kind == kind and is_there(s, s.items[index])):
        index = s.items[index].next_beside
    return index != NOBODY
