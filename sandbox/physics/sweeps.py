"""What bodies met during a step, in which each moved in a straight line.

At twenty ticks a second bodies close by metres a tick, so their end positions are not enough.
Times run from 0, the start of the step, to 1.
"""

import math

from push_gp.jit import inline
from push_gp.vectors import Vec, dot
from sandbox.physics.bodies import Body, half_extents, position, previous

NEVER = math.inf


@inline
def position_at(body: Body, time: float) -> Vec:
    return previous(body) + (position(body) - previous(body)) * time


@inline
def closing(a: Body, b: Body) -> bool:
    """Whether two bodies were drawing nearer as the step began."""
    gap = previous(b) - previous(a)
    return dot(gap, position(b) - position(a) - gap) < 0.0


@inline
def between_cores(a: Body, b: Body, gap: Vec) -> Vec:
    """From the gap between two centres. A sphere's core is its centre, and a capsule's its axis."""
    axes = half_extents(a).z - half_extents(a).x + half_extents(b).z - half_extents(b).x
    return Vec(gap.x, gap.y, gap.z - min(max(gap.z, -axes), axes))


@inline
def first_touch(a: Body, b: Body, reach: float) -> float:
    """When their cores were first within `reach` of each other, or NEVER."""
    gap = between_cores(a, b, previous(b) - previous(a))
    motion = between_cores(a, b, position(b) - position(a)) - gap
    excess, approach = dot(gap, gap) - reach * reach, -dot(gap, motion)
    if excess <= 0.0:
        return 0.0
    discriminant = approach * approach - dot(motion, motion) * excess
    if discriminant < 0.0 or approach <= 0.0:
        return NEVER
    time = excess / (approach + math.sqrt(discriminant))
    return time if time <= 1.0 else NEVER
