"""Making a population's children, each by one of the toolbox's operators."""

import functools
import itertools
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from deap import base, tools

from sandbox.brains import KINDS
from sandbox.config import Evolution
from sandbox.errors import InputError
from sandbox.teams import Team

_PARENTS = {"crossover": 2, "mutation": 1, "trading": 2, "reproduction": 1}


@dataclass(eq=False)
class Individual:
    """A team with its fitness in one generation, which means nothing in the next."""

    index: int  # in its side's population
    team: Team
    fitness: base.Fitness

    @classmethod
    def judged(cls, index: int, team: Team, values: tuple[float, ...]) -> Individual:
        return cls(index, team, _fitness_type(len(values))(values))


class Birth(NamedTuple):
    """How a team came to be."""

    operator: str  # one of the four, or random, founder, elite or migrant
    parents: tuple[int, ...] = ()  # by their indices in the generation before


type Child = tuple[Team, Birth]


def breed(
    toolbox: base.Toolbox,
    judged: Sequence[Individual],
    settings: Evolution,
    count: int,
    blank: Team,
    names: Sequence[str],
) -> list[Child]:
    """`names` are those of the genomes that are being bred, by whose size parsimony goes."""
    elites = tools.selBest(judged, min(settings.elites, count))
    weights = [getattr(settings, operator) for operator in _PARENTS]
    operators = random.choices(list(_PARENTS), weights, k=count - len(elites))
    needed = sum(_PARENTS[operator] for operator in operators)
    choose = toolbox.parents(judged, needed * (2 if settings.parsimony else 1))
    vary = {"crossover": toolbox.mate, "mutation": toolbox.mutate, "trading": toolbox.trade}

    def size(team: Team) -> int:
        return sum(KINDS[team.brain].size(team.genomes[name]) for name in names)

    turns = itertools.cycle(judged)

    def selected(operator: str) -> Sequence[Individual]:
        if settings.parents == "each":
            return [next(turns), *(choose.parent() for _ in range(_PARENTS[operator] - 1))]
        if operator == "crossover":
            return list(choose.couple())
        return [choose.parent() for _ in range(_PARENTS[operator])]

    def child(operator: str) -> Child:
        parents = selected(operator)
        if settings.parsimony and random.random() < settings.parsimony:
            parents = min(parents, selected(operator), key=lambda each: size(each[0].team))
        team = parents[0].team
        if operator in vary:
            team = checked(vary[operator](*(p.team for p in parents)), blank, operator)
        return team, Birth(operator, tuple(parent.index for parent in parents))

    return [*((e.team, Birth("elite", (e.index,))) for e in elites), *map(child, operators)]


def checked(team: object, like: Team, maker: str) -> Team:
    """What a tool gave, which may be a researcher's own. DEAP's give their children in a tuple.

    It takes the brain settings of `like`, the run's blank team, as it would from a checkpoint,
    and any of its parts that it lacks.
    """
    if isinstance(team, tuple) and team:
        team = team[0]
    if not isinstance(team, Team) or team.side != like.side:
        raise InputError(
            f"the tool for {maker} must return a Team of {like.side}, not {team!r:.60}"
        )
    if team.brain != like.brain:
        raise InputError(f"the tool for {maker} gave {team.brain} brains, not {like.brain}")
    if team.settings is like.settings and team.genomes.keys() >= like.genomes.keys():
        return team
    return replace(team, settings=like.settings, genomes={**like.genomes, **team.genomes})


@functools.cache
def _fitness_type(objectives: int) -> type[base.Fitness]:
    return type("Fitness", (base.Fitness,), {"weights": (1.0,) * objectives})
