"""How a series of games is reported: as lines of JSON, or as scores and a summary."""

import collections
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from sandbox.cli.console import console, progress_of
from sandbox.cli.hints import as_argument, command
from sandbox.clock import TICKS_PER_SECOND
from sandbox.game import Game
from sandbox.match import Result
from sandbox.scripts import is_script
from sandbox.seats import scoring_seats

_LISTED_GAMES = 50  # a longer series gets only its summary


def report_series(
    game: Game,
    names: Sequence[str],
    results: Iterator[Result],
    games: int,
    as_json: bool,
    replays: Path | None,
) -> None:
    summary = _Summary(game, names)
    for result in _with_progress(results, games):
        if as_json:
            print(json_line(result))
        else:
            summary.add(result)
            if games <= _LISTED_GAMES:
                print(summary.line(result))
    if not as_json:
        print(f"\n{summary.table()}\n\n{summary.verdict()}", flush=True)
        more = "--games 100 for a surer answer" if games == 1 else "--json for every game's figures"
        if replays is None:
            readable = not is_script(names[0]) and (game.script is None or Path(names[0]).is_dir())
            reading = f", or read a team: {command('show', names[0])}" if readable else "."
            console.print(f"Next, add {more}{reading}")
        else:
            console.print(f"Next, see it: {command('watch', as_argument(replays, game))}")


def json_line(result: Result, **more: object) -> str:
    keys = ["seed", "ticks", "score", "winner", "stats", *["level"] * (result.level is not None)]
    return json.dumps({key: getattr(result, key) for key in keys} | more)


def _with_progress(results: Iterator[Result], games: int) -> Iterator[Result]:
    with progress_of("game") as progress:
        for done, result in enumerate(results, 1):
            yield result
            progress(done, games)


class _Summary:
    def __init__(self, game: Game, names: Sequence[str]) -> None:
        repeated = [names.count(name) > 1 for name in names]
        self._names = [f"{n} (seat {i})" if repeated[i] else n for i, n in enumerate(names)]
        self._scoring = scoring_seats(game)
        self._wins: collections.Counter[int | None] = collections.Counter()
        self._totals = collections.defaultdict[str, np.ndarray](lambda: np.zeros(len(names)))

    def add(self, result: Result) -> None:
        self._wins[result.winner] += 1
        self._totals["points"][self._scoring] += result.score
        for name, counts in result.stats.items():
            self._totals[name.replace("_", " ")] += counts

    def line(self, result: Result) -> str:
        score = " - ".join(f"{points:>3}" for points in result.score)
        level = "" if result.level is None else f"  (level {result.level})"
        nobody, verb = ("draw", "wins") if len(self._scoring) > 1 else ("no score", "scores")
        outcome = nobody if result.winner is None else f"{self._names[result.winner]} {verb}"
        seconds = result.ticks / TICKS_PER_SECOND
        return f"seed {result.seed:<4} {score} in {seconds:5.1f} s  {outcome}{level}"

    def table(self) -> str:
        games, widths = self._wins.total(), [max(len(name), 6) + 2 for name in self._names]
        rows = {"mean per game": self._names} | {
            name: [f"{total / games:.1f}" for total in totals]
            for name, totals in self._totals.items()
        }
        return "\n".join(
            f"{label:<16}" + "".join(map(str.rjust, cells, widths, strict=True))
            for label, cells in rows.items()
        )

    def verdict(self) -> str:
        if len(self._scoring) == 1:
            (seat,) = self._scoring
            return f"Of {self._wins.total()}: {self._names[seat]} scored in {self._wins[seat]}."
        wins = ", ".join(f"{self._names[seat]} won {self._wins[seat]}" for seat in self._scoring)
        return f"Of {self._wins.total()}: {wins}, {self._wins[None]} drawn."
