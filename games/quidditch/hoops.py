"""The hoops: three at each end, side by side. A seat defends the end that has its number."""

import numpy as np

from push_gp.jit import inline
from push_gp.vectors import Vec, length, load
from sandbox.physics.bodies import Body, position, previous
from sandbox.physics.sweeps import NEVER, position_at
from worlds.pitch import PITCH

HOOPS = np.array(PITCH.hoops)

_HOOP_RADIUS = PITCH.hoop_radius


@inline
def middle_hoop(end: int) -> Vec:
    return load(HOOPS[end, 1])


@inline
def nearest_hoop(end: int, to: Vec) -> Vec:
    hoop = load(HOOPS[end, 0])
    for other in (1, 2):
        if abs(HOOPS[end, other, 1] - to.y) < abs(hoop.y - to.y):
            hoop = load(HOOPS[end, other])
    return hoop


@inline
def crosses_hoop(quaffle: Body, end: int) -> float:
    """When its centre passed through one of an end's hoops, from either side, or NEVER."""
    before, after = previous(quaffle).x - HOOPS[end, 0, 0], position(quaffle).x - HOOPS[end, 0, 0]
    if before * after > 0.0 or before == after:
        return NEVER
    time = before / (before - after)
    for hoop in range(3):
        if length(position_at(quaffle, time) - load(HOOPS[end, hoop])) <= _HOOP_RADIUS:
            return time
    return NEVER
