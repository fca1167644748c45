"""What a walker sees: the free distance along its rays, and who is in view."""

import math

from push_gp.jit import helper, inline
from push_gp.vectors import Vec, dot, length
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import half_extents
from sandbox.physics.terrain import cast, clear_line
from sandbox.walking.state import (
    STEP_HEIGHT,
    State,
    are_allies,
    body_of,
    centre,
    eyes,
    to_level,
    to_own,
)

RAYS = 8
OPPONENTS, TEAMMATES = False, True  # values of `allies`

_DIAGONAL = math.sqrt(0.5)
_COSINES = (1.0, _DIAGONAL, 0.0, -_DIAGONAL, -1.0, -_DIAGONAL, 0.0, _DIAGONAL)
_UNKNOWN = -2


@inline
def _look(s: State, me: int) -> None:
    """Forget what was seen on an earlier tick. Each thing is worked out when first asked for."""
    walker = s.walkers[me]
    if walker.looked_at != s.tick:
        walker.looked_at, walker.looked_for, walker.in_view = s.tick, 0, 0
        walker.nearest[0], walker.nearest[1] = _UNKNOWN, _UNKNOWN
        for ray in range(RAYS):
            walker.rays[ray] = _UNKNOWN


@inline
def ray_direction(ray: int) -> Vec:
    """In a walker's own frame. Rays run counter-clockwise from its heading."""
    return Vec(_COSINES[ray], _COSINES[(ray + 6) % RAYS], 0.0)


@helper
def free_distance(s: State, me: int, ray: int) -> float:
    """From its centre to the first fixed box that its body could not step over or pass under."""
    _look(s, me)
    rays = s.walkers[me].rays
    if rays[ray] < 0.0:
        origin, direction = centre(s, me), to_level(s, me, ray_direction(ray))
        half_height = half_extents(body_of(s, me)).z - STEP_HEIGHT / 2
        origin += Vec(0.0, 0.0, STEP_HEIGHT / 2)
        rays[ray] = cast(s.terrain, origin, direction, s.walking.sight, half_height)
    return rays[ray]


@helper
def _sees(s: State, me: int, other: int) -> bool:
    walker, bit = s.walkers[me], 1 << other
    if not walker.looked_for & bit:
        walker.looked_for |= bit
        walker.in_view |= bit * can_see(s, me, eyes(s, other))
    return walker.in_view & bit != 0


@inline
def _is_one_of(s: State, me: int, other: int, allies: bool) -> bool:
    return are_allies(s, me, other) == allies and other != me and not s.walkers[other].out


@helper
def count_in_view(s: State, me: int, allies: bool) -> int:
    """The teammates, or the opponents, whose eyes this walker's can see."""
    _look(s, me)
    count = 0
    for other in range(s.walker_count):
        count += _is_one_of(s, me, other, allies) and _sees(s, me, other)
    return count


@inline
def can_see(s: State, me: int, point: Vec) -> bool:
    gap = point - eyes(s, me)
    if dot(gap, gap) > s.walking.sight**2:
        return False
    if s.walking.field_of_view < 360.0:
        seen = to_own(s, me, gap)
        if abs(math.degrees(math.atan2(seen.y, seen.x))) > s.walking.field_of_view / 2:
            return False
    return clear_line(s.terrain, eyes(s, me), point)


@helper
def nearest_in_view(s: State, me: int, allies: bool) -> int:
    _look(s, me)
    nearest, least = s.walkers[me].nearest, math.inf
    if nearest[int(allies)] == _UNKNOWN:
        nearest[int(allies)] = NOBODY
        for other in range(s.walker_count):
            if _is_one_of(s, me, other, allies):
                distance = length(centre(s, other) - centre(s, me))
                if distance < least and _sees(s, me, other):
                    nearest[int(allies)], least = other, distance
    return nearest[int(allies)]
