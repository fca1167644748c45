"""A level as plain data, in metres, with z up and the floor at z = 0."""

from dataclasses import dataclass
from typing import NamedTuple

FORMAT = 1  # of level files and template files

Point = tuple[float, float, float]


class Room(NamedTuple):
    kind: str
    min: Point
    max: Point


class Door(NamedTuple):
    rooms: tuple[int, int]
    center: Point


class Box(NamedTuple):
    """Fixed, solid and axis-aligned."""

    kind: str
    center: Point
    half_extents: Point


class Prop(NamedTuple):
    """A box that can be pushed and carried."""

    kind: str
    center: Point
    half_extents: Point
    mass: float


class Spawn(NamedTuple):
    position: Point  # of the feet
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Level:
    seed: int
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    boxes: tuple[Box, ...]
    props: tuple[Prop, ...]
    spawns: tuple[Spawn, ...]
