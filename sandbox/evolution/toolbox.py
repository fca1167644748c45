"""The DEAP toolbox that holds a run's algorithm. A researcher may replace any tool in it."""

import statistics
from collections.abc import Callable, Sequence

from deap import base

from sandbox.brains import KINDS
from sandbox.config import Config
from sandbox.errors import InputError, unknown
from sandbox.evolution.fitness import Appearance
from sandbox.evolution.pools import checked_pools, pools
from sandbox.evolution.selection import InTurn, lexicase, roulette, tournaments
from sandbox.evolution.species import Species
from sandbox.evolution.variation import TeamOperators
from sandbox.game import Game

type Algorithm = Callable[[base.Toolbox], object]  # registers its own tools

_TOOLS = ("team", "select", "mate", "mutate", "trade", "evaluate", "pools")


def make_toolbox(game: Game, config: Config, algorithm: Algorithm | None = None) -> base.Toolbox:
    """Like DEAP's own, its tools draw from the global `random`, which the run seeds."""
    evolution, agents = config.evolution, game.agents(config.part(game.settings))
    tallies = [event.tally for event in game.events]
    for name in set(evolution.statistics) - set(tallies):
        raise unknown("statistic", name, tallies, "evolution.statistics")
    operators = {name: TeamOperators(game, side, config) for name, side in game.sides.items()}
    toolbox = base.Toolbox()
    toolbox.register("team", lambda side: operators[side].create())
    toolbox.register("select", tournaments, size=evolution.tournament)
    by_tournament = toolbox.select
    if other := {"roulette": roulette, "lexicase": lexicase}.get(evolution.selection):
        toolbox.register("select", other)
    toolbox.register("mate", lambda team, other: operators[team.side].mate(team, other))
    toolbox.register("mutate", lambda team: operators[team.side].mutate(team))
    toolbox.register("trade", lambda team, other: operators[team.side].trade(team, other))
    toolbox.register("evaluate", _best_agent if evolution.pools == "groups" else _mean_of_agents)
    toolbox.register("pools", pools, game, agents, evolution)

    if algorithm is not None:
        _apply(algorithm, toolbox)
        own_pools = toolbox.pools
        toolbox.register("pools", lambda teams: checked_pools(game, own_pools(teams), teams))
    speciation = KINDS[config.brain].speciation(getattr(config, config.brain))
    if speciation and toolbox.select is by_tournament:
        toolbox.register(
            "parents", lambda judged, _: Species(judged, speciation, evolution.tournament)
        )
    else:
        toolbox.register("parents", InTurn, toolbox.select)
    return toolbox


def _apply(algorithm: Algorithm, toolbox: base.Toolbox) -> None:
    """A tool under a name that nothing calls would leave an experiment quietly unchanged."""
    if not callable(algorithm):
        raise InputError("algorithm must be a function that registers tools in the toolbox given")
    before = dict(vars(toolbox))
    algorithm(toolbox)
    if all(getattr(toolbox, name, None) is before[name] for name in _TOOLS):
        for name in vars(toolbox).keys() - before.keys():
            raise unknown("tool", name, _TOOLS, "algorithm")


def _mean_of_agents(games: Sequence[Appearance]) -> float:
    return statistics.fmean([value for game in games for value in game.earned])


def _best_agent(games: Sequence[Appearance]) -> float:
    return max(value for game in games for value in game.earned)
