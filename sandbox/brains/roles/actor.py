"""An agent as its behaviours know it, and the roles that it plays."""

import copy
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from random import Random
from types import GeneratorType
from typing import Any, NamedTuple

from sandbox.clock import TICK_SECONDS
from sandbox.errors import InputError
from sandbox.game import Game

type Steps = Generator[None]

MAX_ROLE_CHANGES = 1000  # in one tick


class Behaviour(ABC):
    """It keeps nothing itself, so one can serve any number of agents and matches."""

    @abstractmethod
    def run(self, me: Actor) -> Steps:
        """Do a tick's work and yield, until it is done. It is closed if its role is dropped."""


class Role:
    def __init__(self, name: str, *behaviours: Behaviour) -> None:
        if not isinstance(name, str):
            raise InputError("a Role takes its name, and then its behaviours")
        self.name, self.behaviours = name, checked(*behaviours)


def checked(*behaviours: Behaviour) -> tuple[Behaviour, ...]:
    for behaviour in behaviours:
        if not isinstance(behaviour, Behaviour):
            raise InputError(
                f"{behaviour!r:.60} is no behaviour; wrap it, as in Periodic(function)"
            )
    return behaviours


class Message(NamedTuple):
    sender: int  # an agent's number
    topic: str
    content: Any
    thread: int = 0  # which pairs a request with its replies
    is_reply: bool = False


@dataclass(eq=False)
class Actor:
    game: Game
    number: int  # among the match's agents
    member: str  # of its team
    rng: Random  # seeded by the match, so that play repeats
    team: Mapping[int, Actor] = field(default_factory=dict)  # by number, with itself
    tick: int = 0
    senses: Mapping[str, Any] = field(default_factory=dict)
    actions: dict[str, Any] = field(default_factory=dict)  # given so far on this tick
    memory: dict[str, Any] = field(default_factory=dict)
    inbox: list[Message] = field(default_factory=list)  # what was sent to it on the tick before
    # For each resource, those that want it, of which the first has it.
    queues: dict[str, list[object]] = field(default_factory=lambda: defaultdict(list))
    _next_inbox: list[Message] = field(default_factory=list)
    _running: dict[str, list[Steps]] = field(default_factory=dict)  # by role
    # Those yet to run on this tick, each with the list of its role.
    _waiting: deque[tuple[list[Steps], Steps]] = field(default_factory=deque)
    _current: list[Steps] = field(default_factory=list)  # those of the role whose turn it is
    _dropped: list[Steps] = field(default_factory=list)
    _threads: int = 0

    @property
    def seconds(self) -> float:
        return self.tick * TICK_SECONDS

    @property
    def teammates(self) -> list[int]:
        """Those of its seat that play roles."""
        return [number for number in self.team if number != self.number]

    @property
    def roles(self) -> list[str]:
        """The names of those that it plays, in the order in which it took them up."""
        return list(self._running)

    def do(self, **actions: Any) -> None:
        """For this tick. Of an action given twice, the last counts."""
        self.actions |= actions

    def take_up(self, role: Role) -> None:
        """Its behaviours start on this tick, after the others. If it is played already, go on."""
        if not isinstance(role, Role):
            raise InputError(f"an agent takes up a Role, not {role!r:.60}")
        if role.name not in self._running:
            running = self._running[role.name] = [b.run(self) for b in role.behaviours]
            self._waiting += ((running, steps) for steps in running)

    def drop(self, role: Role | str) -> None:
        """Its behaviours stop at once."""
        name = role if isinstance(role, str) else role.name
        if name not in self._running:
            raise InputError(f"{self.member} cannot drop the role {name}, which it does not play")
        self._dropped += (running := self._running.pop(name))
        running.clear()

    def send(self, topic: str, content: Any = None, to: int | None = None) -> None:
        """To one teammate or to all, who get a copy on the next tick."""
        self.post(Message(self.number, topic, content), to)

    def post(self, message: Message, to: int | None) -> None:
        if to is not None and to not in self.team:
            raise InputError(f"agent {to} is none of the teammates {self.teammates}")
        for number in self.teammates if to is None else [to]:
            own = message._replace(content=copy.deepcopy(message.content))
            self.team[number]._next_inbox.append(own)

    def new_thread(self) -> int:
        self._threads += 1
        return self._threads

    def begin(self, tick: int, senses: Mapping[str, Any]) -> None:
        """Every actor does this before any acts, so that their order makes no difference."""
        self.tick, self.senses, self.actions = tick, senses, {}
        self.inbox, self._next_inbox = self._next_inbox, []

    def calling(self, function: Callable[..., Any], *more: Any) -> Steps:
        """How a behaviour calls a user's function, which may yield to take more ticks."""
        if isinstance(steps := function(self, *more), GeneratorType):
            yield from steps
        if self.is_dropped:
            yield  # and is closed

    @property
    def is_dropped(self) -> bool:
        """Whether the behaviour that is running has lost its role."""
        return not self._current

    def act(self) -> dict[str, Any]:
        """Run each behaviour for a tick. One may drop a role, its own too, or take one up."""
        self._waiting.clear()
        self._waiting += [(each, steps) for each in self._running.values() for steps in each]
        changes = 0
        while self._waiting:
            running, steps = self._waiting.popleft()
            self._current = running
            if steps in running and not advanced(steps) and steps in running:
                running.remove(steps)
            changes += bool(self._dropped)
            while self._dropped:  # only now, since a behaviour may have dropped its own role
                self._dropped.pop().close()
            if changes > MAX_ROLE_CHANGES:
                raise InputError(f"{self.member} changes roles for ever within one tick")
        return self.actions


def advanced(steps: Steps) -> bool:
    """Run it for a tick, and say whether it goes on."""
    return next(steps, StopIteration) is not StopIteration
