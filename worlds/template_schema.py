"""The keys of a template file, in metres, and what each may hold."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, model_validator

from worlds import limits
from worlds.grid import CELL, HALF_WALL, METRE, WALL_HEIGHT
from worlds.reading import Count, Name, Number

HIGHEST_LEDGE = 2500  # from anything higher, a jump and a climb would reach the top of a wall

Length = Annotated[Number, Field(ge=0, le=limits.MAX_ROOM_METRES)]
RoomSide = Annotated[Length, Field(gt=0, multiple_of=CELL // METRE)]
PropSide = Annotated[Number, Field(ge=0.6, le=1)]


def millimetres(metres: float) -> int:
    return round(metres * METRE)


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")


class BoxEntry(Entry):
    kind: Name
    min: tuple[Length, Length, Length]
    max: tuple[Length, Length, Length]

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        low, high = list(map(millimetres, self.min)), list(map(millimetres, self.max))
        size = [end - start for start, end in zip(low, high, strict=True)]
        if min(size) <= 0:
            raise ValueError("min must be less than max, in x, y and z")
        if high[2] > HIGHEST_LEDGE and high[2] != WALL_HEIGHT:
            raise ValueError("its top must be at most 2.5 m, or just 6 m, so that none climb out")
        if self.kind == "wall" and (size[2] != WALL_HEIGHT or min(size) < 2 * HALF_WALL):
            raise ValueError("a wall must be at least 0.4 m thick, and run from z = 0 to 6")
        return self


class SpotEntry(Entry):
    at: tuple[Length, Length]
    tags: list[Name] = []


class ExitsEntry(Entry):
    east: list[Length] = []
    north: list[Length] = []
    west: list[Length] = []
    south: list[Length] = []


class RoomEntry(Entry):
    size: tuple[RoomSide, RoomSide]
    weight: Annotated[Number, Field(ge=0, le=1_000_000)] = 1
    tags: list[Name] = []
    open: StrictBool = False
    exits: ExitsEntry | None = None
    boxes: list[BoxEntry] = Field([], max_length=limits.MAX_ROOM_BOXES)
    props: list[SpotEntry] = Field([], max_length=limits.MAX_ROOM_PROPS)
    spawns: list[SpotEntry] = Field([], max_length=limits.MAX_SIDE_SPAWNS)


class RuleEntry(Entry):
    where: list[Name] = []
    avoid: list[Name] = []
    per_room: Annotated[Number, Field(ge=0, le=limits.MAX_SIDE_SPAWNS)] = 0
    at_least: Count = 0
    at_most: Count = limits.MAX_PROPS

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.at_least > self.at_most:
            raise ValueError(f"at_least is {self.at_least}, more than at_most, {self.at_most}")
        return self


class PropEntry(RuleEntry):
    size: tuple[PropSide, PropSide, PropSide]
    mass: Annotated[Number, Field(ge=40, le=limits.MAX_KILOGRAMS)]
    per_room: Annotated[Number, Field(ge=0, le=limits.MAX_ROOM_PROPS)] = 0.5


class SpawnEntry(RuleEntry):
    at_most: Annotated[Count, Field(le=limits.MAX_SIDE_SPAWNS)]


class TemplateFile(Entry):
    built_in_rooms: StrictBool = True
    rooms: dict[Name, RoomEntry] = Field(max_length=limits.MAX_TEMPLATES)
    props: dict[Name, PropEntry] = Field(max_length=limits.MAX_TEMPLATES)
    spawns: dict[Literal["seeker", "runner"], SpawnEntry]
