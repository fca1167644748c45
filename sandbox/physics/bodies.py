"""Bodies as rules see them: what they are made of, where they are, and how to push them."""

import bisect
import math
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from push_gp.jit import inline
from push_gp.vectors import Vec, load, store
from sandbox.clock import TICK_SECONDS

type Body = Any  # a record of BODY


class Form(IntEnum):
    NONE = 0  # this body and all after it are unused so far
    SPHERE = 1
    CAPSULE = 2  # stays upright
    BOX = 3  # stays axis-aligned, and sleeps while it is at rest
    FLOOR = 4  # the plane z = 0


class Shape(NamedTuple):
    """Two moving bodies collide if their `layers` have a bit in common."""

    form: Form
    half_extents: tuple[float, float, float]
    mass: float  # 0 for a body that is fixed
    drag: float = 0.0  # per second: left alone, its speed falls by exp(-drag * t)
    restitution: float = 0.0  # Bullet multiplies those of the two that meet
    friction: float = 0.0  # likewise
    layers: int = 1

    @property
    def retention(self) -> float:
        """The share of its velocity that it keeps through a tick."""
        return math.exp(-self.drag * TICK_SECONDS)

    def force_for(self, speed: float) -> float:
        """The steady force under which drag lets it reach that speed and no more."""
        return self.mass * speed * (1 - self.retention) / TICK_SECONDS


def sphere(radius: float, mass: float, **material: Any) -> Shape:
    return Shape(Form.SPHERE, (radius, radius, radius), mass, **material)


_SHAPE = [
    ("form", "i8"),
    ("half_extents", "f8", (3,)),
    *((name, "f8") for name in ("mass", "drag", "restitution", "friction")),
    ("layers", "i8"),
]

BODY = np.dtype(
    [
        ("position", "f8", (3,)),
        ("previous", "f8", (3,)),  # its position before the latest step
        ("velocity", "f8", (3,)),
        ("force", "f8", (3,)),  # in newtons, at its centre; it acts until it is changed
        ("placed", "?"),  # the rules set its position and velocity, and Bullet has yet to hear
        ("absent", "?"),  # the rules have taken it out of play for now
        ("parked", "?"),  # Bullet has heard of that
        ("shape", _SHAPE),
    ],
    align=True,
)


def in_use(bodies: NDArray[np.void]) -> NDArray[np.void]:
    """Those that have a form. The rest, which may be half a million, are not touched."""
    forms = bodies["shape"]["form"]
    return bodies[: bisect.bisect_left(forms, True, key=lambda form: form == Form.NONE)]


@inline
def position(body: Body) -> Vec:
    return load(body.position)


@inline
def previous(body: Body) -> Vec:
    return load(body.previous)


@inline
def velocity(body: Body) -> Vec:
    return load(body.velocity)


@inline
def half_extents(body: Body) -> Vec:
    return load(body.shape.half_extents)


@inline
def place(body: Body, at: Vec, moving: Vec) -> None:
    """Set a body's position and velocity."""
    store(body.position, at)
    store(body.velocity, moving)
    body.placed = True
