"""What is around a walker: room to move, ledges, and the blocks that Bullet must know of."""

import math

from push_gp.jit import helper, inline
from push_gp.vectors import Vec, load, store
from sandbox.physics.bodies import Body, Form, half_extents, position
from sandbox.physics.terrain import NEAR, block_at, entries_near, overlap
from sandbox.walking.state import HEIGHT, RADIUS, State, ahead, feet

LOWEST_LEDGE = 0.5  # m above the feet
HIGHEST_LEDGE = 2.5
ARM = 0.7  # m beyond the body's surface
SLACK = 0.05  # by which resting bodies may overlap
CONTACT = 2 * (RADIUS + SLACK)  # between the axes of two walkers that touch

FLOOR_FRICTION = 1.0
_PROP_FRICTION = 0.5


@helper
def add_body(s: State, form: int, at: Vec, half: Vec, mass: float, friction: float) -> int:
    index = s.body_count
    body = s.bodies[index]
    shape = body.shape
    shape.form, shape.mass, shape.friction, shape.layers = form, mass, friction, 1
    store(shape.half_extents, half)
    store(body.position, at)
    store(body.previous, at)
    s.body_count += 1
    return index


@helper
def bring_into_play(s: State, at: Vec, half: Vec) -> None:
    """Give a body to each block near that box. Nothing moves as far as NEAR in a tick."""
    for entry in entries_near(s.terrain, at):
        block = block_at(s.terrain, entry)
        low, high = load(block.low), load(block.high)
        if not block.body and overlap(low, high, at, half + Vec(NEAR, NEAR, math.inf)):
            friction = _PROP_FRICTION if block.mass else FLOOR_FRICTION
            block.body = add_body(
                s, Form.BOX.value, (low + high) / 2, (high - low) / 2, block.mass, friction
            )
            if block.mass:
                s.props[s.prop_count] = block.body
                s.prop_count += 1


@inline
def corners(body: Body) -> tuple[Vec, Vec]:
    return position(body) - half_extents(body), position(body) + half_extents(body)


@helper
def highest_top(s: State, at: Vec, half: Vec) -> float:
    """The highest top of the boxes and props that overlap that box, or minus infinity."""
    top = -math.inf
    for entry in entries_near(s.terrain, at):
        block = block_at(s.terrain, entry)
        if block.mass == 0.0 and overlap(load(block.low), load(block.high), at, half):
            top = max(top, block.high[2])
    for index in range(s.prop_count):
        prop = s.bodies[s.props[index]]
        low, high = corners(prop)
        if not prop.absent and overlap(low, high, at, half):
            top = max(top, high.z)
    return top


@inline
def is_free(s: State, at: Vec, half: Vec) -> bool:
    return at.z + half.z <= s.terrain.high[2] and highest_top(s, at, half) == -math.inf


@inline
def fits(s: State, at: Vec, floor: float, height: float) -> bool:
    """Whether a walker of that height has room there. One that is against a wall still has."""
    half = Vec(RADIUS - 2 * SLACK, RADIUS - 2 * SLACK, height / 2 - SLACK)
    return is_free(s, Vec(at.x, at.y, floor + height / 2 + SLACK), half)


@helper
def ledge_ahead(s: State, me: int) -> float:
    """The height above the feet of a top within reach that there is room to stand on, or zero."""
    floor, hand = feet(s, me), ahead(s, me, RADIUS + ARM / 2)
    column = Vec(hand.x, hand.y, floor + HIGHEST_LEDGE / 2)
    top = highest_top(s, column, Vec(SLACK, SLACK, HIGHEST_LEDGE / 2))
    reachable = floor < top <= floor + HIGHEST_LEDGE + SLACK
    return top - floor if reachable and fits(s, hand, top, HEIGHT) else 0.0
