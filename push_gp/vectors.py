"""A vector of three floats, with the same arithmetic in Python and in compiled code."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from numba.extending import overload

from push_gp.jit import OPTIONS, inline


class Vec(NamedTuple):
    x: float
    y: float
    z: float

    def __add__(self, other: Any) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Any) -> Vec:
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, other: Any) -> Vec:
        return Vec(self.x * other, self.y * other, self.z * other)

    def __truediv__(self, other: Any) -> Vec:
        return Vec(self.x / other, self.y / other, self.z / other)


ZERO = Vec(0.0, 0.0, 0.0)


def _compile_operator(operation: Callable[..., Any], method: Callable[..., Vec]) -> None:
    @overload(operation, jit_options={**OPTIONS, "forceinline": True}, strict=False)
    def choose(self: Any, other: Any) -> Any:
        return method if getattr(self, "instance_class", None) is Vec else None


_compile_operator(operator.add, Vec.__add__)
_compile_operator(operator.iadd, Vec.__add__)
_compile_operator(operator.isub, Vec.__sub__)
_compile_operator(operator.sub, Vec.__sub__)
_compile_operator(operator.mul, Vec.__mul__)
_compile_operator(operator.truediv, Vec.__truediv__)


@inline
def load(array: Any, at: int = 0) -> Vec:
    return Vec(array[at], array[at + 1], array[at + 2])


@inline
def store(array: Any, v: Vec, at: int = 0) -> None:
    array[at], array[at + 1], array[at + 2] = v


@inline
def dot(a: Vec, b: Vec) -> float:
    return a.x * b.x + a.y * b.y + a.z * b.z


@inline
def cross(a: Vec, b: Vec) -> Vec:
    return Vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)


@inline
def length(v: Vec) -> float:
    return math.sqrt(dot(v, v))


@inline
def unit(v: Vec) -> Vec:
    """The direction of `v`, or zero if it has none."""
    size = length(v)
    return v / size if size > 0.0 else ZERO


@inline
def at_most(v: Vec, limit: float) -> Vec:
    """`v`, shortened to `limit` if it is longer."""
    size = length(v)
    return v * (limit / size) if size > limit else v
