"""The teams that a run starts from, when it does not start from random ones."""

import os.path
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sandbox.brains import KINDS
from sandbox.config import Config
from sandbox.errors import InputError
from sandbox.evolution.fitness import best
from sandbox.evolution.folder import RunFolder
from sandbox.evolution.generation import Populations
from sandbox.game import Game
from sandbox.lookup import TeamSpec, built_in_team, load_teams
from sandbox.scripts import is_script
from sandbox.teams import Team

_NO_GENES = "a Python policy has no genes to start from"


class Source(NamedTuple):
    name: str
    run: RunFolder | None  # if it is a run's whole population
    teams: Populations
    fitness: dict[str, Sequence[float]]  # likewise


def find_source(spec: TeamSpec, game: Game) -> Source:
    """A run stands for its latest population, and anything else for the teams that it names."""
    built_in = [s for s in game.sides.values() if str(spec).lower() in game.built_in_teams(s)]
    if isinstance(spec, Team):
        name, teams = spec.side, [spec]
    elif isinstance(spec, str) and built_in:
        name, teams = spec.lower(), [built_in_team(game, side, spec.lower()) for side in built_in]
    elif not isinstance(spec, str | Path | RunFolder) or is_script(spec):
        raise InputError(_NO_GENES)
    elif isinstance(spec, RunFolder) or os.path.isdir(spec):
        run = RunFolder.of(game, spec)
        latest = run.latest_generation()
        name = f"{run.path.resolve().name}@{latest.number}"
        return Source(f"the population of {name}", run, latest.teams, dict(latest.fitness))
    else:
        name, teams = Path(spec).name, load_teams(spec, game)
    if teams[0].brain not in KINDS:
        raise InputError(_NO_GENES)
    if teams[0].game != game.name:
        raise InputError(f"{name}: is a team of {teams[0].game}, not {game.name}")
    return Source(name, None, {team.side: [team] for team in teams}, {})


def gather_founders(sources: Sequence[Source], game: Game, config: Config) -> Populations:
    """By side. Teams that were named come first, and populations share what room is left."""
    kind, size = KINDS[config.brain], config.evolution.population
    settings, founders = config.part(kind.settings, kind.name), {}
    for source in sources:
        for brain in {teams[0].brain for teams in source.teams.values()} - {kind.name}:
            raise InputError(
                f"{source.name} has {brain} brains, not {kind.name}; add --set brain={brain}"
            )
    for side in game.sides:
        teams = [team for s in sources if s.run is None for team in s.teams.get(side, ())]
        if len(teams) > size:
            raise InputError(f"{len(teams)} teams of {side} do not fit a population of {size}")
        runs = [source for source in sources if source.run is not None]
        for number, source in enumerate(runs):
            kept = best(source.fitness[side], (size - len(teams)) // (len(runs) - number))
            teams += [source.teams[side][index] for index in sorted(kept)]
        if teams:
            founders[side] = [replace(team, settings=settings) for team in teams]
    return founders
