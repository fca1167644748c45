"""What a server and its clients print as matches end."""

import gc

from sandbox.cli.console import console
from sandbox.cli.hints import command
from sandbox.cli.playing import json_line
from sandbox.cli.verdicts import report_standings
from sandbox.clock import TICKS_PER_SECOND
from sandbox.live.protocol import End
from sandbox.live.server import Server
from sandbox.live.turing import Masquerade


def report_matches(server: Server, as_json: bool) -> None:
    """Until it ends. Ctrl-C ends the match as it stands, which is then reported and recorded."""
    gc.freeze()  # searching all that has been loaded for garbage would make a tick late
    console.print(f"Listening on {server.url}\nTo play: {command('join', server.url)}")
    try:
        _print_outcomes(server, as_json)
    finally:
        server.close()
        _print_outcomes(server, as_json)
        if isinstance(seating := server.host.seating, Masquerade) and not as_json:
            report_standings(seating.verdicts.path, as_json=False)


def report_end(end: End) -> None:
    winner = "no winner" if end.winner is None else f"seat {end.winner} wins"
    parts = [f"{_joined(end.score)}  {winner}"] * bool(end.score)
    parts += [] if end.reward is None else [f"own reward {end.reward:g}"]
    print("  ".join(parts) or "A match ended.", flush=True)


def _print_outcomes(server: Server, as_json: bool) -> None:
    for result, joined, late_ticks in server:
        if as_json:
            print(json_line(result, joined=joined, late_ticks=late_ticks), flush=True)
        else:
            score = f"{_joined(result.score)} in " * server.host.seating.is_open
            played = f"seed {result.seed:<4} {score}{result.ticks / TICKS_PER_SECOND:.1f} s"
            print(f"{played}  joined: {', '.join(joined) or 'nobody'}", flush=True)


def _joined(score: list[int]) -> str:
    return " - ".join(map(str, score))
