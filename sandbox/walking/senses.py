"""A walker's senses of space, sight and touch. Vectors are in its own frame: +x is its heading."""

from push_gp.jit import helper, inline
from push_gp.vectors import ZERO, Vec, length, load, unit
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import half_extents, position, velocity
from sandbox.physics.sweeps import between_cores
from sandbox.physics.terrain import NEAR, block_at, entries_near, offset_to_box
from sandbox.signals import Kind, Senses
from sandbox.walking.carrying import prop_in_reach
from sandbox.walking.sight import (
    OPPONENTS,
    RAYS,
    TEAMMATES,
    count_in_view,
    free_distance,
    nearest_in_view,
    ray_direction,
)
from sandbox.walking.state import (
    CROUCHED_HEIGHT,
    HEIGHT,
    RADIUS,
    STEP_HEIGHT,
    Stance,
    State,
    ahead,
    body_of,
    centre,
    feet,
    to_own,
)
from sandbox.walking.surroundings import ARM, CONTACT, SLACK, fits, ledge_ahead

SENSES = Senses()


@inline
def _offset_to_nearest(s: State, me: int, allies: bool) -> Vec:
    other = nearest_in_view(s, me, allies)
    return ZERO if other == NOBODY else to_own(s, me, centre(s, other) - centre(s, me))


# Sight


def _declare_ray(ray: int) -> None:
    def wall(s: State, me: int) -> float:
        return free_distance(s, me, ray)

    wall.__doc__ = f"The free distance {ray * 360 // RAYS}° to the left of my heading."
    SENSES.declare(f"wall-{ray}", Kind.FLOAT, scale=5)(wall)


for _ray in range(RAYS):
    _declare_ray(_ray)


@SENSES.declare("open-way", Kind.VECTOR)
def open_way(s: State, me: int) -> Vec:
    """The direction of the longest ray, counting those ahead as longer than those behind."""
    best, most = 0, 0.0
    for ray in range(RAYS):
        appeal = free_distance(s, me, ray) * (1.1 + ray_direction(ray).x)
        if appeal > most:
            best, most = ray, appeal
    return ray_direction(best)


@SENSES.declare("my-object-of-interest", Kind.VECTOR, scale=5)
def my_object_of_interest(s: State, me: int) -> Vec:
    """The offset to the nearest opponent in view."""
    return _offset_to_nearest(s, me, OPPONENTS)


@SENSES.declare("nearest-opponent", Kind.VECTOR, scale=5)
def nearest_opponent(s: State, me: int) -> Vec:
    """The same as `my-object-of-interest`."""
    return _offset_to_nearest(s, me, OPPONENTS)


@SENSES.declare("opponent-velocity", Kind.VECTOR, scale=4)
def opponent_velocity(s: State, me: int) -> Vec:
    """That opponent's velocity."""
    other = nearest_in_view(s, me, OPPONENTS)
    return ZERO if other == NOBODY else to_own(s, me, velocity(body_of(s, other)))


@SENSES.declare("opponent-distance", Kind.FLOAT, scale=10)
def opponent_distance(s: State, me: int) -> float:
    """Its distance; the range of sight if there is none."""
    other = nearest_in_view(s, me, OPPONENTS)
    return s.walking.sight if other == NOBODY else length(centre(s, other) - centre(s, me))


@SENSES.declare("opponent-in-view", Kind.BOOLEAN)
def opponent_in_view(s: State, me: int) -> bool:
    """Whether an opponent is in view."""
    return nearest_in_view(s, me, OPPONENTS) != NOBODY


@SENSES.declare("opponents-in-view", Kind.FLOAT, scale=2)
def opponents_in_view(s: State, me: int) -> float:
    """How many opponents are in view."""
    return float(count_in_view(s, me, OPPONENTS))


@SENSES.declare("nearest-teammate", Kind.VECTOR, scale=5)
def nearest_teammate(s: State, me: int) -> Vec:
    """The offset to the nearest teammate in view."""
    return _offset_to_nearest(s, me, TEAMMATES)


@SENSES.declare("teammates-in-view", Kind.FLOAT, scale=2)
def teammates_in_view(s: State, me: int) -> float:
    """How many teammates are in view."""
    return float(count_in_view(s, me, TEAMMATES))


# Space


