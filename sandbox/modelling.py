"""Shorthands for building a scene's parts and patches."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sandbox.scene import Model, Palette, Part, Patch, Point, Scene, Shape
from worlds.exports.solids import COLOURS, OTHER_PROP, bounds
from worlds.level import Level, Prop

type Corner = tuple[float, float]

_INDOORS = Palette(land="#b4c2c9", shadow="#9aa2b1")


def ball(at: Point, diameter: float, colour: str, **rest: Any) -> Part:
    return Part("sphere", at, (diameter, diameter, diameter), colour, **rest)


def rod(
    start: Point, end: Point, width: float, colour: str, shape: Shape = "cylinder", **rest: Any
) -> Part:
    """A part whose axis runs from one point to another."""
    x, y, z = (b - a for a, b in zip(start, end, strict=True))
    turn = (0.0, math.degrees(math.atan2(math.hypot(x, y), z)), math.degrees(math.atan2(y, x)))
    middle = (start[0] + x / 2, start[1] + y / 2, start[2] + z / 2)
    return Part(shape, middle, (width, width, math.hypot(x, y, z)), colour, turn, **rest)


def scaled(parts: Sequence[Part], factor: float) -> tuple[Part, ...]:
    def times(point: Point) -> Point:
        return point[0] * factor, point[1] * factor, point[2] * factor

    return tuple(
        replace(p, at=times(p.at), size=times(p.size), hinge=times(p.hinge)) for p in parts
    )


def rectangle(low: Corner, high: Corner, colour: str) -> Patch:
    return Patch(colour, (low, (high[0], low[1]), (low[0], high[1]), high))


def ellipse(a: float, b: float, colour: str, start: float = -1.0, stop: float = 1.0) -> Patch:
    """One with those semi-axes about the origin, or its slice between two shares of `a`."""
    angles = np.linspace(math.acos(start), math.acos(stop), 3 + round(24 * (stop - start)))
    corners = [(a * math.cos(t), side * b * math.sin(t)) for t in angles for side in (-1, 1)]
    return _patch(colour, np.array(corners))


def stroke(line: Sequence[Corner], width: float, colour: str) -> Patch:
    points = np.array(line, dtype=float)
    along = np.gradient(points, axis=0)
    across = along[:, ::-1] * (-1, 1) * width / 2 / np.hypot(*along.T)[:, None]
    return _patch(colour, np.hstack([points - across, points + across]).reshape(-1, 2))


def arc(centre: Corner, a: float, b: float, start: float = 0, stop: float = 360) -> list[Corner]:
    """Points on an ellipse, between two angles."""
    angles = np.radians(np.linspace(start, stop, 2 + round(abs(stop - start) / 4)))
    return [(centre[0] + a * math.cos(t), centre[1] + b * math.sin(t)) for t in angles]


def prop_part(prop: Prop, at: Point) -> Part:
    x, y, z = prop.half_extents
    return Part("box", at, (2 * x, 2 * y, 2 * z), COLOURS.get(prop.kind, OTHER_PROP))


def prop_model(prop: Prop) -> Model:
    return Model({"default": (prop_part(prop, (0, 0, 0)),)}, "slides", top=prop.half_extents[2])


def level_scene(level: Level) -> Scene:
    """A level with nobody in it."""
    west, south, east, north = bounds(level)
    top = max(room.max[2] for room in level.rooms)
    corners = (west, south, 0.0), (east, north, top)
    return Scene(corners, level=level, palette=_INDOORS, span=22.0, elevation=52.0)


def _patch(colour: str, corners: Any) -> Patch:
    return Patch(colour, tuple(map(tuple, corners.round(3).tolist())))
