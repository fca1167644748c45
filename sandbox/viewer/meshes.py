"""Parts and patches as Panda3D geometry."""

import collections
import functools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import panda3d.core as p3d
from numpy.typing import NDArray

from sandbox.scene import SEAT, Part, Patch
from sandbox.viewer.motion import Array, rotations
from sandbox.viewer.shapes import unit_mesh

type Colour = tuple[float, float, float, float]

_VERTEX = np.dtype([("point", "f4", (3,)), ("normal", "f4", (3,)), ("colour", "u1", (4,))])


@functools.lru_cache(maxsize=1024)
def rgba(colour: str, opacity: float = 1.0) -> Colour:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255, opacity


def mesh(points: Any, colours: Any, triangles: NDArray[np.int64], normals: Any = 0.0) -> Any:
    """A node of triangles, with a colour for each point or one for all."""
    vertices = np.zeros(len(points), _VERTEX)
    vertices["point"], vertices["normal"] = points, normals
    vertices["colour"] = np.clip(colours, 0, 1) * 255
    data = p3d.GeomVertexData("mesh", p3d.GeomVertexFormat.get_v3n3c4(), p3d.Geom.UH_static)
    data.modify_array_handle(0).copy_data_from(vertices.view(np.uint8))
    primitive = p3d.GeomTriangles(p3d.Geom.UH_static)
    primitive.set_index_type(p3d.Geom.NT_uint32)
    primitive.modify_vertices().modify_handle().copy_data_from(triangles.astype(np.uint32).ravel())
    geom, node = p3d.Geom(data), p3d.GeomNode("mesh")
    geom.add_primitive(primitive)
    node.add_geom(geom)
    node.set_attrib(p3d.ColorAttrib.make_vertex())
    return p3d.NodePath(node)


def solid(parts: Iterable[Part], seat_colour: str = "#ffffff") -> Any:
    """One node for them all, in a draw call or two."""
    root = p3d.NodePath("solid")
    alike = collections.defaultdict[bool, dict[tuple[str, float], list[Part]]](dict)
    for part in parts:
        thickness = part.size[2] / part.size[0] if part.shape == "ring" else 0.0
        alike[part.glows].setdefault((part.shape, thickness), []).append(part)
    for glows, groups in alike.items():
        node = _joined([_placed(group, *shape, seat_colour) for shape, group in groups.items()])
        node.reparent_to(root)
        if glows:
            node.set_light_off()
    return root


def painted(patches: Sequence[Patch]) -> Any:
    """Their triangles are drawn in order, so that later patches cover earlier ones."""
    counts = [len(patch.strip) for patch in patches]
    points = np.zeros((sum(counts), 3))
    points[:, :2] = [corner for patch in patches for corner in patch.strip]
    colours = np.repeat([rgba(patch.colour) for patch in patches], counts, axis=0)
    owner = np.repeat(np.arange(len(patches)), counts)
    node = mesh(points, colours, np.flatnonzero(owner[:-2] == owner[2:])[:, None] + np.arange(3))
    node.set_two_sided(True)
    return node


def _placed(
    parts: Sequence[Part], shape: str, thickness: float, seat_colour: str
) -> tuple[Array, Array, NDArray[np.int64], Array]:
    unit = unit_mesh(shape, thickness)
    at, size, turn = np.array([(p.at, p.size, p.turn) for p in parts]).swapaxes(0, 1)[:, :, None]
    turning = rotations(np.radians(turn[:, 0]))
    points, normals = (unit.points * size) @ turning + at, (unit.normals / size) @ turning
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    colours = np.array([rgba(seat_colour if p.colour == SEAT else p.colour) for p in parts])
    colours = np.repeat(colours[:, None], len(unit.points), axis=1)
    if shape == "box":  # darker toward the foot, where less of the sky reaches
        colours[..., :3] *= 0.91 + 0.18 * unit.points[:, 2:]
    triangles = unit.triangles + len(unit.points) * np.arange(len(parts)).reshape(-1, 1, 1)
    flat = points.reshape(-1, 3), colours.reshape(-1, 4), triangles.reshape(-1, 3)
    return *flat, normals.reshape(-1, 3)


def _joined(pieces: Sequence[tuple[Array, Array, NDArray[np.int64], Array]]) -> Any:
    points, colours, triangles, normals = zip(*pieces, strict=True)
    starts = np.cumsum([0, *map(len, points)])
    joined = np.vstack([each + start for each, start in zip(triangles, starts, strict=False)])
    return mesh(np.vstack(points), np.vstack(colours), joined, np.vstack(normals))
