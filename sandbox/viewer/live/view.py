"""One frame of a live match, from behind its player or from a spectator's free camera."""

from collections.abc import Mapping

from sandbox.viewer import markers, panels
from sandbox.viewer.cameras import Cameras, Viewpoint
from sandbox.viewer.live import overlay
from sandbox.viewer.live.controls import LiveControls
from sandbox.viewer.live.following import Following
from sandbox.viewer.live.pilot import Pilot
from sandbox.viewer.motion import Instant
from sandbox.viewer.screen import Screen
from sandbox.viewer.story import Story, latest_highlight
from sandbox.viewer.theatre import Theatre


class LiveView:
    """Of one scene."""

    def __init__(self, match: Following, pilot: Pilot, screen: Screen) -> None:
        self._match, self._pilot, self._screen = match, pilot, screen
        self.footage = footage = match.footage
        self._theatre, self._was_shown = Theatre(footage.scene, screen), False
        self.cameras = Cameras(footage.replay, footage.motion, Story(footage.replay))

    def draw(self, controls: LiveControls, keys: Mapping[str, str]) -> None:
        match, canvas, cast = self._match, self._theatre.canvas, self._theatre.cast
        footage = self.footage
        now, me = footage.now(), match.place.agent if match.place and match.tick else None
        view = self._viewpoint(controls, now, me)
        self._theatre.arrange(footage.motion, now, view, controls.direction)
        markers.mark_figures(canvas, view, cast, now, None)
        overlay.name_tags(canvas, view, cast, now, match.names, me)
        if me is not None and now.shown[me]:
            overlay.crosshair(canvas, view, self._pilot.mark(footage.scene, me, now.position[me]))
        canvas.layer()
        if match.tick and match.tick.score:
            panels.scoreboard(canvas, footage.replay, match.tick.score, match.seconds)
        if "tab" in self._pilot.held or match.notice:
            overlay.board(canvas, match, cast)
        panels.feed(canvas, match.lines, match.seconds)
        overlay.gauges(canvas, match)
        overlay.chat(canvas, match, controls.typed)
        panels.hint(canvas, "Click to look around    H for help", False)
        self._headline(me is not None and not now.shown[me])
        canvas.layer()
        if controls.direction.help:
            panels.key_help(canvas, keys)
            canvas.layer()
        self._screen.render()

    def _viewpoint(self, controls: LiveControls, now: Instant, me: int | None) -> Viewpoint:
        if me is None:
            width, height = self._screen.size
            return self.cameras.viewpoint(controls.direction, now, width / height)
        if now.shown[me] and not self._was_shown:  # it looks the way that it faces as it enters
            heading = self.footage.replay.poses["heading"][now.tick, me]
            self._pilot.bearing, self._pilot.tilt = float(heading), 0.0
        self._was_shown = bool(now.shown[me])
        return self._pilot.viewpoint(self.footage.scene, me, now.position[me])

    def _headline(self, is_out: bool) -> None:
        match, canvas = self._match, self._theatre.canvas
        if match.notice:
            panels.banner(canvas, match.notice)
        elif line := latest_highlight(match.lines, match.seconds):
            panels.banner(canvas, line.headline, line.colour)
        elif is_out:
            panels.banner(canvas, "Out of play")
