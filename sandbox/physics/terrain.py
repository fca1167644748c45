"""A level's boxes and props in a grid, for sight and for asking what is nearby.

Bullet hears of a box only when something comes near it, so a tick costs the same in any size of
level. Rays are ours, since Bullet's take sixty times as long; the tests check them against its.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from push_gp.jit import helper, inline
from push_gp.vectors import Vec, load, store
from sandbox.physics.grid import GRID, MAX_ENTRIES, cell_of, fill, listed
from worlds.level import Level

type Terrain = Any  # a record of TERRAIN

MAX_BLOCKS = 500_000
_MAX_RAY_ENTRIES = 2**20 + 40  # no power of two, or the six rows would share a set of the cache
_NEAR_CELL = 4.0  # m
_RAY_CELL = 24.0  # m: a ray tests many boxes at once faster than it steps through small cells
_ROUNDING = 1e-6  # m
NEAR = 1.0  # m: a cell lists every block this near to a body whose centre is in it

# A box if it has no mass, and otherwise a prop in its starting place. `body` is 0 until it has one.
BLOCK = np.dtype([("low", "f8", (3,)), ("high", "f8", (3,)), ("mass", "f8"), ("body", "i8")])

TERRAIN = np.dtype(
    [
        ("low", "f8", (3,)),  # bounds, which no body leaves
        ("high", "f8", (3,)),
        ("blocks", BLOCK, (MAX_BLOCKS,)),
        ("near", GRID),
        ("rays", GRID),  # of the fixed boxes alone
        ("lows", "f8", (3, _MAX_RAY_ENTRIES)),  # the corners of that grid's entries
        ("highs", "f8", (3, _MAX_RAY_ENTRIES)),
    ],
    align=True,
)


def survey(level: Level) -> tuple[NDArray[np.void], NDArray[np.float64]]:
    """A level's blocks, and the two corners of the space that its rooms and blocks take up."""
    rows = [(*b.center, *b.half_extents, 0.0) for b in level.boxes]
    rows += [(*p.center, *p.half_extents, p.mass) for p in level.props]
    if len(rows) > MAX_BLOCKS:
        raise ValueError(f"a level may have at most {MAX_BLOCKS:,} boxes and props")
    centres, halves, masses = np.hsplit(np.array(rows).reshape(-1, 7), [3, 6])
    blocks = np.zeros(len(rows), BLOCK)
    blocks["low"], blocks["high"], blocks["mass"] = centres - halves, centres + halves, masses[:, 0]
    others = [c for room in level.rooms for c in (room.min, room.max)]
    others += [spawn.position for spawn in level.spawns]
    corners = np.vstack([blocks["low"], blocks["high"], *others])
    return blocks, np.array([corners.min(axis=0), corners.max(axis=0)])


@helper
def lay_out(t: Terrain, blocks: Any, bounds: Any) -> None:
    store(t.low, load(bounds[0]))
    store(t.high, load(bounds[1]))
    widest, fixed = 0.5, 0  # m: the half-width of the largest thing that moves
    for index in range(len(blocks)):
        block = t.blocks[index] = blocks[index]
        if block.mass > 0.0:
            widest = max(widest, max(load(block.high) - load(block.low)) / 2)
        else:
            fixed += 1  # these come first
    fill(t.near, blocks, bounds, _NEAR_CELL, NEAR + widest, MAX_ENTRIES)
    fill(t.rays, blocks[:fixed], bounds, _RAY_CELL, _ROUNDING, _MAX_RAY_ENTRIES)
    for entry in range(t.rays.starts[t.rays.columns * t.rays.rows]):
        block = blocks[t.rays.entries[entry]]
        for axis in range(3):
            t.lows[axis, entry], t.highs[axis, entry] = block.low[axis], block.high[axis]


@inline
def entries_near(t: Terrain, at: Vec) -> range:
    """Entries for at least the blocks near a body at that place. `block_at` gives each."""
    column, row = cell_of(t.near, at)
    return listed(t.near, column, row)


@inline
def block_at(t: Terrain, entry: int) -> Any:
    return t.blocks[np.uintp(t.near.entries[entry])]


@inline
def within_bounds(t: Terrain, at: Vec) -> bool:
    return t.low[0] <= at.x <= t.high[0] and t.low[1] <= at.y <= t.high[1]


@inline
def overlap(low: Vec, high: Vec, centre: Vec, half: Vec) -> bool:
    """Whether a box given by its corners overlaps one given by its centre."""
    a, b = centre - half, centre + half
    return (
        a.x < high.x
        and b.x > low.x
        and a.y < high.y
        and b.y > low.y
        and a.z < high.z
        and b.z > low.z
    )


@inline
def offset_to_box(low: Vec, high: Vec, at: Vec) -> Vec:
    """From a point to the nearest point of a box."""
    x, y, z = (
        min(max(at.x, low.x), high.x),
        min(max(at.y, low.y), high.y),
        min(max(at.z, low.z), high.z),
    )
    return Vec(x, y, z) - at


@helper
def cast(t: Terrain, origin: Vec, direction: Vec, reach: float, half_height: float) -> float:
    """How far a ray goes before it meets a fixed box, up to `reach`.

    The ray is a ribbon that extends `half_height` above and below its line.
    """
    inverse, g = Vec(_inverse(direction.x), _inverse(direction.y), _inverse(direction.z)), t.rays
    column, row = cell_of(g, origin)
    east, north = inverse.x > 0.0, inverse.y > 0.0
    while 0 <= column < g.columns and 0 <= row < g.rows:
        # Distances are in the order of their bits, and only a minimum of integers is vectorised.
        least = np.float64(reach).view(np.int64)
        for entry in listed(g, column, row):
            distance = _entry_distance(t, entry, origin, inverse, half_height)
            least = min(least, np.float64(distance).view(np.int64))
        reach = np.int64(least).view(np.float64)
        to_column = (g.low[0] + (column + east) * g.cell_size - origin.x) * inverse.x
        to_row = (g.low[1] + (row + north) * g.cell_size - origin.y) * inverse.y
        if reach <= min(to_column, to_row):
            break
        if to_column < to_row:
            column += 2 * east - 1
        else:
            row += 2 * north - 1
    return reach


@inline
def _inverse(component: float) -> float:
    """Finite even for zero, so that a ray along a box's face makes no NaN."""
    return 1.0 / component if abs(component) > 1e-100 else 1e100


@inline
def _entry_distance(t: Terrain, entry: int, origin: Vec, inverse: Vec, half_height: float) -> float:
    a = Vec(t.lows[0, entry], t.lows[1, entry], t.lows[2, entry]) - origin
    b = Vec(t.highs[0, entry], t.highs[1, entry], t.highs[2, entry]) - origin
    x0, x1, y0, y1 = a.x * inverse.x, b.x * inverse.x, a.y * inverse.y, b.y * inverse.y
    z0, z1 = (a.z - half_height) * inverse.z, (b.z + half_height) * inverse.z
    enters = _most(_most(_least(x0, x1), _least(y0, y1)), _most(_least(z0, z1), 0.0))
    leaves = _least(_least(_most(x0, x1), _most(y0, y1)), _most(z0, z1))
    return enters if enters <= leaves else math.inf


@inline
def _least(a: float, b: float) -> float:
    """One instruction, where `min` takes three to allow for NaN."""
    return a if a < b else b


@inline
def _most(a: float, b: float) -> float:
    return a if a > b else b


@inline
def clear_line(t: Terrain, start: Vec, end: Vec) -> bool:
    """Whether no fixed box lies between two points."""
    return cast(t, start, end - start, 1.0, 0.0) >= 1.0
