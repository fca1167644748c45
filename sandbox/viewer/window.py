"""The window's loop: read the controls, let time pass, draw."""

import time
from collections.abc import Iterator
from dataclasses import replace

from sandbox.replay import Replay
from sandbox.viewer.controls import KEYS, Controls
from sandbox.viewer.direction import Direction
from sandbox.viewer.screen import FRAME_SECONDS, LONGEST_FRAME_SECONDS, Screen
from sandbox.viewer.story import clock
from sandbox.viewer.view import View


def show(replay: Replay, others: Iterator[Replay], direction: Direction, screen: Screen) -> None:
    """Until the window is closed. `others` are the matches that N moves on to."""
    while following := _show_one(replay, others, direction, screen):
        replay, direction = following, replace(direction, seconds=0.0)
        if direction.selected not in range(len(replay.programme.programs)):
            direction.selected = None  # only agents keep their numbers from match to match


def _show_one(
    replay: Replay, others: Iterator[Replay], direction: Direction, screen: Screen
) -> Replay | None:
    view, window = View(replay, screen, KEYS), screen.output
    controls, device = Controls(view, direction), window.get_input_device(0)
    while not window.is_closed():
        started = time.monotonic()
        view.draw(direction)
        screen.set_title(_title(replay, direction))
        time.sleep(max(started + FRAME_SECONDS - time.monotonic(), 0.0))
        controls.pass_time(min(time.monotonic() - started, LONGEST_FRAME_SECONDS))
        if (pointer := window.get_pointer(0)).in_window:
            units = view.canvas.width / screen.size[0]
            controls.point(pointer.x * units, pointer.y * units)
        for event in device.get_button_events().events:
            button = event.button.name
            if event.type == event.T_up:
                controls.release(button)
            elif event.type not in (event.T_down, event.T_repeat):
                continue
            elif button == "q":
                return None
            elif button == "n" and (following := next(others, None)):
                return following
            else:
                controls.press(button, repeated=event.type == event.T_repeat)
    return None


def _title(replay: Replay, direction: Direction) -> str:
    programme, parts = replay.programme, []
    if replay.seconds:
        tick = int(direction.seconds * programme.ticks_per_second + 1e-6)
        moment = f"paused at tick {tick}" if direction.paused else clock(direction.seconds)
        parts = [f"seed {programme.seed}", moment, f"speed {direction.speed:.3g}"]
    parts.append(f"{direction.camera} camera")
    if direction.selected is not None:
        parts.append(replay.scene.figures[direction.selected].name)
    return ", ".join([f"Evopitch: {programme.game}", *parts])
