"""What the keys and the mouse do in a live match."""

from collections.abc import Callable
from typing import Any

import panda3d.core as p3d

from sandbox.live.protocol import MAX_CHAT
from sandbox.viewer.direction import Direction
from sandbox.viewer.live.pilot import Pilot

KEYS = {
    "Tab": "everyone's rewards",
    "Enter": "chat",
    "Click, Esc": "take the mouse, free it",
    "H  X  Shift Q": "help, whole walls, quit",
}
_RADIANS_PER_PIXEL = 0.004


class LiveControls:
    def __init__(self, window: Any, pilot: Pilot, say: Callable[[str], None]) -> None:
        self._window, self._pilot, self._say = window, pilot, say
        self.direction = Direction(camera="free")
        self.typed: str | None = None  # a line of chat, while it is being written
        self.quit = self._has_mouse = False
        self._pointer: tuple[int, int] | None = None

    def read(self) -> tuple[float, float]:
        """Take in the buttons, and give the radians to look left and up."""
        for event in self._window.get_input_device(0).get_button_events().events:
            if event.type == event.T_up:
                self._pilot.held.discard(event.button.name)
            elif self.typed is not None:
                self._type(event, self.typed)
            elif event.type == event.T_down:
                self._press(event.button.name)
        if not self._window.get_properties().foreground and self._pilot.held:
            self._pilot.held.clear()  # it would never hear of their release
        return self._mouse_motion()

    def _press(self, button: str) -> None:
        if button == "mouse1" and not self._has_mouse:
            self._take_mouse(True)
        elif button == "escape":
            self.direction.help = False
            self._take_mouse(False)
        elif button == "enter":
            self.typed = ""
            self._pilot.held.clear()
        elif button in ("h", "f1"):
            self.direction.help ^= True
        elif button == "x":
            self.direction.whole_walls ^= True
        elif button == "q" and "shift" in self._pilot.held:  # Q alone is too near to W and A
            self.quit = True
        else:
            self._pilot.press(button)

    def _type(self, event: Any, typed: str) -> None:
        if event.type == event.T_keystroke:
            if (letter := chr(event.keycode)).isprintable():
                self.typed = (typed + letter)[:MAX_CHAT]
        elif event.type in (event.T_down, event.T_repeat) and event.button.name == "backspace":
            self.typed = typed[:-1]
        elif event.type == event.T_down and event.button.name in ("enter", "escape"):
            self.typed = None
            if event.button.name == "enter" and typed.strip():
                self._say(typed)

    def _take_mouse(self, taken: bool) -> None:
        properties = p3d.WindowProperties(cursor_hidden=taken)
        properties.mouse_mode = properties.M_confined if taken else properties.M_absolute
        self._window.request_properties(properties)
        self._has_mouse, self._pointer = taken, None

    def _mouse_motion(self) -> tuple[float, float]:
        pointer, (width, height) = self._window.get_pointer(0), self._window.size
        if not (self._has_mouse and pointer.in_window):
            return 0.0, 0.0
        x, y = self._pointer or (pointer.x, pointer.y)
        self._pointer = pointer.x, pointer.y
        strayed = abs(pointer.x - width / 2) > width / 4 or abs(pointer.y - height / 2) > height / 4
        if strayed and self._window.move_pointer(0, width // 2, height // 2):
            self._pointer = width // 2, height // 2
        return (x - pointer.x) * _RADIANS_PER_PIXEL, (y - pointer.y) * _RADIANS_PER_PIXEL
