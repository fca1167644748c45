"""The triangles of each shape of part, filling the cube from -0.5 to 0.5."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.viewer.motion import Array


class Mesh(NamedTuple):
    points: Array
    normals: Array
    triangles: NDArray[np.int64]


@functools.lru_cache(maxsize=64)
def unit_mesh(shape: str, thickness: float) -> Mesh:
    """`thickness` is a ring's tube as a share of its width."""
    if shape == "box":
        return _box()
    if shape == "cylinder":
        wall = [(0.5, -0.5, 1, 0), (0.5, 0.5, 1, 0)]
        return _lathe([*_cap(-1), *wall, *_cap(1)[::-1]], 8)
    if shape == "cone":
        return _lathe([*_cap(-1), (0.5, -0.5, 1, 0.5), (0, 0.5, 1, 0.5)], 10)
    if shape == "sphere":
        angles = np.linspace(-math.pi / 2, math.pi / 2, 8)
        return _lathe([(c / 2, s / 2, c, s) for c, s in _circle(angles)], 12)
    tube, angles = thickness / 2, np.linspace(-math.pi, math.pi, 9)
    outline = [(0.5 - tube + tube * c, s / 2, c, s * thickness) for c, s in _circle(angles)]
    return _lathe(outline, 36)


def grid_triangles(rows: int, columns: int) -> NDArray[np.int64]:
    """Those that join up points laid out row by row."""
    corner = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return (corner + np.array([0, 1, columns + 1, 0, columns + 1, columns])).reshape(-1, 3)


def _circle(angles: Array) -> list[tuple[float, float]]:
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


def _cap(side: int) -> list[tuple[float, ...]]:
    return [(0, side / 2, 0, side), (0.5, side / 2, 0, side)]


def _lathe(outline: Sequence[tuple[float, ...]], sides: int) -> Mesh:
    """Spin about z an outline whose points are a radius, a height, and a normal's two parts."""
    radius, height, outward, upward = np.array(outline).T[..., None]
    cos, sin = np.array(_circle(np.linspace(0, math.tau, sides + 1))).T

    def spun(out: Array, up: Array) -> Array:
        return np.stack(np.broadcast_arrays(out * cos, out * sin, up), axis=2).reshape(-1, 3)

    points, triangles = spun(radius, height), grid_triangles(len(outline), sides + 1)
    a, b, c = points[triangles.T]
    has_area = np.linalg.norm(np.cross(b - a, c - a), axis=1) > 1e-9
    return Mesh(points, spun(outward, upward), triangles[has_area])


def _box() -> Mesh:
    top = np.array([(-1, -1, 1), (1, -1, 1), (-1, 1, 1), (1, 1, 1)]) / 2
    faces = [
        np.roll(top * flip, axis, axis=1) for flip in ((1, 1, 1), (-1, 1, -1)) for axis in range(3)
    ]
    normals = np.repeat([face.sum(axis=0) for face in faces], 4, axis=0)
    triangles = grid_triangles(2, 2) + 4 * np.arange(6).reshape(-1, 1, 1)
    return Mesh(np.vstack(faces), normals, triangles.reshape(-1, 3))
