"""A scene on a screen, with a canvas over it, for a replay or a live match to be drawn in."""

import numpy as np
import panda3d.core as p3d

from sandbox.scene import Scene
from sandbox.viewer.cameras import Viewpoint
from sandbox.viewer.canvas import Canvas
from sandbox.viewer.cast import Cast
from sandbox.viewer.direction import Direction
from sandbox.viewer.meshes import rgba
from sandbox.viewer.motion import Instant, Motion
from sandbox.viewer.screen import Screen
from sandbox.viewer.stage import Stage

_CANVAS_HEIGHTS = (450.0, 720.0)  # its units are pixels within this range, and scale outside it
_LEAST_CANVAS_WIDTH = 560.0


class Theatre:
    def __init__(self, scene: Scene, screen: Screen) -> None:
        self._screen, self._stage = screen, Stage(scene, screen.in_software)
        self.canvas, self.cast = Canvas(), Cast(scene, self._stage.solids, self._stage.root)
        self._extent = float(np.linalg.norm(np.subtract(*scene.bounds)))
        self._camera = self._stage.root.attach_new_node(p3d.Camera("world", p3d.PerspectiveLens()))
        self._flat = self.canvas.root.attach_new_node(p3d.Camera("flat", p3d.OrthographicLens()))
        screen.output.set_clear_color(rgba(scene.palette.land))
        screen.world.set_camera(self._camera)
        screen.overlay.set_camera(self._flat)

    def arrange(self, motion: Motion, now: Instant, view: Viewpoint, direction: Direction) -> None:
        """Put everything in its place, and clear the canvas."""
        width, height = self._screen.size
        far = 2 * (view.eye[2] + self._extent) + 1500
        self._aim(view, width / height, far)
        self._stage.show(view.eye, far / 2, direction.whole_walls)
        self.cast.show(motion, now, view.eye, view.field, direction.trails)
        self._begin_overlay(width, height)

    def _aim(self, view: Viewpoint, aspect: float, far: float) -> None:
        self._camera.set_pos(*view.eye)
        self._camera.look_at(*view.target)
        lens, across = self._camera.node().get_lens(), np.tan(np.radians(view.field / 2)) * aspect
        lens.set_fov(2 * np.degrees(np.arctan(across)), view.field)
        lens.set_near_far(max(view.eye[2] / 12, 0.25), far)

    def _begin_overlay(self, width: int, height: int) -> None:
        tall = max(
            float(np.clip(self._screen.shown_size[1], *_CANVAS_HEIGHTS)),
            _LEAST_CANVAS_WIDTH * height / width,
        )
        wide = tall * width / height
        self.canvas.begin(wide, tall, height / tall)
        self._flat.reparent_to(self.canvas.root)
        self._flat.set_pos(wide / 2, -10, -tall / 2)
        self._flat.node().get_lens().set_film_size(wide, tall)
