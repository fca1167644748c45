"""A client as the server knows it, and the brain through which it plays."""

import collections
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from sandbox.brains.base import Brain, Wiring
from sandbox.brains.python import action_row, sense_reader
from sandbox.faculties import MEMORY, TALK
from sandbox.game import Game
from sandbox.live.protocol import Act, Join, Message
from sandbox.signals import Kind

HELD_TICKS = 10  # for which actions are repeated if no new ones come
MAX_NUMBER = 1e6  # in an action; what is larger is scaled down
_MAX_BACKLOG = 500  # messages


class Guest:
    def __init__(self, join: Join, game: Game, senses: list[str], wake: Callable[[], None]) -> None:
        """`senses` are those that it is sent. `wake` is called when there is something to send."""
        self.join, self.name, self._game, self._wake = join, join.name, game, wake
        self.senses, self.read_senses = senses, sense_reader(game, senses, np.ndarray.tolist)
        self.agent: int | None = None
        self.silence = 0  # the ticks that it has been sent since it last acted
        self.farewell: str | None = None  # once it is to go: the fault, or "" if there is none
        self.outbox = collections.deque[bytes]()
        self._row, self._in_world_axes = [0.0] * game.actions.width, False  # its latest actions
        self._perishable = b""  # the latest such message

    @property
    def watches(self) -> bool:
        return self.join.view or self.join.spectate

    def send(self, message: Message | bytes, *, perishable: bool = False) -> None:
        """A perishable message takes the place of one that has not gone yet."""
        if self.farewell is not None:
            return
        if perishable and self.outbox and self.outbox[-1] is self._perishable:
            self.outbox.pop()
        self.outbox.append(message if isinstance(message, bytes) else message.encoded())
        if perishable:
            self._perishable = self.outbox[-1]
        if len(self.outbox) > _MAX_BACKLOG:
            self.dismiss("it reads too slowly")
        self._wake()

    def dismiss(self, fault: str = "") -> None:
        if self.farewell is None:
            self.farewell = fault
            self._wake()

    def act(self, act: Act) -> None:
        """Actions that are refused leave it idle."""
        self.rest()
        self.silence = 0
        row, self._in_world_axes = action_row(self._game, act.actions), act.axes == "world"
        for action in map(self._game.actions.by_name.__getitem__, act.actions):
            value = slice(action.slot + 1, action.slot + 1 + action.kind.width)
            if (size := max(map(abs, row[value]))) > MAX_NUMBER:
                row[value] = [number / size * MAX_NUMBER for number in row[value]]
        self._row = row

    def rest(self) -> None:
        self._row = [0.0] * len(self._row)

    def actions(self, turn: Callable[[], float]) -> list[float]:
        """`turn` gives the angle from the world's axes to its own."""
        if self.silence > HELD_TICKS or self.farewell is not None:
            return [0.0] * len(self._row)
        if not self._in_world_axes:
            return self._row
        row, cos, sin = self._row.copy(), math.cos(angle := turn()), math.sin(angle)
        for action in self._game.actions.by_name.values():
            if action.kind is Kind.VECTOR and action.extra not in (MEMORY, TALK):
                x, y = row[action.slot + 1 : action.slot + 3]
                row[action.slot + 1 : action.slot + 3] = x * cos + y * sin, y * cos - x * sin
        return row


@dataclass(frozen=True)
class RemoteBrain(Brain):
    """It never waits: it does what its guest last said."""

    guest: Guest
    turn: Callable[[], float]

    def reads(self, game: Game) -> Iterable[str]:
        return self.guest.senses

    @classmethod
    def batch(cls, brains: Mapping[int, Self], wiring: Wiring) -> Callable[[int], None]:
        def think(_tick: int) -> None:
            for agent, brain in brains.items():
                wiring.actions[agent] = brain.guest.actions(brain.turn)

        return think
