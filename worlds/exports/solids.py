"""A level or the pitch as coloured boxes, floor included, for the 3D formats."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from worlds.level import Box, Level, Point, Room
from worlds.pitch import Pitch

COLOURS = {
    "floor": "#f3efe6",
    "wall": "#2f3a4a",
    "pillar": "#66748a",
    "ledge": "#a5c49a",
    "crawlspace": "#b9a3d6",
    "crate": "#d9a441",
    "grass": "#8fbf7f",
    "line": "#ffffff",
    "post": "#66748a",
    "hoop": "#d9a441",
}
OTHER_BOX, OTHER_PROP = "#8fb4bd", "#b9793a"

_HALF_FLOOR = 0.25  # thickness, m
_HALF_TUBE = 0.1  # of a hoop, its post and the boundary line, m
_HOOP_PIECES, _LINE_PIECES = 24, 96


class Solid(NamedTuple):
    kind: str
    colour: str
    center: Point
    half_extents: Point
    turn: Point = (0.0, 0.0, 0.0)  # roll, pitch and yaw, in radians


def solids(world: Level | Pitch) -> list[Solid]:
    if isinstance(world, Pitch):
        level = pitch_level(world)
        return [_floor("grass", level), *_contents(level), *_hoops(world), *_boundary(world)]
    return [_floor("floor", world), *_contents(world)]


def pitch_level(pitch: Pitch) -> Level:
    """As much of the pitch as a level can hold: the bounds of its bubble, and the hoops' posts."""
    x, y, z = pitch.bubble
    half = (pitch.hoop_height - pitch.hoop_radius) / 2
    posts = tuple(
        Box("post", (hoop[0], hoop[1], half), (_HALF_TUBE, _HALF_TUBE, half))
        for end in pitch.hoops
        for hoop in end
    )
    return Level(0, (Room("pitch", (-x, -y, 0.0), (x, y, z)),), (), posts, (), ())


def bounds(level: Level) -> tuple[float, float, float, float]:
    """West, south, east and north of all the rooms and boxes."""
    xs, ys = (
        [corner[axis] for room in level.rooms for corner in (room.min, room.max)]
        + [b.center[axis] + sign * b.half_extents[axis] for b in level.boxes for sign in (-1, 1)]
        for axis in (0, 1)
    )
    return min(xs), min(ys), max(xs), max(ys)


def rgb(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _floor(kind: str, level: Level) -> Solid:
    west, south, east, north = bounds(level)
    center = ((west + east) / 2, (south + north) / 2, -_HALF_FLOOR)
    return Solid(kind, COLOURS[kind], center, ((east - west) / 2, (north - south) / 2, _HALF_FLOOR))


def _contents(level: Level) -> Iterator[Solid]:
    for box in level.boxes:
        yield Solid(box.kind, COLOURS.get(box.kind, OTHER_BOX), box.center, box.half_extents)
    for prop in level.props:
        yield Solid(prop.kind, COLOURS.get(prop.kind, OTHER_PROP), prop.center, prop.half_extents)


def _hoops(pitch: Pitch) -> Iterator[Solid]:
    radius = pitch.hoop_radius + _HALF_TUBE  # the opening keeps its full size
    for x, y, z in (hoop for end in pitch.hoops for hoop in end):
        for across, up, half, angle in _ring(radius, radius, _HOOP_PIECES):
            center, size = (x, y + across, z + up), (_HALF_TUBE, half, _HALF_TUBE)
            yield Solid("hoop", COLOURS["hoop"], center, size, (angle, 0.0, 0.0))


def _boundary(pitch: Pitch) -> Iterator[Solid]:
    for x, y, half, angle in _ring(pitch.length / 2, pitch.width / 2, _LINE_PIECES):
        size = (half, 2 * _HALF_TUBE, 0.005)
        yield Solid("line", COLOURS["line"], (x, y, 0.0), size, (0.0, 0.0, angle))


def _ring(a: float, b: float, pieces: int) -> Iterator[tuple[float, float, float, float]]:
    """Chords around an ellipse with those semi-axes: each one's middle, half length and angle."""
    angles = [math.tau * step / pieces for step in range(pieces + 1)]
    for (u0, v0), (u1, v1) in pairwise((a * math.cos(t), b * math.sin(t)) for t in angles):
        du, dv = u1 - u0, v1 - v0
        yield (u0 + u1) / 2, (v0 + v1) / 2, math.hypot(du, dv) / 2, math.atan2(dv, du)
