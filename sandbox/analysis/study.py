"""What a report finds out about a run, and about several together, by reading and by playing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sandbox.analysis.entrants import (
    Entrant,
    Field,
    champion,
    champions_field,
    finished_generations,
)
from sandbox.analysis.gathering import gather
from sandbox.analysis.heat import Heat, survey
from sandbox.analysis.referee import Referee
from sandbox.analysis.round_robin import agree_on_rules, count_line_ups, hold
from sandbox.analysis.standings import Tournament
from sandbox.analysis.verdict import Verdict, judge
from sandbox.errors import InputError
from sandbox.evolution.folder import RunFolder
from sandbox.files import flatten
from sandbox.match import Fixture
from sandbox.series import arrange
from worlds.errors import WorldError

_TOURNAMENT_SECONDS = 18_000  # of game time for each tournament, before rounding up
_MOST_GAMES = 20  # a pair


class Effort(NamedTuple):
    """How a report's games are played. What is None is chosen to suit each run."""

    games: int | None
    every: int | None
    seed: int
    seconds: float | None
    referee: Referee


@dataclass
class Study:
    run: RunFolder
    settings: dict[str, Any]
    finished: list[int]
    log: list[dict[str, float]]
    champions: list[Entrant] = field(default_factory=list)  # the latest of each side
    tournament: Tournament | None = None
    verdicts: list[Verdict] = field(default_factory=list)
    heat: list[Heat] = field(default_factory=list)  # of the first generation, and the latest
    notes: list[str] = field(default_factory=list)  # why something is missing

    @property
    def name(self) -> str:
        return str(self.run.path)


def read_run(run: RunFolder) -> Study:
    """The run as it stands now. Generations that finish from here on are left out."""
    finished = finished_generations(run)
    latest = max(finished, default=-1)
    log = [row for row in run.log() if row["generation"] <= latest]
    study = Study(run, flatten(run.config.model_dump(), run.config_path), finished, log)
    if finished:
        study.champions = [champion(run, side, latest) for side in run.game.sides]
    return study


def play_run(study: Study, effort: Effort) -> None:
    """Add what only games can tell."""
    run, finished = study.run, study.finished
    if not finished:
        return
    try:
        first = arrange(run.game, [run], effort.seed, effort.seconds, None, None)
    except (InputError, WorldError) as error:  # such as a file of rooms that has since moved
        study.notes.append(f"No games could be played: {error}")
        return
    if len(finished) > 1:
        entered = champions_field(run, finished, effort.every)
        study.tournament = _hold(entered, first, effort)
    study.verdicts = judge(run, finished, study.tournament, first, effort.referee)
    study.heat = survey(run, sorted({finished[0], finished[-1]}), first, effort.referee)


def head_to_head(studies: Sequence[Study], effort: Effort) -> Tournament | str:
    """A tournament of the latest champions of runs of one game, or why there is none."""
    specs = [f"{study.name}@{study.finished[-1]}" for study in studies if study.finished]
    try:
        entered = gather([studies[0].run.game.address, *specs], None, ())
        return _hold(entered, agree_on_rules(entered, effort.seed, effort.seconds), effort)
    except (InputError, WorldError) as error:
        return f"These runs did not meet; for that, use evopitch tournament. {error}"


def _hold(entered: Field, first: Fixture, effort: Effort) -> Tournament:
    affordable = _TOURNAMENT_SECONDS / first.seconds / max(count_line_ups(entered), 1)
    games = min(2 * math.ceil(affordable / 2), _MOST_GAMES)  # even, for the change of ends
    return hold(entered, first, effort.games or games, effort.referee)
