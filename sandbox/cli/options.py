"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.errors import InputError

TEAM_HELP = "A built-in name, a team file, a run folder, RUN@GENERATION, or a .py policy."

Game = Annotated[str, typer.Argument(metavar="GAME", help="quidditch, tag, arena, or a .py file.")]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="A TOML file of settings.")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one setting; may be repeated."),
]
Generations = Annotated[
    int | None, typer.Option(metavar="N", help="Stop when the run has this many in all.")
]
Minutes = Annotated[
    float | None, typer.Option(metavar="M", help="Stop with the generation in which time is up.")
]
Workers = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="Processes that play games. Default: one for each available CPU."
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play them on this running Dask cluster.")
]
Cluster = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Play them in batch jobs, as this file says.")
]
DryRun = Annotated[
    bool,
    typer.Option("--dry-run", help="With --cluster, print the job script and do nothing else."),
]
Every = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="Enter every Nth champion. Default: 10, or what suits the run's length."
    ),
]
Neutral = Annotated[
    list[str] | None,
    typer.Option(metavar="TEAM", help="For a seat that does not score, such as the balls'."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace files that differ.")]
Seconds = Annotated[
    float | None,
    typer.Option(metavar="S", help="The time limit. Quidditch: 120. Tag: 30. Arena: 60."),
]


def settings_from(assignments: list[str] | None) -> dict[str, str]:
    settings = {}
    for assignment in assignments or []:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set {assignment}: write KEY=VALUE, such as radar.noise=0.1")
        settings[name.strip().lower()] = value.strip().strip("\"'")
    return settings
