"""The bubble: a dome over the pitch, with the ground as its floor, off which everything bounces."""

import math

from games.quidditch.cast import BODY_COUNT
from games.quidditch.state import State, radius
from push_gp.jit import helper, inline
from push_gp.vectors import Vec, dot, length, unit
from sandbox.physics.bodies import place, position, velocity
from worlds.pitch import PITCH

_CURVE = Vec(*(1 / semi_axis**2 for semi_axis in PITCH.bubble))


@inline
def _outward(at: Vec) -> Vec:
    """Normal to the dome. Its dot product with `at` is 1 on the dome, and less inside."""
    return Vec(at.x * _CURVE.x, at.y * _CURVE.y, at.z * _CURVE.z)


@inline
def _bounced(moving: Vec, outward: Vec, bounce: float) -> Vec:
    return moving - outward * (max(dot(moving, outward), 0.0) * (1.0 + bounce))


@helper
def keep_inside(s: State) -> None:
    """Turn back each body that sank into the ground, or whose centre passed the dome."""
    for index in range(BODY_COUNT):
        body, floor = s.bodies[index], radius(s, index)
        at = position(body)
        if at.z < floor - 1e-9:  # rounding alone must not disturb a body at rest
            at = Vec(at.x, at.y, floor)
            place(body, at, _bounced(velocity(body), Vec(0.0, 0.0, -1.0), s.rules.bubble.bounce))
        if dot(at, _outward(at)) > 1.0:
            at = _onto_dome(at, floor)
            place(body, at, _bounced(velocity(body), unit(_outward(at)), s.rules.bubble.bounce))


@inline
def _onto_dome(at: Vec, floor: float) -> Vec:
    """Draw a point in toward the resting height at midfield, so that it stays above the ground."""
    centre = Vec(0.0, 0.0, floor)
    ray = at - centre
    a, b = dot(ray, _outward(ray)), dot(ray, _outward(centre))
    c = dot(centre, _outward(centre)) - 1.0
    return centre + ray * ((math.sqrt(b * b - a * c) - b) / a * (1.0 - 1e-12))


@inline
def offset_to_edge(at: Vec) -> Vec:
    """To the ground or the dome, whichever is nearer. The dome's is exact only close to it."""
    outward = _outward(at)
    scale = math.sqrt(dot(at, outward))
    distance = max(1.0 - scale, 0.0) * scale / length(outward)
    return unit(outward) * distance if distance < at.z else Vec(0.0, 0.0, -at.z)
