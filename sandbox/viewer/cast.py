"""The figures on the stage: each in its pose, its limbs swinging, with a trail behind it."""

import collections
from collections.abc import Sequence
from typing import Any

import numpy as np
import panda3d.core as p3d

from sandbox.scene import ORIGIN, SEAT, Figure, Part, Point, Scene
from sandbox.viewer.meshes import mesh, rgba, solid
from sandbox.viewer.motion import Array, Instant, Motion, rotations
from sandbox.viewer.shapes import grid_triangles

_TRAIL_SECONDS = 0.8
_TRAIL_WIDTH = 0.0035  # of its distance from the camera
_NEUTRAL = "#d8dde6"


class _Posed:
    """A figure in one of its poses."""

    def __init__(self, parts: Sequence[Part], colour: str) -> None:
        self.node, self._limbs = p3d.NodePath("pose"), []
        joints = collections.defaultdict[tuple[Point, Point], list[Part]](list)
        for part in parts:
            joints[(part.hinge, part.swing) if any(part.swing) else (ORIGIN, ORIGIN)].append(part)
        for (hinge, (x, y, z)), members in joints.items():
            joint, body = self.node.attach_new_node("joint"), solid(members, colour)
            joint.set_pos(*hinge)
            body.wrt_reparent_to(joint)
            if x or y or z:
                self._limbs.append((joint, p3d.Vec3(z, x, y)))  # Panda's order of turns

    def swing(self, share: float) -> None:
        for joint, reach in self._limbs:
            joint.set_hpr(reach * share)


class Cast:
    def __init__(self, scene: Scene, solids: Any, root: Any) -> None:
        self._root, self._trails = root, p3d.NodePath("trails")
        self.models = [scene.models[figure.model] for figure in scene.figures]
        self.colours = [seat_colour(scene, figure) for figure in scene.figures]
        self._nodes = [solids.attach_new_node("figure") for _ in scene.figures]
        self._poses: list[dict[int, _Posed]] = [{} for _ in scene.figures]
        self._swells_beyond = np.array([model.swells_beyond for model in self.models])
        self._tops = np.array([model.top for model in self.models])
        self.heights = self._tops  # as last drawn
        paints = {n: model.trail for n, model in enumerate(self.models) if model.trail}
        self._trailing = np.array(list(paints), dtype=int)
        self._trail_colours = np.array(
            [rgba(self.colours[n] if paint == SEAT else paint) for n, paint in paints.items()]
        )

    def show(self, motion: Motion, now: Instant, eye: Array, field: float, trails: bool) -> None:
        distance = np.linalg.norm(now.position - eye, axis=1) * field / 36  # as far as it looks
        sizes = np.maximum(distance / self._swells_beyond, 1.0)
        self.heights = self._tops * sizes
        matrices = np.zeros((len(self._nodes), 4, 4))
        matrices[:, :3, :3] = rotations(now.turn) * sizes[:, None, None]
        matrices[:, 3, :3], matrices[:, 3, 3] = now.position, 1.0
        rows = zip(matrices.reshape(-1, 16).tolist(), now.pose.tolist(), now.shown, strict=True)
        for figure, (matrix, pose, shown) in enumerate(rows):
            node, posed = self._nodes[figure], self._posed(figure, pose)
            if not (shown and posed.node.has_parent()):
                node.node().remove_all_children()
            if shown:
                posed.node.reparent_to(node)
                posed.swing(now.swing[figure])
                node.set_mat(p3d.Mat4(*matrix))
        self._trails.detach_node()
        if trails and len(self._trailing):
            self._trails = self._ribbons(motion, now, eye, distance)
            self._trails.reparent_to(self._root)

    def heads(self, now: Instant) -> Array:
        return now.position + self.heights[:, None] * (0, 0, 1)

    def _posed(self, figure: int, pose: int) -> _Posed:
        if pose not in self._poses[figure]:
            parts = list(self.models[figure].poses.values())[pose]
            self._poses[figure][pose] = _Posed(parts, self.colours[figure])
        return self._poses[figure][pose]

    def _ribbons(self, motion: Motion, now: Instant, eye: Array, distance: Array) -> Any:
        """Each faces the camera, and narrows and fades to its end."""
        ticks = max(round(_TRAIL_SECONDS * motion.rate), 2)
        paths = motion.paths(now, ticks).swapaxes(0, 1)[self._trailing]
        paths[..., 2] = np.maximum(paths[..., 2], 0.1)
        across = np.cross(np.gradient(paths, axis=1), paths - eye)
        across /= np.maximum(np.linalg.norm(across, axis=2, keepdims=True), 1e-9)
        fade = np.linspace(1, 0, ticks + 1) * now.shown[self._trailing, None]
        across *= (fade * (0.04 + _TRAIL_WIDTH * distance[self._trailing, None]))[..., None]
        points = np.stack([paths - across, paths + across], axis=2)
        colours = np.broadcast_to(self._trail_colours[:, None, None], (*points.shape[:3], 4)).copy()
        colours[..., 3] = 0.6 * fade[..., None]
        starts = 2 * (ticks + 1) * np.arange(len(paths)).reshape(-1, 1, 1)
        triangles = grid_triangles(ticks + 1, 2) + starts
        node = mesh(points.reshape(-1, 3), colours.reshape(-1, 4), triangles)
        node.set_two_sided(True)
        node.set_depth_write(False)
        node.set_transparency(p3d.TransparencyAttrib.M_alpha)
        return node


def seat_colour(scene: Scene, figure: Figure) -> str:
    return _NEUTRAL if figure.seat is None else scene.kits[figure.seat].colour
