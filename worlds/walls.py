"""Walling a floor plan in, with as few boxes as straight runs allow."""

from collections import defaultdict
from collections.abc import Iterator

from worlds.grid import CELL, EAST, HALF_DOORWAY, HALF_WALL, NORTH, WEST, Block, Edge
from worlds.layout import Layout

type Line = tuple[bool, int]  # whether it runs north, and its column or row
type Span = tuple[int, int]

# What is solid of a cell's edge. Each end reaches past its corner, so that no seam is left.
_WHOLE = ((-HALF_WALL, CELL + HALF_WALL),)
_JAMBS = ((-HALF_WALL, CELL // 2 - HALF_DOORWAY), (CELL // 2 + HALF_DOORWAY, CELL + HALF_WALL))


def walls(layout: Layout) -> Iterator[Block]:
    """Every room's outline, less the exits that meet another."""
    lines: dict[Line, dict[int, tuple[Span, ...]]] = defaultdict(dict)
    for template, west, south in layout.rooms:
        east, north = west + template.columns, south + template.rows
        for column in (west, east):
            lines[True, column].update(dict.fromkeys(range(south, north), _WHOLE))
        for row in (south, north):
            lines[False, row].update(dict.fromkeys(range(west, east), _WHOLE))
    for joint in layout.joints:
        line, place = _locate(joint.edge)
        lines[line][place] = () if joint.open else _JAMBS

    for (runs_north, number), edges in sorted(lines.items()):
        near, far = number * CELL - HALF_WALL, number * CELL + HALF_WALL
        for start, end in _runs(edges):
            faces = (near, start, far, end) if runs_north else (start, near, end, far)
            yield Block("wall", *faces)


def _locate(edge: Edge) -> tuple[Line, int]:
    """The grid line that an edge lies on, and its place along it."""
    if edge.facing in (EAST, WEST):
        return (True, edge.column + (edge.facing == EAST)), edge.row
    return (False, edge.row + (edge.facing == NORTH)), edge.column


def _runs(edges: dict[int, tuple[Span, ...]]) -> list[Span]:
    """The solid stretches of one line, with pieces that meet made one."""
    runs: list[Span] = []
    for place in sorted(edges):
        for low, high in edges[place]:
            start, end = place * CELL + low, place * CELL + high
            if runs and start <= runs[-1][1]:
                start = runs.pop()[0]
            runs.append((start, end))
    return runs
