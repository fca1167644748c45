"""A comparison as text: how it was made, its tables, and its notes."""

import statistics
import textwrap
from collections.abc import Sequence

from sandbox.analysis.comparison.budget import WholeRuns
from sandbox.analysis.comparison.groups import written
from sandbox.analysis.comparison.results import Comparison, Contrast
from sandbox.analysis.text import aligned, counted, printable

_WIDTH = 100
_NONE = "-"
_TEST_TITLES = {"score": "Tests of the final score", "net_gap": "Tests of the net gap"}


def summary(found: Comparison) -> str:
    parts = [_conditions(found), _groups(found), _scores(found), _tests(found, "score")]
    if "gap" in found.measures:
        parts += [_gaps(found), _tests(found, "net_gap")]
    parts.append("\n".join(_wrapped(f"Note: {note}", "  ") for note in found.notes))
    return "\n\n".join(filter(None, parts))


def _conditions(found: Comparison) -> str:
    test, runs = found.conditions, sum(len(group.runs) for group in found.groups)
    opponents = "; ".join(f"{side} {', '.join(names)}" for side, names in test.opponents.items())
    rules = ", ".join(f"{name}={written(value)}" for name, value in test.rules.items())
    lines = [
        f"{test.game}: {counted(runs, 'run')}, compared at {_budget(found)}",
        f"Games: up to {test.seconds:g} s, on seeds {test.seeds[0]} to {test.seeds[-1]};"
        f" {test.games:,} in all",
        opponents and f"Opponents: {opponents}",
        rules and f"Rules of the test, where they are not every run's own: {rules}",
    ]
    return "\n".join(_wrapped(line, "  ") for line in lines if line)


def _groups(found: Comparison) -> str:
    rows = [["group", "runs", "generations", "ticks", "settings"]]
    for group in found.groups:
        ours = [outcome for outcome in found.outcomes if outcome.group == group.name]
        generations = statistics.fmean(outcome.generation + 1 for outcome in ours)
        ticks = [outcome.ticks for outcome in ours if outcome.ticks is not None]
        spent = f"{statistics.fmean(ticks):,.0f}" if len(ticks) == len(ours) else _NONE
        terms = " ".join(group.terms) or _NONE
        rows.append([group.name, str(len(group.runs)), f"{round(generations, 1):g}", spent, terms])
    return _table("Groups, and what their mean run had spent", rows, left=(0, 4))


def _scores(found: Comparison) -> str:
    rows = [["side", "group", "mean", "95% interval", "median", "sd"]]
    for side in found.sides:
        for group in found.groups:
            e = found.estimate(group.name, side)
            spread = _NONE if e.sd is None else f"{e.sd:.3f}"
            numbers = f"{e.mean:.3f}", _interval(e.low, e.high), f"{e.median:.3f}", spread
            rows.append([side, group.name, *numbers])
        if side in found.references:
            name, score = found.references[side]
            rows.append([side, f"({name})", f"{score:.3f}", "", "", ""])
    return _table(f"Final score: {found.conditions.metric}", rows, left=(0, 1))


def _gaps(found: Comparison) -> str:
    rows = [["side", "group", "training", "unseen", "gap", "95% interval", "net", "95% interval"]]
    for side in found.sides:
        for group in found.groups:
            row = [side, group.name]
            for measure in ("training", "unseen", "gap", "net_gap"):
                e = found.estimate(group.name, side, measure)
                row += [f"{e.mean:.3f}", *[_interval(e.low, e.high)] * measure.endswith("gap")]
            rows.append(row)
    title = "Generalisation; net is the gap less that of the default team in the same levels"
    return _table(title, rows, left=(0, 1))


def _tests(found: Comparison, measure: str) -> str:
    contrasts = [each for each in found.contrasts if each.measure == measure]
    if not contrasts:
        return ""
    head = ["side", "groups", "runs", "difference", "A12", "95% interval", "p", "Holm p ", "test"]
    title = f"{_TEST_TITLES[measure]}; * passes at 5% after Holm's correction"
    return _table(title, [head, *map(_test, contrasts)], left=(0, 1, 8))


def _test(each: Contrast) -> list[str]:
    return [
        each.side,
        f"{each.first}-{each.second}",
        f"{each.first_runs}, {each.second_runs}",
        f"{each.difference:+.3f}",
        f"{each.a12:.2f}",
        _interval(each.a12_low, each.a12_high, 2),
        _p(each.p),
        _p(each.p_holm) + ("*" if each.significant else " "),
        each.test or "too few runs",
    ]


def _p(value: float | None) -> str:
    return _NONE if value is None else f"{value:#.3g}"


def _interval(low: float | None, high: float | None, digits: int = 3) -> str:
    return _NONE if low is None else f"{low:.{digits}f} to {high:.{digits}f}"


def _wrapped(text: str, indent: str) -> str:
    whole_words = textwrap.TextWrapper(
        _WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return whole_words.fill(printable(text))


def _table(title: str, rows: Sequence[Sequence[str]], left: Sequence[int]) -> str:
    cells = [list(map(printable, row)) for row in rows]
    return f"{title}\n{aligned(cells, left)}"


def _budget(found: Comparison) -> str:
    is_whole = isinstance(found.budget, WholeRuns)
    return "the latest generation of each" if is_whole else f"{found.budget} each"
