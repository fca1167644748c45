"""The kinds of behaviour. One that ends takes no time, so what follows it runs on that tick."""

import functools
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sandbox.brains.roles.actor import Actor, Behaviour, Role, Steps, advanced, checked
from sandbox.clock import TICK_SECONDS, ticks_in
from sandbox.errors import InputError, unknown

type Task = Callable[[Actor], object]
type Question = str | Callable[[Actor], Any]  # a sense's name, or a function


def _answer(question: Question, me: Actor) -> Any:
    if not isinstance(question, str):
        return question(me)
    if question not in me.senses:
        raise unknown("sense", question, me.senses)
    return me.senses[question]


def _starter(task: Task | Behaviour, me: Actor) -> Callable[[], Steps]:
    """What starts that task afresh each time that it is called."""
    if isinstance(task, Behaviour):
        return functools.partial(task.run, me)
    if not callable(task):
        raise InputError(f"a task is a function or a behaviour, not {task!r:.60}")
    return functools.partial(me.calling, task)


def _holds(condition: Question, me: Actor) -> bool:
    """A vector counts as true unless it is zero."""
    found = _answer(condition, me)
    return bool(found.any() if isinstance(found, np.ndarray) else found)


@dataclass(frozen=True)
class OneShot(Behaviour):
    task: Task

    def run(self, me: Actor) -> Steps:
        yield from _starter(self.task, me)()


@dataclass(frozen=True)
class Wait(Behaviour):
    seconds: float

    def run(self, me: Actor) -> Steps:
        for _ in range(ticks_in(self.seconds) if self.seconds else 0):
            yield


@dataclass(frozen=True)
class Periodic(Behaviour):
    """At once, and then each time that so many seconds have passed, or a behaviour has ended."""

    task: Task | Behaviour
    seconds: float = TICK_SECONDS

    def run(self, me: Actor) -> Steps:
        period, start = ticks_in(self.seconds), _starter(self.task, me)
        while True:
            due = me.tick + period
            yield from start()
            while me.tick < due:
                yield


@dataclass(frozen=True)
class Observer(Behaviour):
    """Each time that the condition comes true. While a behaviour runs, it is not watching."""

    condition: Question
    task: Task | Behaviour

    def run(self, me: Actor) -> Steps:
        held = False
        while True:
            if (holds := _holds(self.condition, me)) and not held:
                yield from _starter(self.task, me)()
            held = holds
            yield


class Sequence(Behaviour):
    """Each when the one before it has ended."""

    def __init__(self, *behaviours: Behaviour) -> None:
        self._behaviours = checked(*behaviours)

    def run(self, me: Actor) -> Steps:
        for behaviour in self._behaviours:
            yield from behaviour.run(me)


class Parallel(Behaviour):
    """All on each tick, in order, until all have ended; or with `race`, until any has."""

    def __init__(self, *behaviours: Behaviour, race: bool = False) -> None:
        self._behaviours, self._race = checked(*behaviours), race

    def run(self, me: Actor) -> Steps:
        with ExitStack() as stack:
            going = [stack.enter_context(closing(each.run(me))) for each in self._behaviours]
            needed = max(len(going), 1) if self._race else 1  # still running, for it to go on
            while len(going := [s for s in going if me.is_dropped or advanced(s)]) >= needed:
                yield


@dataclass(frozen=True)
class Exclusive(Behaviour):
    """It has a resource to itself until it ends. The agent's others that want it wait in turn."""

    task: Task | Behaviour
    resource: str = ""

    def run(self, me: Actor) -> Steps:
        queue, ticket = me.queues[self.resource], object()
        queue.append(ticket)
        try:
            while queue[0] is not ticket:
                yield
            yield from _starter(self.task, me)()
        finally:
            queue.remove(ticket)


@dataclass(frozen=True)
class StateMachine(Behaviour):
    """It starts in the first state, and on each tick takes the first way out whose condition holds.

    Entering a state starts its behaviour afresh. The machine ends on a way that leads to None.
    """

    states: Mapping[str, Behaviour]
    ways: Mapping[str, Mapping[str | None, Question]]  # from each state, to others

    def __post_init__(self) -> None:
        checked(*self.states.values())
        for name in [*self.ways, *(to for each in self.ways.values() for to in each)]:
            if name is not None and name not in self.states:
                raise unknown("state", name, self.states)

    def run(self, me: Actor) -> Steps:
        state = next(iter(self.states), None)
        while state is not None:
            ways = self.ways.get(state, {})
            with closing(self.states[state].run(me)) as steps:
                open_ways: list[str | None] = []
                while not open_ways:
                    advanced(steps)
                    yield
                    open_ways = [to for to, condition in ways.items() if _holds(condition, me)]
            state = open_ways[0]


class Stop(NamedTuple):
    offset: Question  # from the agent to the place, as it is on each tick
    then: Task | Behaviour | None = None  # on arriving
    within: float = 0.9  # m; less than 1, so that a mere direction is never taken for arrival


class Itinerary(Behaviour):
    """Travel to each stop at full effort, by the game's first instinct, and do what is due."""

    def __init__(self, *stops: Stop, repeat: bool = False) -> None:
        self._stops, self._repeat = stops, repeat

    def run(self, me: Actor) -> Steps:
        while True:
            for offset, then, within in self._stops:
                while (distance := np.linalg.norm(way := _answer(offset, me))) > within:
                    me.actions[me.game.instincts[0]] = np.divide(way, distance)
                    yield
                if then is not None:
                    yield from _starter(then, me)()
            if not self._repeat:
                return
            yield


@dataclass(frozen=True)
class RoleFactory(Behaviour):
    """Keeps the agent in the role that a function chooses on each tick, or in none."""

    choose: Callable[[Actor], Role | None]

    def run(self, me: Actor) -> Steps:
        playing: Role | None = None
        try:
            while True:
                chosen = self.choose(me)
                if playing and (chosen is None or chosen.name != playing.name):
                    _leave(me, playing)
                if playing := chosen:
                    me.take_up(playing)
                yield
        finally:
            if playing:
                _leave(me, playing)


def _leave(me: Actor, role: Role) -> None:
    if role.name in me.roles:
        me.drop(role)


class TakeUp(OneShot):
    def __init__(self, role: Role) -> None:
        super().__init__(lambda me: me.take_up(role))


class Drop(OneShot):
    def __init__(self, role: Role | str) -> None:
        super().__init__(lambda me: me.drop(role))
