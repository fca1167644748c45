"""Choosing parents from species, which are formed afresh from each generation."""

import bisect
import itertools
import random
import statistics
from collections.abc import Sequence
from typing import Any

from sandbox.brains.base import Speciation
from sandbox.evolution.breeding import Individual
from sandbox.teams import Team


class Species:
    """A team's chance to breed is its chance in a tournament, divided by the size of its species.

    So a new kind of team is not crowded out by the many copies of an old one. Only the order of
    fitness counts, which makes zero and negative values as good as any.
    """

    def __init__(
        self, judged: Sequence[Individual], speciation: Speciation[Any], tournament: int
    ) -> None:
        fitness = [individual.fitness.values[0] for individual in judged]
        self._judged, self._fitness = judged, fitness
        self._species = form_species(
            [individual.team for individual in judged], fitness, speciation
        )
        chances = tournament_chances(fitness, tournament)
        self._within = [list(itertools.accumulate(chances[i] for i in s)) for s in self._species]
        self._shares = [sums[-1] / len(sums) for sums in self._within]

    def parent(self) -> Individual:
        return self._judged[self._draw(1)[0]]

    def couple(self) -> tuple[Individual, Individual]:
        """Two of one species, the fitter first."""
        first, second = sorted(self._draw(2), key=self._fitness.__getitem__, reverse=True)
        return self._judged[first], self._judged[second]

    def _draw(self, count: int) -> list[int]:
        [chosen] = random.choices(range(len(self._species)), self._shares)
        return random.choices(self._species[chosen], cum_weights=self._within[chosen], k=count)


def form_species(
    teams: Sequence[Team], fitness: Sequence[float], speciation: Speciation[Any]
) -> list[list[int]]:
    """The indices of the teams in each species.

    From the fittest down, a team joins the first species whose founder is near, or founds one. The
    last species that is allowed takes all the rest, which keeps the cost linear.
    """

    def near(team: Team, founder: Team) -> bool:
        gaps = [speciation.distance(g, founder.genomes[m]) for m, g in team.genomes.items()]
        return statistics.fmean(gaps) <= speciation.radius

    species: list[list[int]] = []
    for index in sorted(range(len(teams)), key=fitness.__getitem__, reverse=True):
        for number, members in enumerate(species, 1):
            if number == speciation.most or near(teams[index], teams[members[0]]):
                members.append(index)
                break
        else:
            species.append([index])
    return species


def tournament_chances(fitness: Sequence[float], size: int) -> list[float]:
    """Each one's chance to be the best of `size` drawn at random. Equals have equal chances."""
    ranked, count = sorted(fitness), len(fitness)

    def chance(value: float) -> float:
        worse, no_better = bisect.bisect_left(ranked, value), bisect.bisect_right(ranked, value)
        return ((no_better / count) ** size - (worse / count) ** size) / (no_better - worse)

    return [chance(value) for value in fitness]
