"""The geometry that levels are built in: whole millimetres, on a grid of square cells."""

from typing import NamedTuple

from worlds.level import Box

METRE = 1000
CELL = 4000
HALF_WALL = 200  # a wall is centred on its grid line
WALL_HEIGHT = 6000
HALF_DOORWAY = 1200

EAST, NORTH, WEST, SOUTH = FACINGS = range(4)
FACING_NAMES = ("east", "north", "west", "south")
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def cell_number(column: int, row: int) -> int:
    """One integer for a cell. These add as offsets do, and are quick to look up."""
    return column * 1_000_003 + row


class Edge(NamedTuple):
    """One side of the cell in a column and row. On a room's outline it is a wall or an exit."""

    column: int
    row: int
    facing: int

    @property
    def cell(self) -> int:
        return cell_number(self.column, self.row)

    @property
    def reverse(self) -> Edge:
        """The same edge, as the cell beyond it has it."""
        east, north = _STEPS[self.facing]
        return Edge(self.column + east, self.row + north, (self.facing + 2) % 4)

    def middle(self, inset: int = 0) -> tuple[int, int]:
        """The midpoint, or the point that far from it into the cell."""
        east, north = _STEPS[self.facing]
        half = CELL // 2
        reach = half - inset
        return self.column * CELL + half + east * reach, self.row * CELL + half + north * reach


def side(columns: int, rows: int, facing: int) -> list[Edge]:
    """The edges along one side of a room at the origin."""
    if facing in (EAST, WEST):
        return [Edge(columns - 1 if facing == EAST else 0, row, facing) for row in range(rows)]
    return [Edge(column, rows - 1 if facing == NORTH else 0, facing) for column in range(columns)]


class Block(NamedTuple):
    """A box, by its faces."""

    kind: str
    west: int
    south: int
    east: int
    north: int
    bottom: int = 0
    top: int = WALL_HEIGHT

    @classmethod
    def around(cls, kind: str, x: int, y: int, reach: int) -> Block:
        return cls(kind, x - reach, y - reach, x + reach, y + reach)

    def overlaps(self, other: Block) -> bool:
        """Seen from above. Touching is not overlapping."""
        across = self.west < other.east and other.west < self.east
        return across and self.south < other.north and other.south < self.north

    def as_box(self, x: int = 0, y: int = 0) -> Box:
        """In metres, moved by x and y. One division of integers rounds alike everywhere."""
        kind, west, south, east, north, bottom, top = self
        two = 2 * METRE
        center = ((west + east + 2 * x) / two, (south + north + 2 * y) / two, (bottom + top) / two)
        return Box(kind, center, ((east - west) / two, (north - south) / two, (top - bottom) / two))
