"""How a match looks, as plain data: all that the viewer knows of a game, and a replay stores.

Lengths are in metres and angles in degrees. A model faces +x, with z up.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from worlds.level import Level

SEAT = "seat"  # in place of a colour: that of the figure's seat

Number = Annotated[float, Field(ge=-1e6, le=1e6)]
Length = Annotated[float, Field(gt=0, le=1e6)]
Index = Annotated[int, Field(ge=0)]
Point = tuple[Number, Number, Number]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
Paint = Annotated[str, Field(pattern=f"^(#[0-9a-fA-F]{{6}}|{SEAT})$")]
Shape = Literal["box", "sphere", "cylinder", "cone", "ring"]

ORIGIN = (0.0, 0.0, 0.0)

# Where a figure is on one tick.
POSE = np.dtype(
    [
        ("position", "f8", (3,)),
        ("heading", "f8"),  # radians from +x. One that flies turns to its course once it moves.
        ("pose", "i4"),  # which of its model's
        ("shown", "?"),
        ("spotlight", "?"),  # the broadcast camera frames those that have it
    ]
)


@dataclass(frozen=True)
class Part:
    """A solid that fills a box of `size`. Round ones have their axis, and a cone its tip, on +z."""

    shape: Shape
    at: Point
    size: tuple[Length, Length, Length]
    colour: Paint
    turn: Point = ORIGIN  # about x, then y, then z
    glows: bool = False
    hinge: Point = ORIGIN
    swing: Point = ORIGIN  # how far it turns about the hinge, as a leg in a stride or a wing


@dataclass(frozen=True)
class Patch:
    """Paint on the ground: a strip of triangles, each from three corners in a row."""

    colour: Colour
    strip: Annotated[tuple[tuple[Number, Number], ...], Field(min_length=3)]


@dataclass(frozen=True)
class Model:
    poses: Annotated[dict[str, tuple[Part, ...]], Field(min_length=1)]
    motion: Literal["flies", "walks", "slides"]
    top: Length  # above its origin, where its badge goes
    swells_beyond: Length = 1e6  # from the camera; further off, it looks no smaller
    trail: Paint | None = None
    beacon: Colour | None = None  # rings it on the screen, and points to it from the edge
    badge: str = ""


@dataclass(frozen=True)
class Figure:
    """Something that moves. The agents come first, in their order."""

    name: str
    model: str
    seat: Index | None = None
    role: str = ""
    prop: Index | None = None  # which of the level's it is; the others stay where they are


@dataclass(frozen=True)
class Kit:
    """What a seat wears, and is called."""

    name: str
    colour: Colour


@dataclass(frozen=True)
class Caption:
    """An event's line in the feed. `{agent}`, `{other}` and `{seat}` stand for their names."""

    text: str
    headline: str = ""  # of a highlight, which is marked on the timeline and where it happened
    figure: Index | None = None  # that it happened to, if not to its agent


@dataclass(frozen=True)
class Palette:
    zenith: Colour = "#3f7fd0"
    horizon: Colour = "#d5e6f2"
    land: Colour = "#5f9a52"
    shadow: Colour = "#3c6b3f"


@dataclass(frozen=True)
class Scene:
    bounds: tuple[Point, Point]  # the low and high corners of play
    kits: tuple[Kit, ...] = ()
    figures: tuple[Figure, ...] = ()
    models: dict[str, Model] = field(default_factory=dict)
    captions: dict[str, Caption] = field(default_factory=dict)  # by event; others are not listed
    ground: tuple[Patch, ...] = ()  # painted in order
    scenery: tuple[Part, ...] = ()
    level: Level | None = None
    palette: Palette = Palette()
    span: Length = 20.0  # the least width that the broadcast camera takes in
    elevation: Annotated[float, Field(ge=0, le=89)] = 45.0  # from which it looks down
