"""Playing a tournament: every line-up of the teams, on the same seeds."""

import functools
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sandbox.analysis.entrants import Entrant, Field, default, runs_of
from sandbox.analysis.gathering import gather
from sandbox.analysis.referee import Progress, Referee
from sandbox.analysis.standings import Played, Tournament
from sandbox.errors import InputError, check_range
from sandbox.evolution.executors import Where
from sandbox.lookup import TeamSpec
from sandbox.match import Fixture, Result
from sandbox.recording import check_recordable, play_to_bytes
from sandbox.replay import SUFFIX
from sandbox.seats import is_contest, scoring_seats, scoring_sides
from sandbox.seeds import MAX_SEED
from sandbox.series import arrange
from worlds.writing import write_file

MAX_GAMES = 200_000  # in all; every result is kept


def tournament(
    *teams: TeamSpec,
    games: int = 20,
    every: int | None = None,
    neutrals: Sequence[TeamSpec] = (),
    seed: int = 0,
    seconds: float | None = None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    cluster: str | Path | None = None,
    record: str | Path | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Tournament:
    """A round robin of `games` games a pair, among a run's champions or the teams given.

    `record` names a folder for a replay of each game.
    """
    field = gather(teams, every, neutrals)
    first = agree_on_rules(field, seed, seconds, config, settings)
    referee = Referee(Where(workers, scheduler, cluster), progress)
    return hold(field, first, games, referee, record, overwrite)


def agree_on_rules(
    field: Field,
    seed: int,
    seconds: float | None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Fixture:
    """A fixture with the rules of the teams' runs. As in `play`, those must not differ."""
    runs = runs_of([*field.entrants, *field.neutrals])
    return arrange(field.game, (), seed, seconds, config, settings, runs)


def hold(
    field: Field,
    first: Fixture,
    games: int,
    referee: Referee,
    record: str | Path | None = None,
    overwrite: bool = False,
) -> Tournament:
    _check_size(field, games)
    check_range("the last game's seed", first.seed + games - 1, 0, MAX_SEED)
    game, schedule = field.game, list(_schedule(field, games))
    neutrals = {side.name: _neutral(field, side.name) for side, scores in game.seats if not scores}

    def fixture(turn: int, teams: Sequence[int]) -> Fixture:
        entrants = (field.entrants[team] for team in teams)
        seated = [next(entrants) if scores else neutrals[side.name] for side, scores in game.seats]
        return first._replace(teams=tuple([each.team] for each in seated), seed=first.seed + turn)

    fixtures = list(itertools.starmap(fixture, schedule))
    if record is None:
        results = list(referee.map(Fixture.play, fixtures))
    else:
        check_recordable(first)
        job = functools.partial(_play_and_record, everyone=[*field.entrants, *neutrals.values()])
        results = []
        for (result, replay), (_, teams) in zip(referee.map(job, fixtures), schedule, strict=True):
            name = f"{'v'.join(map(str, teams))}-{result.seed}{SUFFIX}"
            write_file(Path(record, name), replay, overwrite=overwrite)
            results.append(result)
    played = [Played(teams, result) for (_, teams), result in zip(schedule, results, strict=True)]
    return Tournament(field, played, first.seconds)


def count_line_ups(field: Field) -> int:
    return math.prod(
        math.comb(len(_entered(field, side)), len(scoring_seats(field.game, side)))
        for side in scoring_sides(field.game)
    )


def _entered(field: Field, side: str) -> list[int]:
    return [team for team, entrant in enumerate(field.entrants) if entrant.side == side]


def _neutral(field: Field, side: str) -> Entrant:
    """For a seat that does not score. If another of its side does, the default team takes it."""
    return {each.side: each for each in field.neutrals}.get(side) or default(field.game, side)


def _check_size(field: Field, games: int) -> None:
    for side in scoring_sides(field.game):
        needed = len(scoring_seats(field.game, side)) if is_contest(field.game) else 2
        if (entered := len(_entered(field, side))) < needed:
            raise InputError(
                f"a tournament of {field.game.name} needs {needed} or more teams of {side}, and has"
                f" {entered}; add one, such as {field.game.sides[side].default_team}"
            )
    check_range("games", games, 1, MAX_GAMES)
    if (total := games * count_line_ups(field)) > MAX_GAMES:
        raise InputError(
            f"that is {total:,} games, and a tournament has {MAX_GAMES:,} at most;"
            " lower --games, or enter fewer teams"
        )


def _schedule(field: Field, games: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each game's turn, and the entrant in each seat that scores.

    Teams of one side move on a seat with each turn, so that two swap ends.
    """
    seats = {side: scoring_seats(field.game, side) for side in scoring_sides(field.game)}
    choices = [itertools.combinations(_entered(field, side), len(seats[side])) for side in seats]
    for turn, line_up in itertools.product(range(games), itertools.product(*choices)):
        seated = {
            seat: teams[(place + turn) % len(teams)]
            for own, teams in zip(seats.values(), line_up, strict=True)
            for place, seat in enumerate(own)
        }
        yield turn, tuple(seated[seat] for seat in sorted(seated))


def _play_and_record(fixture: Fixture, everyone: Sequence[Entrant]) -> tuple[Result, bytes]:
    # A job and its fixtures reach a worker in one message, so they still share their teams.
    names = {id(entrant.team): entrant.name for entrant in everyone}
    return play_to_bytes(fixture, [names[id(team)] for (team,) in fixture.teams])
