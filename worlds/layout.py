"""Growing a floor plan from the origin, by joining rooms at exits that are chosen at random."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from worlds.grid import CELL, METRE, Edge, cell_number
from worlds.limits import MAX_METRES, MAX_ROOM_METRES
from worlds.stream import Stream
from worlds.templates import Template

_FARTHEST_CELL = (MAX_METRES - 2 * MAX_ROOM_METRES) * METRE // CELL


class Placed(NamedTuple):
    """A template, already turned, with its south-west cell in this column and row."""

    template: Template
    column: int
    row: int

    @property
    def corner(self) -> tuple[int, int]:
        return self.column * CELL, self.row * CELL

    def cells(self) -> list[int]:
        corner = cell_number(self.column, self.row)
        return [corner + cell for cell in self.template.cells]

    def exits(self) -> list[Edge]:
        template, column, row = self
        return [Edge(column + c, row + r, facing) for c, r, facing in template.exits]


class Joint(NamedTuple):
    """Two exits that meet, by design or by chance."""

    rooms: tuple[int, int]
    edge: Edge
    open: bool


class Layout:
    """Rooms that do not overlap, each joined to an earlier one."""

    def __init__(
        self, templates: Sequence[Template], stream: Stream, headings: Collection[int]
    ) -> None:
        """Rooms are added only at exits that face one of the `headings`."""
        self.rooms: list[Placed] = []
        self.joints: list[Joint] = []
        self._templates, self._weights = templates, [template.weight for template in templates]
        self._stream, self._headings = stream, headings
        self._taken: set[int] = set()
        self._owners: dict[Edge, int] = {}  # of every exit
        self._untried: list[Edge] = []  # exits, as the room to come would have them

    def grow(self, count: int) -> bool:
        """Reach that many rooms, unless every exit turns out to be a dead end."""
        first = next(self._stream.by_weight(self._templates, self._weights))
        self._add(Placed(first.turns[self._stream.below(4)], 0, 0))
        while len(self.rooms) < count and self._untried:
            entrance = self._stream.take(self._untried)
            last_chance = not self._untried and len(self.rooms) + 1 < count
            if room := self._room_at(entrance, must_lead_on=last_chance):
                self._add(room)
        return len(self.rooms) == count

    def _room_at(self, entrance: Edge, must_lead_on: bool) -> Placed | None:
        column, row, facing = entrance
        if entrance.cell in self._taken or max(abs(column), abs(row)) > _FARTHEST_CELL:
            return None
        here = entrance.cell.__add__
        for template in self._stream.by_weight(self._templates, self._weights):
            fitting = [
                fit for fit in template.fits[facing] if self._taken.isdisjoint(map(here, fit.cells))
            ]
            for turn, edge, _ in self._stream.shuffled(fitting):
                room = Placed(turn, column - edge.column, row - edge.row)
                if not must_lead_on or any(map(self._leads_on, room.exits())):
                    return room
        return None

    def _leads_on(self, edge: Edge) -> bool:
        return edge.facing in self._headings and edge.reverse.cell not in self._taken

    def _add(self, room: Placed) -> None:
        index = len(self.rooms)
        self.rooms.append(room)
        self._taken.update(room.cells())
        for edge in room.exits():
            self._owners[edge] = index
            beyond = edge.reverse
            if (neighbour := self._owners.get(beyond)) is not None:
                both_open = room.template.open and self.rooms[neighbour].template.open
                self.joints.append(Joint((neighbour, index), edge, both_open))
            elif self._leads_on(edge):
                self._untried.append(beyond)
