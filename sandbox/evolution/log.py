"""generations.csv. People open it in spreadsheets, so it is checked before it is added to."""

import csv
import io
import itertools
import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from sandbox.errors import InputError
from sandbox.files import write_whole


def read_log(path: Path) -> list[dict[str, float]]:
    return _parse(path)[1]


def append_row(path: Path, row: Mapping[str, float]) -> None:
    """A column that the log lacks is added, and is empty in the rows before."""
    try:
        with path.open("a+", newline="", encoding="utf-8") as log:
            log.seek(0)
            columns = next(csv.reader(log), [])
            if row.keys() <= set(columns):
                log.seek(0, os.SEEK_END)
                _writer(log, columns).writerow(row)
                log.flush()
                return os.fsync(log.fileno())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    _rewrite(path, list(dict.fromkeys([*columns, *row])), [*read_log(path), row])


def rewind(path: Path, generations: int) -> None:
    """Drop the rows after the first so many generations, which no checkpoint stands behind."""
    if path.exists():
        columns, rows = _parse(path, whole=f"{generations - 1},")
        _rewrite(path, columns, [row for row in rows if row["generation"] < generations])


def _rewrite(path: Path, columns: list[str], rows: Sequence[Mapping[str, float]]) -> None:
    writer = _writer(text := io.StringIO(), columns)
    if rows:
        writer.writeheader()
        writer.writerows(rows)
    write_whole(path, text.getvalue())


def _writer(file: io.TextIOBase, columns: list[str]) -> csv.DictWriter[str]:
    return csv.DictWriter(file, columns, lineterminator="\n")


def _parse(path: Path, whole: str = "") -> tuple[list[str], list[dict[str, float]]]:
    """A last line with no end may be half written, unless it starts with `whole`."""
    text = path.read_text("utf-8-sig", errors="replace") if path.exists() else ""
    ended, _, rest = text.rpartition("\n")
    reader = csv.reader((text if whole and rest.startswith(whole) else ended).splitlines())
    lines = filter(any, ([cell.strip() for cell in line] for line in reader))
    try:
        columns = next(lines, [])
        rows = [_row(columns, cells) for cells in lines]
    except (ValueError, csv.Error) as error:
        raise InputError(
            f"{path}: line {reader.line_num} is not as Evopitch wrote it: {error}; restore the"
            " file, or move it away to start a new one"
        ) from None
    return list(dict.fromkeys(filter(None, columns))), rows


def _row(columns: list[str], cells: list[str]) -> dict[str, float]:
    """NaN and infinity count as empty cells."""
    if "generation" not in columns:
        raise ValueError("the first line must name generation and the rest, with commas between")
    row: dict[str, float] = {}
    for name, cell in itertools.zip_longest(columns, cells):
        if cell:
            if not name or name in row:
                raise ValueError(f"{cell!r:.40} has no column of its own")
            row[name] = _number(name, cell)
    if not (row.get("generation", -1) >= 0 and row["generation"] % 1 == 0):
        raise ValueError("its generation must be a whole number from 0")
    measured = {name: value for name, value in row.items() if math.isfinite(value)}
    return measured | {"generation": int(row["generation"])}


def _number(column: str, cell: str) -> float:
    try:
        number = float(cell)
    except ValueError:
        raise ValueError(f"{column:.60} is {cell!r:.40}, not a number such as -2.5") from None
    return int(cell) if cell.removeprefix("-").isdecimal() and math.isfinite(number) else number
