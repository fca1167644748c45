"""`evopitch play`."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli import options
from sandbox.cli.dry_run import print_job_script
from sandbox.errors import InputError


def play(
    game: options.Game,
    teams: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TEAM...", help=f"In seat order. {options.TEAM_HELP}", show_default=False
        ),
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="How many to play. Default: 1.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The first game's; then N+1...")] = 0,
    seconds: options.Seconds = None,
    config: options.Config = None,
    assignments: options.Set = None,
    match: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play again the match that stopped a run.")
    ] = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Save a replay; with --games, as PATH/<seed>.replay."),
    ] = None,
    force: options.Force = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a game.")] = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    cluster: options.Cluster = None,
    dry_run: options.DryRun = False,
) -> None:
    """Play teams against each other; a seat left out gets its default."""
    if dry_run:
        return print_job_script(workers, scheduler, cluster)
    from sandbox.cli.playing import report_series
    from sandbox.evolution.executors import Where
    from sandbox.game import find_game
    from sandbox.match_file import read_match
    from sandbox.series import Tape, arrange, play_series, team_names

    found, count = find_game(game), 1 if games is None else games
    if match is None:
        first = arrange(
            found, teams or [], seed, seconds, config, options.settings_from(assignments)
        )
        names = team_names(found, teams or [])
    elif teams or seed or seconds is not None or config or assignments:
        raise InputError("--match has its own teams, seed, time limit and settings: leave them out")
    else:
        first = read_match(found, match)
        names = [str(match.with_name(f"seat{seat}-0.toml")) for seat in range(len(found.seats))]
    tape = None if record is None else Tape(record, games is not None, names, force)
    results = play_series(first, count, Where(workers, scheduler, cluster), tape)
    report_series(found, names, results, count, as_json, record)
