"""A live match as a client knows it from the server's messages."""

import collections
import time
from collections.abc import Callable
from typing import Any

from sandbox.errors import InputError
from sandbox.live import protocol
from sandbox.scene import Scene
from sandbox.viewer.live.footage import Footage
from sandbox.viewer.story import Line, worded

_LOBBY = protocol.Setting(scene=Scene(((-5.0, -5.0, 0.0), (5.0, 5.0, 2.0))), level=None)
_KEPT_LINES = 8
_VERDICTS = {"said-bot": "a bot", "said-human": "a human"}


class Following:
    def __init__(self, hello: protocol.Hello, ended: Callable[[protocol.End], None]) -> None:
        self._ended = ended
        self.hello, self.notice = hello, "Joining"
        self.place: protocol.Place | None = None
        self.tick: protocol.Tick | None = None  # the latest in this scene
        self.footage = Footage(hello, _LOBBY)
        self.names, self.lines = list[str](), list[Line]()
        self.chat = collections.deque[tuple[float, str]](maxlen=_KEPT_LINES)  # with when each came

    @property
    def seconds(self) -> float:
        return self.tick.tick / self.hello.ticks_per_second if self.tick else 0.0

    @property
    def senses(self) -> dict[str, Any]:
        return (self.tick and self.tick.senses) or {}

    def take(self, message: protocol.FromServer) -> None:
        try:
            self._take(message)
        except (LookupError, ValueError) as error:
            raise InputError(f"the server sent what makes no sense: {error!r:.200}") from None

    def _take(self, message: protocol.FromServer) -> None:
        match message:
            case protocol.Setting():
                self.footage, self.tick, self.lines = Footage(self.hello, message), None, []
            case protocol.Place():
                self.place = message
            case protocol.Roster():
                self.names = message.names
            case protocol.Tick() if message.view:
                self.tick, self.notice = message, ""
                self.footage.add(message.view)
                self._add_lines(message.events)
            case protocol.Waiting():
                self.notice = message.reason
            case protocol.End():
                self._ended(message)
                kits, winner = self.footage.scene.kits, message.winner
                self.notice = "Time" if winner is None else f"Won by {kits[winner].name}"
            case protocol.Chat():
                self.chat.append((time.monotonic(), f"{message.name}: {message.text}"))
            case protocol.Fault():
                self.chat.append((time.monotonic(), message.reason))

    def _add_lines(self, events: list[protocol.Happening]) -> None:
        scene, me = self.footage.scene, self.place.agent if self.place else None
        for event in events:
            who = ["nobody" if n is None else self.names[n] for n in (event.agent, event.other)]
            kit = scene.kits[event.seat]
            if caption := scene.captions.get(event.name):
                text = worded(caption, who[0], who[1], kit.name)
                self.lines.append(Line(self.seconds, 0, text, kit.colour, caption.headline, None))
            elif event.name in _VERDICTS and event.other == me:
                self.chat.append((time.monotonic(), f"You were called {_VERDICTS[event.name]}."))
        del self.lines[:-_KEPT_LINES]
