"""`evopitch report`."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli import options


def report(
    runs: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Run folders, finished or not.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write it.")] = Path(
        "report.html"
    ),
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="For each pair of champions. Default: 2 to 20, as fits."),
    ] = None,
    every: options.Every = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The first game's; then N+1...")] = 0,
    seconds: options.Seconds = None,
    workers: options.Workers = None,
) -> None:
    """Write an HTML page that shows whether evolution worked."""
    from sandbox.analysis import reporting
    from sandbox.cli.console import progress_of

    with progress_of("game") as progress:
        written = reporting.report(
            *runs,
            out=out,
            games=games,
            every=every,
            seed=seed,
            seconds=seconds,
            workers=workers,
            progress=progress,
        )
    for run, verdicts in written.verdicts.items():
        lines = [f"{run}, {v.side}: {v.headline}. {' '.join(v.reasons)}" for v in verdicts]
        print("\n".join(lines) or f"{run}: no verdict; the report says why.")
    print(f"Wrote {written.path}. Open it in a browser: {written.path.resolve().as_uri()}")
