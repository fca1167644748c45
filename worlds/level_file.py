"""Reading a level, which a person or another program may have written."""

import json
import os
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from worlds import limits
from worlds.errors import WorldError
from worlds.level import Box, Door, Level, Prop, Room, Spawn
from worlds.reading import Count, Name, Number, read_document, validated, without_format

Coordinate = Annotated[Number, Field(ge=-limits.MAX_METRES, le=limits.MAX_METRES)]
Extent = Annotated[Number, Field(ge=0.001, le=limits.MAX_METRES)]
Position = tuple[Coordinate, Coordinate, Coordinate]


class _Room(BaseModel):
    kind: Name
    min: Position
    max: Position

    @model_validator(mode="after")
    def _has_a_floor(self) -> Self:
        if self.min[0] >= self.max[0] or self.min[1] >= self.max[1] or self.min[2] > self.max[2]:
            raise ValueError("min must be less than max")
        return self


class _Door(BaseModel):
    rooms: tuple[Count, Count]
    center: Position


class _Box(BaseModel):
    kind: Name
    center: Position
    half_extents: tuple[Extent, Extent, Extent]

    @model_validator(mode="after")
    def _is_in_range(self) -> Self:
        for middle, half in zip(self.center, self.half_extents, strict=True):
            if abs(middle) + half > limits.MAX_METRES:
                raise ValueError(f"reaches more than {limits.MAX_METRES:,} m from the origin")
        return self


class _Prop(_Box):
    mass: Annotated[Number, Field(ge=0.001, le=limits.MAX_KILOGRAMS)]


class _Spawn(BaseModel):
    position: Position
    tags: tuple[Name, ...]


class _Level(BaseModel):
    """Keys that are not known are left for the programs that wrote them."""

    seed: Annotated[Count, Field(le=limits.MAX_SEED)]
    rooms: list[_Room] = Field(min_length=1, max_length=limits.MAX_ROOMS, fail_fast=True)
    doors: list[_Door] = Field(max_length=limits.MAX_DOORS, fail_fast=True)
    boxes: list[_Box] = Field(max_length=limits.MAX_BOXES, fail_fast=True)
    props: list[_Prop] = Field(max_length=limits.MAX_PROPS, fail_fast=True)
    spawns: list[_Spawn] = Field(max_length=limits.MAX_SPAWNS, fail_fast=True)


def read_level(path: str | os.PathLike[str]) -> Level:
    file = Path(path)
    return parse_level(read_document(file, json.loads, "JSON", limits.MAX_LEVEL_BYTES), file)


def parse_level(document: object, path: Path) -> Level:
    """The level in parsed JSON, which came from that file."""
    found = validated(_Level, without_format(document, path), path)
    for index, door in enumerate(found.doors):
        if max(door.rooms) >= len(found.rooms) or door.rooms[0] == door.rooms[1]:
            raise WorldError(
                f"{path}: doors[{index}].rooms: must be two of the rooms "
                f"0 to {len(found.rooms) - 1}, not {list(door.rooms)}"
            )
    return Level(
        found.seed,
        tuple(Room(room.kind, room.min, room.max) for room in found.rooms),
        tuple(Door(door.rooms, door.center) for door in found.doors),
        tuple(Box(box.kind, box.center, box.half_extents) for box in found.boxes),
        tuple(Prop(prop.kind, prop.center, prop.half_extents, prop.mass) for prop in found.props),
        tuple(Spawn(spawn.position, spawn.tags) for spawn in found.spawns),
    )
