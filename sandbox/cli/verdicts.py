"""The table of a Turing test."""

import json
from pathlib import Path

from sandbox.analysis.text import aligned
from sandbox.live.protocol import plain
from sandbox.live.verdicts import read_standings

_HEADINGS = ("player", "is a", "humanness", "to humans", "accuracy as a judge")


def report_standings(file: Path, as_json: bool) -> None:
    standings = read_standings(file)
    if as_json:
        for standing in standings:
            print(json.dumps(standing._asdict()))
        return
    rows = [
        (plain(name), plain(kind), *map(_share, figures[::2], figures[1::2], strict=True))
        for name, kind, *figures in standings
    ]
    table = aligned([_HEADINGS, *rows], left=range(len(_HEADINGS)))
    print(table if rows else "There are no verdicts yet.")


def _share(count: float | None, share: float | None) -> str:
    return "-" if share is None else f"{share:.0%} of {count}"
