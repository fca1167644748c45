"""Following a route: along the trails, to an item, or to anywhere at all."""

from games.arena.errands import next_on_errand
from games.arena.state import TRAIL, chance
from push_gp.jit import helper, inline
from push_gp.splitmix import below
from push_gp.vectors import ZERO, Vec, length, load, unit
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import velocity
from sandbox.walking.state import RADIUS, State, body_of, centre, feet, to_own
from sandbox.walking.waypoints import (
    THERE,
    can_walk,
    is_in_reach,
    nearest_among,
    nearest_linked,
    waypoint,
)

_NEAR = 1.0  # m from a waypoint
_STRAIN, _CRAWL = 100.0, 0.3  # N, m/s
_PATIENCE, _DETOUR_TICKS = 10, 12
_DETOUR = 3  # a purpose of chance


@helper
def way_along(s: State, me: int, route: int) -> Vec:
    """The direction in which it should go, or zero if the route leads nowhere."""
    bot = s.bots[me]
    if s.walkers[me].out:
        return ZERO
    at = Vec(centre(s, me).x, centre(s, me).y, feet(s, me))
    near = _NEAR * (2 if s.tick < bot.detour_until else 1)  # it may lie under a wedged crate
    target = (
        _next_on_trail(s, me, at, near)
        if route == TRAIL
        else next_on_errand(s, me, route, at, near)
    )
    way = ZERO if target == NOBODY else unit(waypoint(s, target) - at)
    if s.tick < bot.detour_until:
        way = unit(Vec(-way.y, way.x, 0.0) * bot.detour_side - way * 0.2)
    return to_own(s, me, way)


@inline
def watch_progress(s: State, me: int) -> None:
    """Routes ignore props and walkers, so one that is held up is led aside for a moment."""
    bot, body = s.bots[me], body_of(s, me)
    held_up = length(load(body.force)) > _STRAIN and length(velocity(body)) < _CRAWL
    bot.stalled = bot.stalled + 1 if held_up else 0
    if bot.stalled == _PATIENCE:
        bot.stalled, bot.detour_until = 0, s.tick + _DETOUR_TICKS
        bot.detour_side = 2.0 * below(chance(s, me, _DETOUR), 2) - 1.0


@inline
def _next_on_trail(s: State, me: int, at: Vec, near: float) -> int:
    bot = s.bots[me]
    if bot.trailed_at == s.tick:
        return bot.heading_for
    target = bot.heading_for if bot.trailed_at == s.tick - 1 else NOBODY
    if target == NOBODY or not can_walk(s, at, waypoint(s, target), 0.0):
        nearest = _nearest_on_trail(s, at)
        if nearest != NOBODY and (target == NOBODY or is_in_reach(s, at, nearest, 0.0)):
            target = nearest
    if target != NOBODY:
        distance, following = length(waypoint(s, target) - at), s.trail[target]
        if s.main_first <= target < s.main_first + s.main_count:  # each of which must be visited
            passed = distance < near and can_walk(s, at, waypoint(s, following), 0.0)
        else:
            passed = is_in_reach(s, at, following, RADIUS)
        target = following if passed or distance < THERE else target
    bot.heading_for, bot.trailed_at = target, s.tick
    return target


@inline
def _nearest_on_trail(s: State, at: Vec) -> int:
    if s.has_trails_file:
        return nearest_among(s, at, s.main_first, s.waypoint_count)
    nearest = nearest_linked(s, at)
    return nearest if nearest != NOBODY and s.trail[nearest] != NOBODY else NOBODY