@helper
def _wall_pressure(s: State, me: int) -> tuple[Vec, float]:
    """The sum of the pushes from the fixed boxes nearby, and the gap to the nearest."""
    at, half = centre(s, me), half_extents(body_of(s, me)).z
    push, least = ZERO, NEAR
    for entry in entries_near(s.terrain, at):
        block = block_at(s.terrain, entry)
        level = block.high[2] > at.z - half + STEP_HEIGHT and block.low[2] < at.z + half
        if block.mass == 0.0 and level:
            offset = offset_to_box(load(block.low), load(block.high), at)
            offset = Vec(offset.x, offset.y, 0.0)
            gap = max(length(offset) - RADIUS, 0.0)
            push -= unit(offset) * max(1.0 - gap / NEAR, 0.0)
            least = min(least, gap)
    return push, least


@SENSES.declare("away-from-walls", Kind.VECTOR)
def away_from_walls(s: State, me: int) -> Vec:
    """A push from each fixed box within a metre, growing to a length of 1 as I touch it."""
    return to_own(s, me, _wall_pressure(s, me)[0])


@SENSES.declare("my-position", Kind.VECTOR)
def my_position(s: State, me: int) -> Vec:
    """Where I am along the level's own axes, from -1 to 1 between its bounds."""
    low, high = load(s.terrain.low), load(s.terrain.high)
    at, half = centre(s, me) - (low + high) / 2, (high - low) / 2
    return Vec(at.x / max(half.x, 1.0), at.y / max(half.y, 1.0), at.z / max(half.z, 1.0))


@SENSES.declare("level-centre", Kind.VECTOR, scale=20)
def level_centre(s: State, me: int) -> Vec:
    """The horizontal offset to the middle of the level."""
    offset = (load(s.terrain.low) + load(s.terrain.high)) / 2 - centre(s, me)
    return to_own(s, me, Vec(offset.x, offset.y, 0.0))


@SENSES.declare("my-velocity", Kind.VECTOR, scale=4)
def my_velocity(s: State, me: int) -> Vec:
    """My velocity."""
    return to_own(s, me, velocity(body_of(s, me)))


@SENSES.declare("ledge-height", Kind.FLOAT)
def ledge_height(s: State, me: int) -> float:
    """The height of a ledge or prop just ahead that I could stand on; zero if there is none."""
    return ledge_ahead(s, me)


@SENSES.declare("crawlspace-ahead", Kind.BOOLEAN)
def crawlspace_ahead(s: State, me: int) -> bool:
    """Whether there is room just ahead to crouch, but not to stand."""
    spot, floor = ahead(s, me, RADIUS + ARM / 2), feet(s, me)
    return fits(s, spot, floor, CROUCHED_HEIGHT - SLACK) and not fits(s, spot, floor, HEIGHT)


@SENSES.declare("stamina", Kind.FLOAT)
def stamina(s: State, me: int) -> float:
    """My stamina, from 0 to 1."""
    return s.walkers[me].stamina


@SENSES.declare("injured", Kind.BOOLEAN)
def injured(s: State, me: int) -> bool:
    """Whether I am in the injured stance."""
    return s.walkers[me].stance == Stance.INJURED


# Touch


@SENSES.declare("on-ground", Kind.BOOLEAN)
def on_ground(s: State, me: int) -> bool:
    """Whether something is holding me up."""
    return s.walkers[me].supported


@SENSES.declare("touching-wall", Kind.BOOLEAN)
def touching_wall(s: State, me: int) -> bool:
    """Whether I am against a fixed box."""
    return _wall_pressure(s, me)[1] <= SLACK


@SENSES.declare("touching-walker", Kind.BOOLEAN)
def touching_walker(s: State, me: int) -> bool:
    """Whether I am against another walker."""
    for other in range(s.walker_count):
        gap = between_cores(body_of(s, me), body_of(s, other), centre(s, other) - centre(s, me))
        if other != me and not s.walkers[other].out and length(gap) <= CONTACT:
            return True
    return False


@SENSES.declare("prop-in-reach", Kind.VECTOR)
def nearest_prop(s: State, me: int) -> Vec:
    """The offset to the nearest prop within an arm's length."""
    prop = prop_in_reach(s, me)
    return ZERO if prop == NOBODY else to_own(s, me, position(s.bodies[prop]) - centre(s, me))


@SENSES.declare("carrying", Kind.BOOLEAN)
def carrying(s: State, me: int) -> bool:
    """Whether I hold a prop."""
    return s.walkers[me].load != NOBODY
