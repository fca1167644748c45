"""A square grid over a level's floor, in which each cell lists the blocks that are near it."""

from typing import Any

import numpy as np

from push_gp.jit import helper, inline
from push_gp.vectors import Vec, load, store

type Grid = Any  # a record of GRID

_MAX_CELLS = 2**20
MAX_ENTRIES = 2**22

GRID = np.dtype(
    [
        ("low", "f8", (3,)),
        ("cell_size", "f8"),
        ("columns", "i8"),
        ("rows", "i8"),
        ("starts", "i4", (_MAX_CELLS + 2,)),  # where each cell's entries begin
        ("entries", "i4", (MAX_ENTRIES,)),
    ],
    align=True,
)


@helper
def fill(g: Grid, blocks: Any, bounds: Any, cell_size: float, margin: float, most: int) -> None:
    """In `most` entries at most. Its cells are doubled in size until that is enough."""
    store(g.low, load(bounds[0]))
    g.cell_size = cell_size
    while not _fits(g, blocks, load(bounds[1]), margin, most):
        g.cell_size *= 2


@inline
def _fits(g: Grid, blocks: Any, high: Vec, margin: float, most: int) -> bool:
    """Count each cell's blocks, then list them."""
    g.columns = int((high.x - g.low[0]) / g.cell_size) + 1
    g.rows = int((high.y - g.low[1]) / g.cell_size) + 1
    cells, entries = g.columns * g.rows, 0
    if cells > _MAX_CELLS:
        return False
    for cell in range(cells + 1):
        g.starts[cell] = 0
    for listing in (False, True):
        for index in range(len(blocks)):
            block, pad = blocks[index], Vec(margin, margin, 0.0)
            first_column, first_row = cell_of(g, load(block.low) - pad)
            last_column, last_row = cell_of(g, load(block.high) + pad)
            entries += (last_row - first_row + 1) * (last_column - first_column + 1) * (not listing)
            if entries > most:
                return False
            for row in range(first_row, last_row + 1):
                west = row * g.columns
                for cell in range(west + first_column, west + last_column + 1):
                    g.starts[cell] += -1 if listing else 1
                    if listing:
                        g.entries[g.starts[cell]] = index
        if not listing:
            for cell in range(1, cells + 1):
                g.starts[cell] += g.starts[cell - 1]  # now where each ends; listing counts down
    return True


@inline
def cell_of(g: Grid, at: Vec) -> tuple[int, int]:
    column, row = int((at.x - g.low[0]) / g.cell_size), int((at.y - g.low[1]) / g.cell_size)
    return min(max(column, 0), g.columns - 1), min(max(row, 0), g.rows - 1)


@inline
def listed(g: Grid, column: int, row: int) -> range:
    """Unsigned, which spares each use of an entry the test for an index from the end."""
    cell = row * g.columns + column
    return range(np.uintp(g.starts[cell]), np.uintp(g.starts[cell + 1]))
