"""A behaviour network as data: its states, goals and modules, and the numbers that tune it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from push_gp import Program
from sandbox.brains.arbiter import Arbiter
from sandbox.brains.lines import joined, written
from sandbox.brains.network.activation import MIND, select_modules
from sandbox.game import Game
from sandbox.seeds import derive_seed

MAES, CHICUXBOT = "maes", "chicuxbot"
PARAMETERS = ("threshold", "state-energy", "goal-energy", "protected-energy")  # Maes's four
LISTS = ("needs", "adds", "deletes")
BRED = (1, 100)  # the range of a random gene

type Gene = int | None  # None is drawn afresh for each agent of each match


class State(NamedTuple):
    """True while its sense is above a bound, or below it. With no sense, always."""

    name: str
    sense: str = ""
    below: bool = False
    bound: float = 0.0
    negated: bool = False

    @property
    def test(self) -> str:
        if not self.sense:
            return "never" if self.negated else "always"
        compared = f" {'<' if self.below else '>'} {written(self.bound)}"
        return "not " * self.negated + self.sense + compared * bool(self.below or self.bound)


class Module(NamedTuple):
    """It knows states by their places in the network."""

    name: str
    needs: tuple[int, ...] = ()
    adds: tuple[int, ...] = ()
    deletes: tuple[int, ...] = ()
    links: tuple[int, ...] = ()  # those that feed it, in ChicuxBot's algorithm
    body: tuple[Program, ...] = ()


@dataclass(frozen=True)
class Network(Arbiter):
    algorithm: str
    states: tuple[State, ...]
    goals: tuple[int, ...]
    modules: tuple[Module, ...]
    # Maes's PARAMETERS; or each module's threshold, and then each link's energy.
    genes: tuple[Gene, ...]

    choose = select_modules

    @property
    def programs(self) -> list[Program]:
        return [joined(module.body) for module in self.modules]

    @property
    def senses(self) -> list[str]:
        return [state.sense for state in self.states if state.sense]

    def numbers(self) -> Sequence[Gene]:
        return self.genes

    def with_genes(self, genes: Iterable[Gene]) -> Self:
        return replace(self, genes=tuple(genes))

    def drawn(self, rng: Random) -> Self:
        """With a value for each gene that has none."""
        return self.with_genes(gene or rng.randint(*BRED) for gene in self.genes)

    def mind(self, game: Game, seed: int, agent: int) -> NDArray[np.void]:
        genes = self.drawn(Random(derive_seed(seed, "genes", agent))).genes
        mind = (record := np.zeros(1, MIND))[0]
        mind["state_count"], mind["module_count"] = len(self.states), len(self.modules)
        for place, (_, name, *test) in enumerate(self.states):
            sense = game.senses.by_name.get(name)
            mind["states"][place] = (*((sense.slot, sense.kind.width) if sense else (0, 0)), *test)
        modules = mind["modules"][: len(self.modules)]
        for name in LISTS:
            modules[name] = [_bits(getattr(module, name)) for module in self.modules]
        if self.algorithm == MAES:
            mind["is_maes"], mind["goals"], mind["parameters"] = True, _bits(self.goals), genes
            mind["threshold"], mind["acting"] = genes[0], -1
        else:
            modules["threshold"], energies = genes[: len(modules)], iter(genes[len(modules) :])
            links = [(s, m, next(energies)) for m, at in enumerate(self.modules) for s in at.links]
            mind["link_count"], mind["links"][: len(links)] = len(links), links
        return record

    def lines(self) -> list[str]:
        genes = [str(gene or "?") for gene in self.genes]
        names, energies = [s.name for s in self.states], iter(genes[len(self.modules) :])
        lines = [f"algorithm {self.algorithm}"]
        if self.algorithm == MAES:
            lines += map(" ".join, zip(PARAMETERS, genes, strict=True))
        lines += [f"state {state.name} when {state.test}" for state in self.states]
        lines += [f"goal {names[goal]}" for goal in self.goals]
        for place, module in enumerate(self.modules):
            lines.append(f"module {module.name}")
            if self.algorithm == CHICUXBOT:
                lines.append(f"  threshold {genes[place]}")
            lines += [f"  link {names[state]} {next(energies)}" for state in module.links]
            for word in LISTS:
                if listed := getattr(module, word):
                    lines.append(f"  {word} {' '.join(names[state] for state in listed)}")
            lines += [f"  does {part}" for part in module.body]
        return lines


def _bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)
