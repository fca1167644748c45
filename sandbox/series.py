"""A series of games between given teams."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sandbox.clock import ticks_in
from sandbox.config import config_model, configure, file_layer, user_layers
from sandbox.errors import InputError, check_range, unknown
from sandbox.evolution.executors import Where, open_executor
from sandbox.evolution.folder import RunFolder
from sandbox.files import flatten
from sandbox.game import Game, find_game
from sandbox.lookup import TeamSpec, find_team, name_of
from sandbox.match import Fixture, Match, Result
from sandbox.seeds import MAX_SEED
from sandbox.settings import Layer, Section, fields
from sandbox.teams import Team
from worlds.writing import write_file

if TYPE_CHECKING:  # what records is imported where it is used, so that other games start sooner
    from sandbox.replay import Replay

MAX_GAMES = 10_000_000


class Tape(NamedTuple):
    """Where a series is recorded."""

    path: Path
    is_folder: bool  # of `<seed>.replay`
    names: Sequence[str]  # of the teams
    overwrite: bool


def play(
    game: str | Path,
    *teams: TeamSpec,
    games: int = 1,
    seed: int = 0,
    seconds: float | None = None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    cluster: str | Path | None = None,
    record: str | Path | None = None,
    overwrite: bool = False,
) -> list[Result]:
    """Play games with seeds from `seed` up. Teams are in seat order; the rest get the defaults.

    `record` names a replay's file, or for several games a folder.
    """
    found = find_game(game)
    first = arrange(found, teams, seed, seconds, config, settings)
    names = team_names(found, teams)
    tape = None if record is None else Tape(Path(record), games > 1, names, overwrite)
    return list(play_series(first, games, Where(workers, scheduler, cluster), tape))


def record(
    game: str | Path,
    *teams: TeamSpec,
    seed: int = 0,
    seconds: float | None = None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
) -> "Replay":
    """The match that `play` would play with this seed, to be watched, studied or saved."""
    from sandbox import recording

    found = find_game(game)
    fixture = arrange(found, teams, seed, seconds, config, settings)
    return recording.record(fixture, team_names(found, teams))


def new_match(
    game: str | Path,
    *teams: TeamSpec,
    seed: int = 0,
    seconds: float | None = None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Match:
    """The match that `play` would play with this seed, to be stepped by the caller."""
    return Match(arrange(find_game(game), teams, seed, seconds, config, settings))


def load_team(game: str | Path, side: str, team: TeamSpec) -> Team:
    found = find_game(game)
    if side not in found.sides:
        raise unknown("side", side, found.sides)
    return find_team(team, found, found.sides[side]).team


def arrange(
    game: Game,
    teams: Sequence[TeamSpec],
    seed: int,
    seconds: float | None,
    config: str | Path | None,
    settings: Mapping[str, Any] | None,
    other_runs: Sequence[RunFolder] = (),
) -> Fixture:
    """Check what was asked for, and turn it into a fixture, by the rules of `other_runs` too."""
    sides = [seat.side for seat in game.seats]
    if len(teams) > len(sides):
        names = ", ".join(side.name for side in sides)
        raise InputError(f"{game.name} has {len(sides)} seats ({names}), not {len(teams)}")
    seconds = game.seconds if seconds is None else seconds
    ticks_in(seconds)
    check_range("seed", seed, 0, MAX_SEED)
    specs = [*teams, *(side.default_team for side in sides[len(teams) :])]
    found = [find_team(spec, game, side) for spec, side in zip(specs, sides, strict=True)]
    runs = [run for _, run in found if run is not None]
    rules = _rules(game, [*runs, *other_runs], user_layers(game, config, settings))
    seated = tuple([team] for team, _ in found)
    return Fixture(game.address, rules, seated, seed, seconds, game.levels(rules, False))


def team_names(game: Game, teams: Sequence[TeamSpec]) -> list[str]:
    """For every seat, what the user called its team."""
    return [*map(name_of, teams), *(seat.side.default_team for seat in game.seats[len(teams) :])]


def play_series(
    first: Fixture, games: int, where: Where, tape: Tape | None = None
) -> Iterator[Result]:
    """Results, as they come, of that fixture and of those with the next seeds."""
    check_range("games", games, 1, MAX_GAMES)
    check_range("the last game's seed", first.seed + games - 1, 0, MAX_SEED)
    fixtures = (first._replace(seed=first.seed + index) for index in range(games))
    if tape is None:
        with open_executor(where, first, games) as executor:
            yield from executor.map(Fixture.play, fixtures, games)
        return
    from sandbox.recording import check_recordable, play_to_bytes
    from sandbox.replay import SUFFIX

    check_recordable(first)
    job = functools.partial(play_to_bytes, names=tape.names)
    in_folder = tape.is_folder or tape.path.is_dir()
    with open_executor(where, first, games) as executor:
        for result, replay in executor.map(job, fixtures, games):
            path = tape.path / f"{result.seed}{SUFFIX}" if in_folder else tape.path
            write_file(path, replay, overwrite=tape.overwrite)
            yield result


def _rules(game: Game, runs: Sequence[RunFolder], chosen: Sequence[Layer]) -> Section:
    """The rules of the runs that the teams came from, under what the user chose."""
    names = [name for name, _ in fields(game.settings)]
    of_evolve = {name for name, _ in fields(config_model(game))}.difference(names)
    for name in of_evolve.intersection(chosen[-1].values):
        raise InputError(f"--set: {name} is a setting of evolve, and does not change a game")

    def settled(base: Sequence[Layer]) -> Section:
        return configure(game, [*base, *chosen]).part(game.settings)

    def rules_of(run: RunFolder) -> Layer:
        source, values = file_layer(game, run.config_path)
        skipped = game.training_settings
        return Layer(source, {k: v for k, v in values.items() if not k.startswith(skipped)})

    each = [settled([rules_of(run)]) for run in runs] or [settled([])]
    first, *others = [flatten(rules.model_dump(), game.name) for rules in each]
    for run, other in zip(runs[1:], others, strict=True):
        for name in names:
            if first[name] != other[name]:
                raise InputError(
                    f"{runs[0].path} has {name} = {first[name]}, but {run.path} has {other[name]};"
                    f" choose with --set {name}=VALUE or --config {runs[0].config_path}"
                )
    return each[0]
