"""Proving that a room can be crossed upright, whichever of its props are there."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import combinations, product

from worlds.errors import WorldError
from worlds.grid import CELL, FACING_NAMES, HALF_DOORWAY, HALF_WALL, METRE, Block, Edge
from worlds.templates import Spot, Template

HALF_GAP = 600  # of the narrowest way through
HEADROOM = 2000
HALF_PROP = 500  # of the largest
SPAWN_GAP = 1000
_APRON = HALF_WALL + 2 * HALF_GAP  # how far into a room an exit is kept clear
_SPAWN_LATTICE = (1250, 2750)  # across each cell


class Floor:
    """Where the middle of a square as wide as the gap can slide to from a room's first exit.

    Obstacles grow by half the gap, and the floor is cut along all their faces. Each piece is then
    wholly free or wholly blocked, so a flood fill over the pieces is exact.
    """

    def __init__(self, room: Template, obstacles: list[Block]) -> None:
        grow = HALF_GAP - 1  # so that a gap of just the full width leaves a sliver to pass along
        inset = HALF_WALL + grow
        across = [(block.west - grow, block.east + grow) for block in obstacles]
        along = [(block.south - grow, block.north + grow) for block in obstacles]
        self._xs = _cuts(across, inset, room.columns * CELL - inset)
        self._ys = _cuts(along, inset, room.rows * CELL - inset)
        free = set(product(range(len(self._xs) - 1), range(len(self._ys) - 1)))
        for x_span, y_span in zip(across, along, strict=True):
            free.difference_update(product(_pieces(self._xs, x_span), _pieces(self._ys, y_span)))

        self._reached: set[tuple[int, int]] = set()
        waiting = [self._piece(*_threshold(room.exits[0]))]
        while waiting:
            i, j = piece = waiting.pop()
            if piece in free and piece not in self._reached:
                self._reached.add(piece)
                waiting += [(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)]

    def reaches(self, x: int, y: int) -> bool:
        return self._piece(x, y) in self._reached

    def _piece(self, x: int, y: int) -> tuple[int, int]:
        return bisect_right(self._xs, x) - 1, bisect_right(self._ys, y) - 1


def checked(room: Template, tags: frozenset[str]) -> Template:
    """The room, if it keeps the rules. One with no spawn spots is given some, with these tags."""
    props = [Block.around("prop spot", x, y, HALF_PROP) for x, y, _ in room.prop_spots]
    obstacles = [block for block in room.blocks if block.bottom < HEADROOM]
    _check_props(room, props, obstacles)
    for edge in room.exits:
        for block in (*room.blocks, *props):
            if block.overlaps(_apron(edge)):
                raise WorldError(
                    f"the {_name_block(block)} blocks the {_name_exit(edge)}; keep "
                    f"{2 * HALF_DOORWAY / METRE} m by {_APRON / METRE} m clear in front of it"
                )

    floor = Floor(room, obstacles + props)
    way = (
        f"cannot be reached upright from the {_name_exit(room.exits[0])}, "
        f"through gaps of {2 * HALF_GAP / METRE} m between boxes, walls and prop spots"
    )
    for edge in room.exits:
        if not floor.reaches(*_threshold(edge)):
            raise WorldError(f"the {_name_exit(edge)} {way}")
    for spot in room.spawn_spots:
        if not floor.reaches(spot.x, spot.y):
            raise WorldError(f"the spawn spot at {_at(spot.x, spot.y)} {way}")
    for a, b in combinations(room.spawn_spots, 2):
        if (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < SPAWN_GAP**2:
            raise WorldError(
                f"the spawn spots at {_at(a.x, a.y)} and {_at(b.x, b.y)} are under 1 m apart"
            )
    if room.spawn_spots:
        return room
    lattice = product(_lattice(room.columns), _lattice(room.rows))
    return replace(room, spawn_spots=tuple(Spot(*at, tags) for at in lattice if floor.reaches(*at)))


def _check_props(room: Template, props: list[Block], obstacles: list[Block]) -> None:
    east, north = room.columns * CELL - HALF_WALL, room.rows * CELL - HALF_WALL
    for index, prop in enumerate(props):
        if min(prop.west, prop.south) < HALF_WALL or prop.east > east or prop.north > north:
            raise WorldError(
                f"the {_name_block(prop)} must be at least "
                f"{(HALF_WALL + HALF_PROP) / METRE} m inside the room"
            )
        for other in (*obstacles, *props[:index]):
            if prop.overlaps(other):
                raise WorldError(
                    f"the {_name_block(prop)}, 1 m square, overlaps the {_name_block(other)}"
                )


def _cuts(spans: list[tuple[int, int]], low: int, high: int) -> list[int]:
    return sorted({low, high, *(end for span in spans for end in span if low < end < high)})


def _pieces(cuts: list[int], span: tuple[int, int]) -> range:
    return range(bisect_left(cuts, span[0]), bisect_left(cuts, span[1]))


def _lattice(cells: int) -> list[int]:
    return [cell * CELL + offset for cell in range(cells) for offset in _SPAWN_LATTICE]


def _threshold(edge: Edge) -> tuple[int, int]:
    return edge.middle(HALF_WALL + HALF_GAP)


def _apron(edge: Edge) -> Block:
    """A square as wide as the doorway. What sticks out of the room does no harm."""
    return Block.around("apron", *edge.middle(_APRON - HALF_DOORWAY), HALF_DOORWAY)


def _at(x: float, y: float) -> str:
    return f"[{x / METRE:g}, {y / METRE:g}]"


def _name_block(block: Block) -> str:
    return f"{block.kind} at {_at((block.west + block.east) / 2, (block.south + block.north) / 2)}"


def _name_exit(edge: Edge) -> str:
    return f"{FACING_NAMES[edge.facing]} exit at {_at(*edge.middle())}"
