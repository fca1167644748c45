"""Choosing parents, by functions that take `individuals, k` as DEAP's do."""

import itertools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from deap import tools

from sandbox.errors import InputError
from sandbox.evolution.breeding import Individual
from sandbox.evolution.fitness import roulette_shares


class InTurn:
    """Takes parents in the order in which a DEAP selection function gives them."""

    def __init__(
        self, select: Callable[..., Iterable[Individual]], judged: Sequence[Individual], k: int
    ) -> None:
        self._chosen: Iterator[Individual] = itertools.cycle(select(list(judged), k))

    def parent(self) -> Individual:
        if not isinstance(chosen := next(self._chosen, None), Individual):
            raise InputError(
                f"select must return some of the individuals given, not {chosen!r:.60}"
            )
        return chosen

    def couple(self) -> tuple[Individual, Individual]:
        return self.parent(), self.parent()


def tournaments(individuals: Sequence[Individual], k: int, size: int) -> Iterator[Individual]:
    return (tools.selTournament(individuals, 1, size)[0] for _ in range(k))


def roulette(individuals: Sequence[Individual], k: int) -> list[Individual]:
    fitness = [individual.fitness.values[0] for individual in individuals]
    return random.choices(individuals, roulette_shares(fitness), k=k)


def lexicase(individuals: Sequence[Individual], k: int) -> Iterator[Individual]:
    """Case by case, those within a median absolute deviation of the best stay in.

    It chooses as DEAP's `selAutomaticEpsilonLexicase` does, which takes longer than the games in a
    large population.
    """
    by_case = np.array([individual.fitness.values for individual in individuals]).T
    for _ in range(k):
        cases, candidates = list(by_case), np.arange(len(individuals))
        random.shuffle(cases)
        for case in cases:
            if len(candidates) == 1:
                break
            values = case[candidates]
            deviation = np.median(np.abs(values - np.median(values)))
            candidates = candidates[values >= values.max() - deviation]
        yield individuals[candidates[random.randrange(len(candidates))]]
