"""`evopitch evolve` and `evopitch resume`."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli import options
from sandbox.cli.dry_run import print_job_script
from sandbox.cli.stopping import UNFINISHED

Ticks = Annotated[
    int | None, typer.Option(metavar="N", help="Stop when its games have had this many in all.")
]


def evolve(
    game: options.Game,
    preset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Such as default, smoke or paper."),
    ] = None,
    config: options.Config = None,
    assignments: options.Set = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the run. Default: 0.")
    ] = None,
    generations: options.Generations = None,
    ticks: Ticks = None,
    minutes: options.Minutes = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new folder. Default: runs/GAME-N.")
    ] = None,
    start_from: Annotated[
        list[str] | None,
        typer.Option(
            "--from", metavar="TEAM|DIR", help="Start from this team, or this run's population."
        ),
    ] = None,
    resume_if_exists: Annotated[
        bool,
        typer.Option(
            "--resume-if-exists", help="Go on with the run in --out; exit with 75 if unfinished."
        ),
    ] = False,
    screenshot_every: Annotated[
        int | None, typer.Option(metavar="N", help="Picture the champions every N generations.")
    ] = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    cluster: options.Cluster = None,
    dry_run: options.DryRun = False,
) -> None:
    """Coevolve teams in a new run folder."""
    if dry_run:
        return print_job_script(workers, scheduler, cluster)
    from sandbox.cli.evolving import RunDisplay
    from sandbox.evolution import launch

    with RunDisplay(workers=workers, scheduler=scheduler, cluster=cluster) as display:
        launch.evolve(
            game,
            preset=preset,
            config=config,
            settings=options.settings_from(assignments),
            seed=seed,
            generations=generations,
            ticks=ticks,
            minutes=minutes,
            out=out,
            start_from=start_from or (),
            resume_if_exists=resume_if_exists,
            screenshot_every=screenshot_every,
            workers=workers,
            scheduler=scheduler,
            cluster=cluster,
            observer=display,
        )
    if resume_if_exists and display.unfinished:
        raise typer.Exit(UNFINISHED)


def resume(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The run's folder.")],
    generations: options.Generations = None,
    ticks: Ticks = None,
    minutes: options.Minutes = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    cluster: options.Cluster = None,
    dry_run: options.DryRun = False,
) -> None:
    """Carry a run on, exactly as if it had never stopped."""
    if dry_run:
        return print_job_script(workers, scheduler, cluster)
    from sandbox.cli.evolving import RunDisplay
    from sandbox.evolution import launch

    with RunDisplay(workers=workers, scheduler=scheduler, cluster=cluster) as display:
        launch.resume(
            folder,
            generations=generations,
            ticks=ticks,
            minutes=minutes,
            workers=workers,
            scheduler=scheduler,
            cluster=cluster,
            observer=display,
        )
