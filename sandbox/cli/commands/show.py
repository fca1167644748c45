"""`evopitch show`."""

from typing import Annotated

import typer

from sandbox.cli import options


def show(
    team: Annotated[str, typer.Argument(metavar="TEAM", help=options.TEAM_HELP)],
    simplify: Annotated[
        bool, typer.Option("--simplify", help="Strip each down to what affects its play.")
    ] = False,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="Its game, if that is a .py file or in doubt."),
    ] = None,
) -> None:
    """Print a team's programs."""
    from sandbox.cli.showing import show_teams

    show_teams(team, simplify, game)
