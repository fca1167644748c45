"""`evopitch compare`."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli import options
from sandbox.cli.dry_run import print_job_script


def compare(
    runs: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Runs of one game, finished or not.")
    ],
    out: Annotated[
        Path, typer.Option(metavar="PATH", help="The folder for the tables and figures.")
    ] = Path("comparison"),
    games: Annotated[int, typer.Option(metavar="N", help="How many each champion plays.")] = 30,
    points: Annotated[int, typer.Option(metavar="N", help="On each curve; 0 for none.")] = 8,
    curve_games: Annotated[
        int | None, typer.Option(metavar="N", help="For a curve's champions. Default: --games.")
    ] = None,
    ticks: Annotated[
        int | None,
        typer.Option(metavar="N", help="Compare at this budget. Default: what all have spent."),
    ] = None,
    generations: Annotated[
        int | None, typer.Option(metavar="N", help="Or after this many generations.")
    ] = None,
    latest: Annotated[
        bool, typer.Option("--latest", help="Or as they stand, for runs given equal --minutes.")
    ] = False,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Test groups only against the one that has this run."),
    ] = None,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY", help="A setting that makes no groups; may be repeated."),
    ] = None,
    metric: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="lead (the default), wins, points or fitness."),
    ] = None,
    opponent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEAM", help=f"In place of the default; may be repeated. {options.TEAM_HELP}"
        ),
    ] = None,
    neutral: options.Neutral = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Each champion's first; then N+1...")] = 0,
    seconds: options.Seconds = None,
    config: options.Config = None,
    assignments: options.Set = None,
    own_rules: Annotated[
        bool, typer.Option("--own-rules", help="Where runs' rules differ, let each keep its own.")
    ] = False,
    force: options.Force = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    cluster: options.Cluster = None,
    dry_run: options.DryRun = False,
) -> None:
    """Group runs by their settings, and test which groups do better."""
    if dry_run:
        return print_job_script(workers, scheduler, cluster)
    from sandbox.analysis.comparison import comparing
    from sandbox.analysis.comparison.summary import summary
    from sandbox.analysis.text import printable
    from sandbox.cli.console import console, progress_of

    with progress_of("game") as progress:
        comparison = comparing.compare(
            *runs,
            out=out,
            games=games,
            points=points,
            curve_games=curve_games,
            ticks=ticks,
            generations=generations,
            latest=latest,
            baseline=baseline,
            ignore=ignore or (),
            metric=metric,
            opponents=opponent or (),
            neutrals=neutral or (),
            seed=seed,
            seconds=seconds,
            config=config,
            settings=options.settings_from(assignments),
            own_rules=own_rules,
            workers=workers,
            scheduler=scheduler,
            cluster=cluster,
            overwrite=force,
            progress=progress,
        )
    print(summary(comparison), flush=True)
    console.print(f"Wrote the tables and figures in {printable(str(out))}")
