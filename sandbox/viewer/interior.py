"""A level as parts and patches, with its walls cut low so that rooms can be seen into."""

import zlib
from collections.abc import Iterator

import numpy as np

from sandbox.modelling import arc, prop_part, rectangle, stroke
from sandbox.scene import Part, Patch, Scene
from worlds.exports.solids import COLOURS, OTHER_BOX
from worlds.level import Box, Level

_CUT = 1.5  # m
_TALL = 3.0  # a box whose top is higher is cut
_WALL, _CUT_FACE = "#8c9bb5", "#3b4760"
_FLOORS = ("#ece5d6", "#e2e6dc", "#e0e3ea", "#ebe0da", "#e6e1e8")
_TILE = 2.0  # m
_MOST_TILED_ROOMS = 300
_SPAWNS = {"seeker": "#e5443b", "runner": "#2f7fee"}


def floors(level: Level, with_spawns: bool) -> Iterator[Patch]:
    for room in level.rooms:
        colour = _FLOORS[zlib.crc32(room.kind.encode()) % len(_FLOORS)]
        (west, south, _), (east, north, _) = room.min, room.max
        yield rectangle((west, south), (east, north), colour)
        if len(level.rooms) <= _MOST_TILED_ROOMS:
            tile = max(_TILE, (east - west) / 50, (north - south) / 50)
            for x in np.arange(west + tile, east, tile).tolist():
                yield rectangle((x - 0.02, south), (x + 0.02, north), "#d0ccc6")
            for y in np.arange(south + tile, north, tile).tolist():
                yield rectangle((west, y - 0.02), (east, y + 0.02), "#d0ccc6")
    for spawn in level.spawns if with_spawns else ():
        colour = next((_SPAWNS[tag] for tag in spawn.tags if tag in _SPAWNS), OTHER_BOX)
        yield stroke(arc(spawn.position[:2], 0.4, 0.4), 0.16, colour)


def furniture(scene: Scene) -> Iterator[Part]:
    """Low boxes, and the props that never move."""
    if scene.level is not None:
        moving = {figure.prop for figure in scene.figures}
        props = (prop for index, prop in enumerate(scene.level.props) if index not in moving)
        yield from (prop_part(prop, prop.center) for prop in props)
        yield from (_slice(box, *_ends(box)) for box in scene.level.boxes if not _is_tall(box))


def walls(level: Level, whole: bool) -> Iterator[Part]:
    for box in filter(_is_tall, level.boxes):
        bottom, top = _ends(box)
        if whole:
            yield _slice(box, bottom, top)
        elif bottom < _CUT:
            yield _slice(box, bottom, _CUT)
            if bottom <= 0:  # what can be crawled under keeps its own colour
                yield _slice(box, _CUT, _CUT + 0.05, _CUT_FACE)


def _ends(box: Box) -> tuple[float, float]:
    return box.center[2] - box.half_extents[2], box.center[2] + box.half_extents[2]


def _is_tall(box: Box) -> bool:
    return _ends(box)[1] > _TALL


def _slice(box: Box, bottom: float, top: float, colour: str | None = None) -> Part:
    (x, y, _), (half_x, half_y, _) = box.center, box.half_extents
    colour = colour or (_WALL if box.kind == "wall" else COLOURS.get(box.kind, OTHER_BOX))
    return Part("box", (x, y, (bottom + top) / 2), (2 * half_x, 2 * half_y, top - bottom), colour)
