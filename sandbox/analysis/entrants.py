"""The teams that an analysis plays, each with its name and the run that it came from."""

import copy
import itertools
import os.path
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sandbox.config import MAX_GENERATIONS
from sandbox.errors import InputError, check_range
from sandbox.evolution.folder import RunFolder
from sandbox.game import Game
from sandbox.lookup import TeamSpec, find_team, name_of
from sandbox.seats import neutral_sides, scoring_sides
from sandbox.teams import Team

MAX_ENTRANTS = 64
_USUAL_CHAMPIONS = 16  # at most, of a side: the games grow with the square of this


class Entrant(NamedTuple):
    name: str
    team: Team
    run: RunFolder | None = None
    generation: int | None = None

    @property
    def side(self) -> str:
        return self.team.side

    @property
    def lineage(self) -> tuple[Path, str] | None:
        """What the champions of one side of one run have in common."""
        if self.run is None or self.generation is None:
            return None
        return self.run.path.resolve(), self.side


class Field(NamedTuple):
    game: Game
    entrants: list[Entrant]  # of the sides that score, side by side
    neutrals: list[Entrant]  # one for each side that does not


def enter(spec: TeamSpec, game: Game, side: str) -> Entrant:
    team, run = find_team(spec, game, game.sides[side])
    if run is None:
        # A copy, so that a team entered twice is two entrants' own.
        return Entrant("team" if isinstance(spec, Team) else name_of(spec), copy.copy(team))
    name = str(spec.path if isinstance(spec, RunFolder) else spec)
    if os.path.isdir(name):
        return Entrant(name, team, run, int(run.champion_path(side).parent.name))
    number = Path(name).resolve().parent.name if os.path.isfile(name) else name.rpartition("@")[2]
    return Entrant(name, team, run, int(number) if number.isdecimal() else None)


def default(game: Game, side: str) -> Entrant:
    return enter(game.sides[side].default_team, game, side)


def champion(run: RunFolder, side: str, generation: int) -> Entrant:
    return Entrant(f"{run.path}@{generation}", run.champion(side, generation), run, generation)


def champions(run: RunFolder, finished: Sequence[int], every: int | None) -> list[Entrant]:
    """Of every so many generations, for each side that scores."""
    check_champions(run, finished, every)
    chosen = sample_generations(finished, every)
    return [champion(run, side, number) for side in scoring_sides(run.game) for number in chosen]


def champions_field(run: RunFolder, finished: Sequence[int], every: int | None) -> Field:
    """A run's tournament of champions, as of these generations."""
    neutrals = [champion(run, side, finished[-1]) for side in neutral_sides(run.game)]
    return Field(run.game, champions(run, finished, every), neutrals)


def check_champions(run: RunFolder, finished: Sequence[int], every: int | None) -> None:
    count = len(sample_generations(finished, every)) * len(scoring_sides(run.game))
    if count > MAX_ENTRANTS:
        raise InputError(
            f"{run.path}: that is {count:,} champions, and a tournament takes"
            f" {MAX_ENTRANTS} teams at most; raise --every"
        )


def finished_generations(run: RunFolder) -> list[int]:
    """Those with a champion of every side: a run in progress may be halfway through the next."""
    folders = (folder for folder in run.path.glob("champions/*") if folder.name.isdecimal())
    return sorted(
        int(folder.name)
        for folder in folders
        if all((folder / f"{side}.toml").is_file() for side in run.game.sides)
    )


def sample_generations(finished: Sequence[int], every: int | None) -> list[int]:
    """Every so many, with the first and the latest."""
    if every is None:
        every = _usual_step(max(finished, default=0))
    check_range("every", every, 1, MAX_GENERATIONS)
    return [n for n in finished if n % every == 0 or n in (finished[0], finished[-1])]


def runs_of(entrants: Sequence[Entrant]) -> list[RunFolder]:
    return list({e.run.path.resolve(): e.run for e in entrants if e.run}.values())


def _usual_step(latest: int) -> int:
    """The paper's ten, unless that would give too few champions or too many."""
    if latest < 19:
        return 1 if latest < 10 else 2
    steps = (digit * 10**power for power in itertools.count(1) for digit in (1, 2, 5))
    return next(step for step in steps if latest <= step * (_USUAL_CHAMPIONS - 1))
