"""What levels are made from: room templates, and the rules that place props and spawns."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from worlds.grid import CELL, FACINGS, Block, Edge, cell_number


class Spot(NamedTuple):
    """Where a prop or a spawn may go. It has its room's name and tags as well as its own."""

    x: int
    y: int
    tags: frozenset[str]


@dataclass(frozen=True)
class Template:
    """A room with its south-west corner at the origin."""

    name: str
    weight: int
    columns: int
    rows: int
    open: bool  # between two open rooms, an exit is as wide as its cell
    exits: tuple[Edge, ...]
    blocks: tuple[Block, ...]
    prop_spots: tuple[Spot, ...]
    spawn_spots: tuple[Spot, ...]

    def turned(self) -> Template:
        """A quarter turn anticlockwise."""
        depth = self.rows * CELL
        return replace(
            self,
            columns=self.rows,
            rows=self.columns,
            exits=tuple(
                Edge(self.rows - 1 - row, column, (facing + 1) % 4)
                for column, row, facing in self.exits
            ),
            blocks=tuple(
                Block(kind, depth - north, west, depth - south, east, bottom, top)
                for kind, west, south, east, north, bottom, top in self.blocks
            ),
            prop_spots=tuple(Spot(depth - y, x, tags) for x, y, tags in self.prop_spots),
            spawn_spots=tuple(Spot(depth - y, x, tags) for x, y, tags in self.spawn_spots),
        )

    @cached_property
    def turns(self) -> list[Template]:
        turns = [self]
        for _ in range(3):
            turns.append(turns[-1].turned())
        return turns

    @cached_property
    def cells(self) -> list[int]:
        return [cell_number(*cell) for cell in product(range(self.columns), range(self.rows))]

    @cached_property
    def fits(self) -> list[list[Fit]]:
        """For each facing, every exit with the turn of the room that makes it face that way."""
        fits: list[list[Fit]] = [[] for _ in FACINGS]
        for turn in self.turns:
            for edge in turn.exits:
                fits[edge.facing].append(Fit(turn, edge, [cell - edge.cell for cell in turn.cells]))
        return fits


class Fit(NamedTuple):
    """One way to join a room to an exit."""

    turn: Template
    entrance: Edge
    cells: list[int]  # that it covers, from the entrance's


@dataclass(frozen=True)
class Rule:
    """How many of something a level gets, and on which spots."""

    name: str
    where: frozenset[str]  # a spot needs one of these tags, if any are given
    avoid: frozenset[str]  # and none of these
    per_thousand_rooms: int
    at_least: int
    at_most: int

    def allows(self, spot: Spot) -> bool:
        wanted = not self.where or not self.where.isdisjoint(spot.tags)
        return wanted and self.avoid.isdisjoint(spot.tags)

    def count(self, rooms: int) -> int:
        share = (self.per_thousand_rooms * rooms + 500) // 1000
        return min(max(share, self.at_least), self.at_most)


@dataclass(frozen=True)
class PropRule(Rule):
    size: tuple[int, int, int]
    mass: float


@dataclass(frozen=True)
class Templates:
    """A checked set. It can be hashed, compared and pickled."""

    rooms: tuple[Template, ...]
    props: tuple[PropRule, ...]
    spawns: tuple[Rule, ...]
    source: str = field(compare=False)  # for messages
