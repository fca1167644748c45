"""Walkers entering a level, staying in it after each physics step, and leaving it."""

import math
from typing import Any

from push_gp.jit import helper, inline
from push_gp.vectors import ZERO, Vec, load
from sandbox.clock import TICK_SECONDS, ticks
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import Body, Form, half_extents, place, position, previous, velocity
from sandbox.physics.terrain import clear_line, lay_out, within_bounds
from sandbox.walking.carrying import carry, release
from sandbox.walking.state import (
    CROUCHED_HEIGHT,
    GRAVITY,
    HEIGHT,
    MASS,
    RADIUS,
    Stance,
    State,
    body_of,
    centre,
)
from sandbox.walking.surroundings import FLOOR_FRICTION, add_body

_HARD_LANDING = 6.5  # m/s, which is a fall of about 2 m


@helper
def enter(s: State, blocks: Any, bounds: Any, starts: Any) -> None:
    """Set up a level, and a walker for each row of `starts`: x, y and z of its feet, heading."""
    lay_out(s.terrain, blocks, bounds)
    s.walker_count = len(starts)
    for me in range(len(starts)):
        for height in (HEIGHT, CROUCHED_HEIGHT):
            at = load(starts[me]) + Vec(0.0, 0.0, height / 2)
            index = add_body(s, Form.CAPSULE.value, at, Vec(RADIUS, RADIUS, height / 2), MASS, 0.0)
            s.bodies[index].absent = height != HEIGHT
        _stand_fresh(s, me, starts[me, 3])
    add_body(s, Form.FLOOR.value, ZERO, ZERO, 0.0, FLOOR_FRICTION)


@helper
def come_back(s: State, me: int, feet: Vec, heading: float) -> None:
    """Bring in one that has left, as it was at the start."""
    _stand_fresh(s, me, heading)
    place(body_of(s, me), feet + Vec(0.0, 0.0, HEIGHT / 2), ZERO)
    body_of(s, me).absent = False


@inline
def _stand_fresh(s: State, me: int, heading: float) -> None:
    walker = s.walkers[me]
    walker.heading[0], walker.heading[1] = math.cos(heading), math.sin(heading)
    walker.out, walker.crouched, walker.climbing, walker.supported = False, False, False, True
    walker.stance, walker.next_stance = Stance.DEFAULT.value, Stance.DEFAULT.value
    walker.stamina, walker.load, walker.looked_at = 1.0, NOBODY, -1
    walker.settles_at, walker.injured_until, walker.free_fall = 0, 0, 0.0


@inline
def landed_hard(s: State, me: int) -> bool:
    """In the step that has just been settled."""
    return s.walkers[me].supported and s.walkers[me].free_fall < -_HARD_LANDING


@helper
def settle(s: State) -> None:
    """Take in what the physics step did, and move on to the next tick."""
    s.tick += 1
    for me in range(s.walker_count):
        walker, body = s.walkers[me], body_of(s, me)
        if not walker.out:
            # Walls are upright and walkers have no friction, so only a support slows a fall.
            walker.supported = velocity(body).z - walker.free_fall > GRAVITY * TICK_SECONDS / 4
            if landed_hard(s, me):
                walker.injured_until = s.tick + ticks(s.walking.injury_seconds)
            _confine(s, body)
            if walker.load != NOBODY:
                carry(s, me)
    for index in range(s.prop_count):
        prop = s.bodies[s.props[index]]
        if not prop.absent and position(prop) != previous(prop):
            _confine(s, prop)


@inline
def _confine(s: State, body: Body) -> None:
    """Hold a body within the bounds and below the top of the walls, with its centre out of boxes.

    Bullet's contacts make this rare, but they are soft, and a crowd can press through them.
    """
    start, at, moving, t = previous(body), position(body), velocity(body), s.terrain
    if at.z > start.z and at.z + half_extents(body).z > t.high[2]:
        place(body, Vec(at.x, at.y, start.z), Vec(moving.x, moving.y, 0.0))
    if not within_bounds(t, at):
        place(body, Vec(start.x, start.y, position(body).z), Vec(0.0, 0.0, velocity(body).z))
    if not clear_line(t, start, position(body)):
        place(body, start, ZERO)


@helper
def leave(s: State, me: int) -> None:
    if s.walkers[me].load != NOBODY:
        release(s, me, centre(s, me))
    s.walkers[me].out, body_of(s, me).absent = True, True
