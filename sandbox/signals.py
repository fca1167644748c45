"""Senses and actions: declared once by a game, and laid out in the rows that brains see."""

import copy
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from push_gp.jit import inline, switch
from push_gp.vectors import Vec, store
from sandbox.errors import unknown

type Rows = NDArray[np.float64]  # of senses or of actions: a row for each agent


class Kind(Enum):
    BOOLEAN = "boolean"
    FLOAT = "float"
    VECTOR = "vector"

    @property
    def width(self) -> int:
        return 3 if self is Kind.VECTOR else 1


@dataclass(frozen=True)
class Signal:
    name: str
    kind: Kind
    help: str
    slot: int  # where it starts in an agent's row
    roles: tuple[str, ...]  # that have a use for it, if not all do; any agent may still name it
    # If given, the setting that offers it to breeding and to policies. Any brain may still name it.
    extra: str = field(default="", kw_only=True)

    def serves(self, role: str) -> bool:
        return not self.roles or role in self.roles


@dataclass(frozen=True)
class Sense(Signal):
    scale: float  # a typical size, for brains that work best with numbers near 1


@dataclass(frozen=True)
class Action(Signal):
    """Its first slot is 1 on a tick when it is given; its value follows."""

    optional: bool  # a vector that may be left out, and is then zero
    at_full_effort: str | None  # the name of a variant that makes the vector's length 1
    scale: float = 1.0  # the size that a reinforcement learner's 1 stands for
    when: str | None = None  # a boolean sense, if it has an effect only while that is true
    moot: tuple[str, ...] = ()  # senses that never vary then, and so are no use in deciding on it


class _Table[T: Signal]:
    """Iterating over it leaves out the extras that are not on offer."""

    def __init__(self) -> None:
        self.by_name: dict[str, T] = {}
        self.offered: dict[str, T] = {}
        self.width = 0

    def __iter__(self) -> Iterator[T]:
        return iter(self.offered.values())

    def copy(self) -> Self:
        """A table with these, to which a game can add its own."""
        other = type(self)()
        vars(other).update({name: copy.copy(value) for name, value in vars(self).items()})
        return other

    def offering(self, extras: Collection[str]) -> Self:
        other = self.copy()
        other.offered = {n: s for n, s in self.by_name.items() if not s.extra or s.extra in extras}
        return other

    def _add(self, signal: T, width: int) -> None:
        if self.by_name.setdefault(signal.name, signal) is not signal:
            raise ValueError(f"{signal.name} is declared twice")
        if not signal.extra:
            self.offered[signal.name] = signal
        self.width += width


class Actions(_Table[Action]):
    def declare(
        self,
        name: str,
        kind: Kind,
        help: str,
        *,
        roles: tuple[str, ...] = (),
        optional: bool = False,
        at_full_effort: str | None = None,
        scale: float = 1.0,
        when: str | None = None,
        moot: tuple[str, ...] = (),
        extra: str = "",
    ) -> int:
        """Add an action, and return its slot."""
        action = Action(
            name,
            kind,
            help,
            self.width,
            roles,
            optional,
            at_full_effort,
            scale,
            when,
            moot,
            extra=extra,
        )
        self._add(action, 1 + kind.width)
        return action.slot


class Senses(_Table[Sense]):
    def __init__(self) -> None:
        super().__init__()
        self.numbers: dict[str, int] = {}
        self._computed: list[tuple[Sense, Any]] = []  # by number, each with its function

    def declare[F: Callable[..., Any]](
        self,
        name: str,
        kind: Kind,
        *,
        roles: tuple[str, ...] = (),
        scale: float = 1.0,
        extra: str = "",
    ) -> Callable[[F], F]:
        """Add a sense, computed by `function(state, agent)`, whose docstring is its help."""

        def register(function: F) -> F:
            sense = Sense(name, kind, function.__doc__ or "", self.width, roles, scale, extra=extra)
            self._add(sense, kind.width)
            self.numbers[name] = len(self._computed)
            self._computed.append((sense, compute := self._prepare(function)))
            return compute

        return register

    def reserve(self, name: str, kind: Kind, help: str, extra: str) -> None:
        """Add a sense that the match supplies, and that has no number."""
        self._add(Sense(name, kind, help, self.width, (), 1.0, extra=extra), kind.width)

    def numbered(self, names: Iterable[str]) -> list[int]:
        """The numbers of those that the game computes."""
        numbers = []
        for name in names:
            if name in self.numbers:
                numbers.append(self.numbers[name])
            elif name not in self.by_name:
                raise unknown("sense", str(name), self.by_name)
        return numbers

    def writer(self) -> Callable[..., None]:
        """A compiled `write(state, wanted, senses)` for the (agent, sense number) pairs wanted."""
        slots = np.array([sense.slot for sense, _ in self._computed], np.int64)

        @inline
        def put_vector(number: int, value: Vec, row: Any) -> None:
            store(row, value, slots[number])

        @inline
        def put_number(number: int, value: float, row: Any) -> None:
            row[slots[number]] = value

        sinks = [put_vector if s.kind is Kind.VECTOR else put_number for s, _ in self._computed]
        write_one = switch([function for _, function in self._computed], sinks=sinks)

        @inline
        def write(state: Any, wanted: Any, senses: Any) -> None:
            for pair in range(len(wanted)):
                agent = wanted[pair, 0]
                write_one(wanted[pair, 1], (state, agent, senses[agent]))

        return write

    def _prepare[F: Callable[..., Any]](self, function: F) -> F:
        """The function as other senses, and the writer, call it."""
        return inline(function)
