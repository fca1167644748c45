"""`evopitch tournament`."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli import options
from sandbox.cli.dry_run import print_job_script


def tournament(
    teams: Annotated[
        list[str],
        typer.Argument(
            metavar="DIR|TEAM...", help=f"One run, for its champions; or teams. {options.TEAM_HELP}"
        ),
    ],
    games: Annotated[int, typer.Option(metavar="N", help="How many each pair plays.")] = 20,
    every: options.Every = None,
    neutral: options.Neutral = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Each pair's first; then N+1...")] = 0,
    seconds: options.Seconds = None,
    config: options.Config = None,
    assignments: options.Set = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Save replays, as PATH/<#>v<#>-<seed>.replay."),
    ] = None,
    force: options.Force = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print it all as JSON.")] = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    cluster: options.Cluster = None,
    dry_run: options.DryRun = False,
) -> None:
    """Rate a run's champions, or any teams, in a round robin."""
    if dry_run:
        return print_job_script(workers, scheduler, cluster)
    from sandbox.analysis import round_robin
    from sandbox.cli.console import progress_of
    from sandbox.cli.ranking import print_tournament

    with progress_of("game") as progress:
        held = round_robin.tournament(
            *teams,
            games=games,
            every=every,
            neutrals=neutral or (),
            seed=seed,
            seconds=seconds,
            config=config,
            settings=options.settings_from(assignments),
            workers=workers,
            scheduler=scheduler,
            cluster=cluster,
            record=record,
            overwrite=force,
            progress=progress,
        )
    print_tournament(held, as_json)
