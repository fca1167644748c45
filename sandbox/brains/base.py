"""What a match asks of a brain, and what evolution and team files ask of a kind of brain."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from sandbox.game import Agent, Game, Side
from sandbox.settings import Section
from sandbox.signals import Rows


@dataclass(frozen=True)
class Wiring:
    """A match as its brains see it. Both arrays have a row for each agent."""

    game: Game
    seed: int
    senses: Rows
    actions: Rows
    agents: Sequence[Agent] = ()
    # What each agent's brain has in mind. It outlasts a batch, and goes when the brain does.
    minds: dict[int, Any] = field(default_factory=dict)


class Brain(ABC):
    """What drives one agent."""

    def reads(self, game: Game) -> Iterable[str]:
        """The senses that it may read. No others are computed for it."""
        return game.senses.offered

    @classmethod
    @abstractmethod
    def batch(cls, brains: Mapping[int, Self], wiring: Wiring) -> Callable[[int], object]:
        """A function of the tick that rewrites the whole row of actions of each of these agents.

        The brains of one class run together, so that a compiled kind costs one call a tick.
        """


class Breeder[G](Protocol):
    """Makes genomes for one role."""

    def random(self, rng: Random) -> G: ...

    def crossover(self, receiver: G, donor: G, rng: Random) -> G: ...

    def mutate(self, parent: G, rng: Random) -> G: ...


@dataclass(frozen=True)
class Speciation[G]:
    """How a population is divided into species."""

    distance: Callable[[G, G], float]
    radius: float  # the greatest mean distance of a team's genomes from its species' founder's
    most: int  # species


class Situation(NamedTuple):
    """All that decides what a program does. What it remembers is among its senses."""

    senses: NDArray[np.float64]
    seed: int  # of the match
    agent: int
    tick: int


class Evidence(NamedTuple):
    """Where a simplified genome must act as the original does."""

    senses: Callable[[], Rows]  # of many moments, in no order; the first call plays matches
    counterexamples: Sequence[Situation]  # in which an earlier attempt did not


class BrainKind[G](Protocol):
    name: str  # the value of the setting `brain`, and the name of its section of settings
    table: str  # the table of a team file that holds its genomes
    settings: type[Section]  # what a team needs in order to play, and carries with it
    run_settings: type[Section]  # those, and what breeding needs

    def read(self, game: Game, value: object) -> G:
        """The genome that a value in a file stands for. Raises ValueError with the cause."""

    def write(self, genome: G) -> Any:
        """That value, which TOML and JSON can both hold."""

    def size(self, genome: G) -> int: ...

    def genes(self, genome: G) -> set[Hashable]:
        """The parts that it may have in common with a relative, by which diversity is measured."""

    def effort(self, genome: G, settings: Any) -> int:
        """The most work that it can do in a tick, counted in Push steps or the like."""

    def simplified(self, game: Game, genome: G, settings: Any, evidence: Evidence) -> G:
        """The genome without the parts that make no difference to its actions."""

    def brain(self, genome: G, settings: Any) -> Brain: ...

    def breeder(self, game: Game, role: str, run_settings: Any) -> Breeder[G]: ...

    def speciation(self, run_settings: Any) -> Speciation[G] | None:
        """None for a kind whose population breeds as one."""


class Part(NamedTuple):
    """A place for a genome in a team. Genomes can be crossed and traded between equal places."""

    role: str
    duty: str = ""  # none for a member's own


class Modular[G](ABC):
    """A kind of brain whose teams may have named genomes beside those of their members."""

    blank: G  # which changes nothing

    @abstractmethod
    def parts(self, game: Game, side: Side, run_settings: Any) -> Mapping[str, Part]:
        """Those that a run breeds."""

    @abstractmethod
    def part_breeder(self, game: Game, part: Part, run_settings: Any) -> Breeder[G]: ...

    @abstractmethod
    def is_part(self, name: str) -> bool:
        """Whether the name has the form of one."""

    @abstractmethod
    def check_parts(self, game: Game, side: Side, parts: Mapping[str, G]) -> None:
        """Raises ValueError with the cause."""

    @abstractmethod
    def assembled(self, genomes: Mapping[str, G], member: str, settings: Any) -> Brain: ...

    @abstractmethod
    def parts_of(self, genomes: Mapping[str, G], member: str) -> Mapping[str, G]:
        """All that a member's brain is made of."""

    @abstractmethod
    def simplified_member(
        self, game: Game, genomes: Mapping[str, G], member: str, settings: Any, evidence: Evidence
    ) -> Mapping[str, G]:
        """As `parts_of`, without what makes no difference to its actions."""
