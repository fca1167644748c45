"""`evopitch serve`, `join` and `verdicts`."""

from pathlib import Path
from typing import Annotated

import typer

from sandbox.cli import options

_Token = Annotated[
    str | None,
    typer.Option(metavar="TEXT", envvar="EVOPITCH_TOKEN", help="A secret that clients must give."),
]


def serve(
    game: options.Game,
    teams: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TEAM...", help=f"For the empty places. {options.TEAM_HELP}", show_default=False
        ),
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any that is free.")] = 8765,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Any other needs a token.")
    ] = "127.0.0.1",
    token: _Token = None,
    origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Let that site's pages join.")
    ] = None,
    wait: Annotated[
        int, typer.Option(metavar="PLAYERS", help="Start when so many have a place.")
    ] = 0,
    spectators: Annotated[bool, typer.Option(help="They see everything.")] = True,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="Play one match of this length.")
    ] = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Play so many; 0, the default, is no end.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The first match's; then N+1...")] = 0,
    config: options.Config = None,
    assignments: options.Set = None,
    turing: Annotated[bool, typer.Option("--turing", help="Hold the arena's Turing test.")] = False,
    verdicts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its file. Default: verdicts.db.")
    ] = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Save a replay; of several, as PATH/<seed>.replay."),
    ] = None,
    force: options.Force = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a match.")] = False,
) -> None:
    """Host a game in real time, for bots, people and spectators."""
    from sandbox.cli.console import console
    from sandbox.cli.hosting import report_matches
    from sandbox.live import serving

    server = serving.serve(
        game,
        *teams or [],
        host=host,
        port=port,
        token=token,
        origins=origin or [],
        wait=wait,
        spectators=spectators,
        games=games,
        seed=seed,
        seconds=seconds,
        config=config,
        settings=options.settings_from(assignments),
        record=record,
        overwrite=force,
        turing=turing,
        verdicts=verdicts,
        news=console.print,
    )
    report_matches(server, as_json)


def join(
    where: Annotated[
        str,
        typer.Argument(
            metavar="ws://HOST:PORT|GAME", help="A GAME is played here, against champions."
        ),
    ],
    team: Annotated[
        str | None,
        typer.Option("--team", metavar="TEAM", help=f"A bot plays, not you. {options.TEAM_HELP}"),
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="What others call you.")] = None,
    place: Annotated[
        str | None, typer.Option("--as", metavar="PLACE", help="A side, a role or a member.")
    ] = None,
    seat: Annotated[int | None, typer.Option(metavar="N", help="A seat, from 0.")] = None,
    spectate: Annotated[bool, typer.Option("--spectate", help="Only watch.")] = False,
    token: _Token = None,
    game: Annotated[
        str | None, typer.Option(metavar="FILE", help="For a bot: the game, if it is a .py file.")
    ] = None,
    evolve: Annotated[
        bool, typer.Option("--evolve", help="Its behaviour network mates with others over chat.")
    ] = False,
    season: Annotated[
        float | None, typer.Option(metavar="S", help="Call a mating season this often.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep its latest genes as a team file.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Of the bot's chance, or of a GAME's level.")
    ] = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="Of the window.")] = "1280x720",
    software: Annotated[bool, typer.Option("--software", help="Draw without OpenGL.")] = False,
) -> None:
    """Play a place in a live match, yourself or with a bot; or watch it."""
    from sandbox.cli.console import console
    from sandbox.cli.hosting import report_end
    from sandbox.live import joining

    joining.join(
        where,
        team,
        name=name,
        place=place,
        seat=seat,
        spectate=spectate,
        token=token,
        game=game,
        evolve=evolve,
        season=season,
        out=out,
        seed=seed,
        size=size,
        software=software,
        ended=report_end,
        news=console.print,
    )


def verdicts(
    file: Annotated[Path, typer.Argument(metavar="FILE")] = Path("verdicts.db"),
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a player.")] = False,
) -> None:
    """Print each player's humanness in a Turing test, and accuracy as a judge."""
    from sandbox.cli.verdicts import report_standings

    report_standings(file, as_json)
