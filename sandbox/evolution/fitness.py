"""From the results of a generation's games to each team's fitness."""

import collections
import math
import statistics
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from sandbox.config import Evolution
from sandbox.errors import InputError
from sandbox.evolution.pools import Pairing, Pool
from sandbox.game import Agent, Game
from sandbox.match import Result
from sandbox.seats import scoring_sides

type Values = tuple[float, ...]  # a team's fitness, then any further objectives


class Appearance(NamedTuple):
    """A team's part in one game."""

    result: Result
    seat: int
    earned: Sequence[float]  # the fitness of each agent that it supplied
    pairing: Pairing  # who played


def appearances(
    game: Game,
    agents: Sequence[Agent],
    played: Sequence[Pool],
    results: Sequence[Result],
    relative: bool,
) -> dict[str, dict[int, list[Appearance]]]:
    """By side and team. `relative` takes from each agent its side's mean in that pool."""
    found = {side: collections.defaultdict[int, list[Appearance]](list) for side in game.sides}
    # Agents are in seat order, so those of a seat run from its start to the next seat's.
    starts = [sum(agent.seat < seat for agent in agents) for seat in range(len(game.seats) + 1)]
    seats = [(i, found[s.side.name], starts[i], starts[i + 1]) for i, s in enumerate(game.seats)]
    waiting = iter(results)
    for pool in played:
        outcomes = [next(waiting) for _ in pool]
        rows = [result.agent_fitness for result in outcomes]
        if relative:
            rows = _above_par(game, agents, rows)
        for pairing, result, row in zip(pool, outcomes, rows, strict=True):
            for (seat, teams, first, stop), group in zip(seats, pairing, strict=True):
                for turn, team in enumerate(group):
                    earned = row[first + turn : stop : len(group)]
                    teams[team].append(Appearance(result, seat, earned, pairing))
    return {side: dict(teams) for side, teams in found.items()}


def evaluated(
    evaluate: Callable[[Sequence[Appearance]], Any], games: Sequence[Appearance]
) -> Values:
    given = evaluate(games)
    try:
        values = tuple(map(float, given if isinstance(given, Sequence | np.ndarray) else [given]))
    except TypeError, ValueError:
        values = ()
    if not values or not all(map(math.isfinite, values)):
        raise InputError(f"a team's fitness must be one or more finite numbers, not {given!r:.60}")
    return values


def best(fitness: Sequence[float], count: int) -> list[int]:
    """That many teams, the fittest first."""
    return sorted(range(len(fitness)), key=lambda team: -fitness[team])[:count]


def reordered(
    fitness: Sequence[float], finalists: Sequence[int], finals: Sequence[float]
) -> list[float]:
    """The finalists, given fittest first, take each other's fitness in their finals' order."""
    settled = list(fitness)
    for winner, place in zip(best(finals, len(finals)), finalists, strict=True):
        settled[finalists[winner]] = fitness[place]
    return settled


def roulette_shares(fitness: Sequence[float]) -> list[float]:
    """Of the wheel: none for a fitness below 0, and equal ones if nobody has earned any."""
    shares = [max(value, 0.0) for value in fitness]
    return shares if any(shares) else [1.0] * len(shares)


def breeding_stock(fitness: Sequence[float], settings: Evolution) -> Sequence[int]:
    """The teams that may be parents. A survivor is one that earned a whole reward."""
    everyone = range(len(fitness))
    if settings.parents != "survivors":
        return everyone
    nearest_misses = best(fitness, math.ceil(len(fitness) / 4))
    return [team for team in everyone if fitness[team] >= 1.0] or nearest_misses


def _above_par(game: Game, agents: Sequence[Agent], rows: list[list[float]]) -> list[list[float]]:
    """A side's mean in a pool is the part that the level and the opponents explain."""
    fitness = np.array(rows)
    sides = np.array([game.seats[agent.seat].side.name for agent in agents])
    scoring = scoring_sides(game)  # the others have no rivals in a pool
    means = {
        side: statistics.fmean(fitness[:, sides == side].flat) if side in scoring else 0.0
        for side in game.sides
    }
    return (fitness - [means[side] for side in sides]).tolist()
