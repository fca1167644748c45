"""A comparison as CSV files, with a row for each observation."""

import csv
import io
from collections.abc import Callable, Sequence
from typing import Any

from sandbox.analysis.comparison.groups import Group, written
from sandbox.analysis.comparison.results import Comparison

type Row = dict[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_csv(rows: Sequence[Row]) -> bytes:
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue().encode(errors="backslashreplace")


def _cell(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe leads it."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return f"{value:.12g}" if isinstance(value, float) else value


def _named(group: Group) -> Row:
    """Settings are marked, because a game may give one the name of another column."""
    settings = {
        f"setting:{name}": written(value) if isinstance(value, bool | list) else value
        for name, value in group.settings.items()
    }
    return {"group": group.name, **settings}


def _groups(found: Comparison) -> list[Row]:
    return [
        _named(group)
        | {"side": side, "measure": measure}
        | found.estimate(group.name, side, measure)._asdict()
        for measure in found.measures
        for side in found.sides
        for group in found.groups
    ]


def _runs(found: Comparison) -> list[Row]:
    groups = {group.name: _named(group) for group in found.groups}
    rows = [groups[each.group] | each._asdict() for each in found.outcomes]
    for row in rows:
        row |= row.pop("measures")
    return rows


def _tests(found: Comparison) -> list[Row]:
    return [each._asdict() for each in found.contrasts]


def _curves(found: Comparison) -> list[Row]:
    groups = {group.name: _named(group) for group in found.groups}
    return [
        groups[group] | {"side": side, "unit": unit, "spent": spent} | estimate._asdict()
        for group, side, unit, spent, estimate in found.curves
    ]


TABLES: dict[str, Callable[[Comparison], list[Row]]] = {
    "groups.csv": _groups,
    "runs.csv": _runs,
    "tests.csv": _tests,
    "curves.csv": _curves,
}
