"""A live window's loop: hear the server, read the controls, act, draw."""

import time
from collections.abc import Callable

from sandbox.live.connection import Connection
from sandbox.live.protocol import Act, End, Join, Say
from sandbox.viewer.controls import fly
from sandbox.viewer.live.controls import KEYS, LiveControls
from sandbox.viewer.live.following import Following
from sandbox.viewer.live.pilot import Pilot
from sandbox.viewer.live.view import LiveView
from sandbox.viewer.screen import FRAME_SECONDS, LONGEST_FRAME_SECONDS, Screen
from sandbox.viewer.story import clock

_PARTING_SECONDS = 2.0  # for which the last result stays on the screen
_FLYING = {"W A S D  R F": "fly; rise, fall", "Mouse": "look"}


def attend(
    connect: Callable[[], Connection],
    request: Join,
    size: tuple[int, int],
    software: bool,
    ended: Callable[[End], None],
) -> None:
    """Until the window or the server closes. It takes a place only once the window is open."""
    with Screen(size, window=True, software=software) as screen, connect() as connection:
        connection.send(request)
        match, pilot = Following(connection.hello, ended), Pilot(connection.hello)
        controls = LiveControls(screen.output, pilot, lambda text: connection.send(Say(text=text)))
        keys = (_FLYING if request.spectate else pilot.help()) | KEYS
        view, drawn_at = LiveView(match, pilot, screen), time.monotonic()
        while not (screen.output.is_closed() or controls.quit or connection.is_over):
            answered = match.tick
            for message in connection.receive(max(drawn_at + FRAME_SECONDS - time.monotonic(), 0)):
                match.take(message)
            if view.footage is not match.footage:
                view = LiveView(match, pilot, screen)
            seconds = min(time.monotonic() - drawn_at, LONGEST_FRAME_SECONDS)
            drawn_at = time.monotonic()
            left, up = controls.read()
            if request.spectate:
                view.cameras.drag(-2 * left, 2 * up)
                fly(view.cameras, pilot.held, seconds)
            else:
                pilot.look(left, up)
                pilot.pass_time(seconds)
                if match.tick is not answered:
                    connection.send(Act(actions=pilot.actions(), axes="world"))
            view.draw(controls, keys)
            screen.set_title(_title(match))
        if connection.is_over:
            screen.render()
            time.sleep(_PARTING_SECONDS)


def _title(match: Following) -> str:
    who = f"as {match.place.name}" if match.place else "watching"
    return f"Evopitch: {match.hello.game}, {who}, {match.notice or clock(match.seconds)}"
