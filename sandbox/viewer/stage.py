"""What does not move: sky, ground, light and scenery, and the shadow of whatever stands there."""

import collections
import functools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import panda3d.core as p3d

from sandbox.scene import Palette, Part, Scene
from sandbox.viewer import interior
from sandbox.viewer.meshes import mesh, painted, rgba, solid
from sandbox.viewer.motion import Array
from sandbox.viewer.shapes import grid_triangles

_SUNLIGHT = (0.55, 0.35, -1.0)  # the way it shines
_FLATNESS = 0.02  # of a shadow: any flatter, and rounding makes Panda cull some that are in view
_BLOCK = 96.0  # m: scenery is grouped in squares, so that those out of view cost nothing


class Stage:
    def __init__(self, scene: Scene, in_software: bool) -> None:
        self.root, self._level = p3d.NodePath("stage"), scene.level
        self.root.set_attrib(p3d.RescaleNormalAttrib.make_default())
        self.root.set_antialias(p3d.AntialiasAttrib.M_multisample)
        self._sky = self._flat(_sky(scene.palette), layer=0)
        floors = interior.floors(scene.level, not scene.figures) if scene.level else ()
        if patches := [*floors, *scene.ground]:
            self._flat(painted(patches), layer=1)

        lit = self.root.attach_new_node("lit")
        _light(lit)
        if in_software:  # which would otherwise apply a vertex's colour twice
            white = p3d.Material()
            white.ambient = white.diffuse = (1, 1, 1, 1)
            lit.set_material(white)
        self.solids = lit.attach_new_node("solids")
        tiny = scene.span / 50  # such as one of a crowd: its shadow is not worth drawing
        large = [part for part in scene.scenery if max(part.size) > tiny]
        _grouped([*large, *interior.furniture(scene)]).reparent_to(self.solids)
        _grouped(part for part in scene.scenery if max(part.size) <= tiny).reparent_to(lit)
        self._walls = self.solids.attach_new_node("walls")
        self._walls_of = functools.cache(self._build_walls)

        # A shadow is its solid again, pressed flat along the sunlight and painted one colour.
        shadows = self._flat(p3d.NodePath("shadows"), layer=2)
        shadows.set_color(rgba(scene.palette.shadow), 1)
        shadows.set_mat(p3d.Mat4(1, 0, 0, 0, 0, 1, 0, 0, *_SUNLIGHT[:2], _FLATNESS, 0, 0, 0, 0, 1))
        self.solids.instance_to(shadows)

    def show(self, eye: Array, sky_radius: float, whole_walls: bool) -> None:
        self._sky.set_pos(*eye)
        self._sky.set_scale(sky_radius)
        if not (walls := self._walls_of(whole_walls)).has_parent():
            self._walls.node().remove_all_children()
            walls.reparent_to(self._walls)

    def _build_walls(self, whole: bool) -> Any:
        return _grouped(interior.walls(self._level, whole) if self._level else ())

    def _flat(self, node: Any, layer: int) -> Any:
        """Painted behind everything, layer on layer, so that none flickers through another."""
        node.reparent_to(self.root)
        node.set_bin("background", layer)
        node.set_depth_test(False)
        node.set_depth_write(False)
        return node


def _grouped(parts: Iterable[Part]) -> Any:
    root, blocks = p3d.NodePath("scenery"), collections.defaultdict(list)
    for part in parts:
        blocks[part.at[0] // _BLOCK, part.at[1] // _BLOCK].append(part)
    for block in blocks.values():
        solid(block).reparent_to(root)
    return root


def _light(node: Any) -> None:
    ambient = p3d.AmbientLight("ambient")
    ambient.set_color((0.50, 0.51, 0.56, 1))
    node.set_light(node.attach_new_node(ambient))
    sun, sky = (_SUNLIGHT, (0.58, 0.54, 0.46, 1)), ((-0.5, 0.8, -0.25), (0.2, 0.22, 0.26, 1))
    for direction, colour in (sun, sky):
        light = p3d.DirectionalLight("light")
        light.set_direction(p3d.Vec3(*direction).normalized())
        light.set_color(colour)
        node.set_light(node.attach_new_node(light))


def _sky(palette: Palette) -> Any:
    """A dome around the camera, down to where the haze ends. The land is the bare screen."""
    zenith, horizon, land = np.array([*map(rgba, (palette.zenith, palette.horizon, palette.land))])
    bands = {  # by degrees above the horizon
        -9: land,
        -3: 0.7 * land + 0.3 * horizon,
        0: horizon,
        8: 0.6 * horizon + 0.4 * zenith,
        30: zenith,
        90: zenith,
    }
    up, around = np.radians(list(bands))[:, None], np.linspace(0, math.tau, 25)
    axes = np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)
    points = np.stack(np.broadcast_arrays(*axes), axis=2).reshape(-1, 3)
    colours = np.repeat(list(bands.values()), len(around), axis=0)
    return mesh(points, colours, grid_triangles(len(bands), len(around))[:, ::-1])
