"""A replay on a screen: one frame for any direction."""

from collections.abc import Mapping

import numpy as np

from sandbox.replay import Replay
from sandbox.viewer import markers, panels
from sandbox.viewer.cameras import Cameras, Viewpoint
from sandbox.viewer.direction import Direction
from sandbox.viewer.motion import Instant, Motion
from sandbox.viewer.screen import Screen
from sandbox.viewer.story import Story, recent
from sandbox.viewer.theatre import Theatre

_PICKING_RADIUS = 40.0  # in the canvas's units


class View:
    def __init__(
        self, replay: Replay, screen: Screen, keys: Mapping[str, str] | None = None
    ) -> None:
        """`keys` are those of a window, for its help."""
        self.replay, self.story, self._motion = replay, Story(replay), Motion(replay)
        self._screen, self._keys, self._theatre = screen, keys, Theatre(replay.scene, screen)
        self.canvas, self.cameras = self._theatre.canvas, Cameras(replay, self._motion, self.story)

    def draw(self, direction: Direction) -> None:
        width, height = self._screen.size
        self._now = now = self._motion.at(direction.seconds)
        self._view = view = self.cameras.viewpoint(direction, now, width / height)
        self._theatre.arrange(self._motion, now, view, direction)
        if direction.overlay:
            self._draw_overlay(direction, now, view)
        if direction.help and self._keys:
            panels.key_help(self.canvas, self._keys)
            self.canvas.layer()
        self._screen.render()

    def figure_at(self, x: float, y: float) -> int | None:
        """The one nearest to that place on the canvas in the latest frame, if any is near."""
        places, _ = markers.project(self._now.position, self._view, self.canvas)
        gaps = np.where(self._now.shown, np.linalg.norm(places - (x, y), axis=1), np.inf)
        return int(gaps.argmin()) if gaps.min(initial=np.inf) < _PICKING_RADIUS else None

    def _draw_overlay(self, direction: Direction, now: Instant, view: Viewpoint) -> None:
        canvas, replay, seconds = self.canvas, self.replay, direction.seconds
        markers.mark_figures(canvas, view, self._theatre.cast, now, direction.selected)
        flashes = recent(self.story.highlights, seconds, markers.FLASH_SECONDS)
        markers.flash(canvas, view, self._motion.positions, flashes, seconds)
        canvas.layer()
        elapsed = now.tick / self._motion.rate
        panels.scoreboard(canvas, replay, replay.scores[now.tick].tolist(), elapsed)
        panels.feed(canvas, self.story.lines, seconds)
        panels.headline(canvas, replay, self.story, seconds)
        if replay.seconds:
            panels.timeline(canvas, replay, self.story, direction)
        if self._keys:
            panels.hint(canvas, f"{direction.camera} camera    H for help", bool(replay.seconds))
        canvas.layer()
        if direction.selected is not None:
            panels.inspector(canvas, replay, direction.selected, now.tick, direction.page)
            canvas.layer()
