"""A comparison's figures, as PDF files that fit the text of a page. Captions are the author's."""

import functools
import io
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from sandbox.analysis.comparison.inference import Estimate
from sandbox.analysis.comparison.legend import GREY, add_legend, style_of
from sandbox.analysis.comparison.results import Comparison, Contrast
from sandbox.analysis.comparison.runs import Unit

_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.linewidth": 0.6,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "font.size": 8.5,
    "grid.color": "#e8e8e8",
    "grid.linewidth": 0.5,
    "pdf.fonttype": 42,  # TrueType: publishers refuse Type 3
    "text.parse_math": False,  # a dollar in a user's name is a dollar
}
_WIDTH_INCHES, _PANEL_INCHES, _ROW_INCHES = 6.0, 2.6, 0.2
_GOLDEN = 0.618  # steps of this, around a circle, stay far apart
_MOST_BANDS = 6  # more would hide each other
_MOST_MARKS = 12  # on a curve
_MOST_EFFECTS = 45  # of a side: what fits a page
_MOST_ABREAST = 10  # groups in a panel that shares the page's width


def draw(found: Comparison) -> dict[str, bytes]:
    """Those figures that have something to show, by the name of the file."""
    files = {}
    with matplotlib.style.context(["default", _STYLE]):
        for name, make in FIGURES.items():
            if figure := make(found):
                figure.savefig(data := io.BytesIO(), format="pdf", metadata={"CreationDate": None})
                files[name] = data.getvalue()
    return files


def _curves(found: Comparison, unit: Unit) -> Figure | None:
    if not any(point.unit == unit for point in found.curves):
        return None
    figure, panels = _panels(found, _PANEL_INCHES, _score_label(found))
    for side, axes in panels.items():
        for index, group in enumerate(found.groups):
            points = [point for point in found.curves if point[:3] == (group.name, side, unit)]
            x, y = [point.spent for point in points], [point.estimate for point in points]
            style, step = style_of(index), len(x) // _MOST_MARKS + 1
            axes.plot(x, [e.mean for e in y], markevery=step, **style)
            _intervals(axes, x, y, style["color"], len(found.groups) <= _MOST_BANDS)
        _reference(axes, found, side)
        axes.set_xlabel("Ticks spent" if unit == "ticks" else "Generations played")
        axes.set_xlim(left=0)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(EngFormatter(sep="") if unit == "ticks" else "{x:,.0f}")
    add_legend(figure, found.groups, references=bool(found.references))
    return figure


def _scores(found: Comparison) -> Figure:
    figure, panels = _panels(found, _PANEL_INCHES, _score_label(found), _is_crowded(found))
    for side, axes in panels.items():
        for index, group in enumerate(found.groups):
            values = list(found.values(group.name, side).values())
            _dots(axes, index - 0.12 + _spread(values), values, index)
            _mean(axes, index + 0.2, found.estimate(group.name, side), index)
        _reference(axes, found, side)
        _name_groups(axes, found)
    add_legend(figure, found.groups, lines=False, references=bool(found.references))
    return figure


def _generalisation(found: Comparison) -> Figure | None:
    if "gap" not in found.measures:
        return None
    figure, panels = _panels(found, _PANEL_INCHES, _score_label(found), _is_crowded(found))
    for side, axes in panels.items():
        for index, group in enumerate(found.groups):
            each = [found.values(group.name, side, m).values() for m in ("training", "unseen")]
            ends, colour = (index - 0.17, index + 0.17), style_of(index)["color"]
            axes.plot(ends, [list(v) for v in each], color=colour, alpha=0.35, linewidth=0.6)
            _mean(axes, index - 0.27, found.estimate(group.name, side, "training"), index, "white")
            _mean(axes, index + 0.27, found.estimate(group.name, side, "unseen"), index)
        _name_groups(axes, found)
    add_legend(figure, found.groups, lines=False, levels=True)
    return figure


def _effects(found: Comparison) -> Figure | None:
    contrasts = [each for each in found.contrasts if each.measure == "score"]
    rows = len(contrasts) // len(found.sides)
    if not 0 < rows <= _MOST_EFFECTS:
        return None
    figure, panels = _panels(found, 0.9 + _ROW_INCHES * rows, "")
    for side, axes in panels.items():
        ours = [each for each in contrasts if each.side == side]
        for row, each in enumerate(ours):
            _effect(axes, row, each)
        axes.axvline(0.5, color=GREY, linewidth=0.8, linestyle=":", zorder=1)
        axes.set_yticks(range(rows), [f"{each.first} against {each.second}" for each in ours])
        axes.set(xlim=(-0.03, 1.03), ylim=(rows - 0.4, -0.6), xticks=np.linspace(0, 1, 5))
        axes.set_xlabel("Effect size, A\N{SUBSCRIPT ONE}\N{SUBSCRIPT TWO}")
    add_legend(figure, found.groups, symbols=False, verdicts=True)
    return figure


def _panels(
    found: Comparison, inches: float, label: str, stacked: bool = False
) -> tuple[Figure, dict[str, Axes]]:
    """One for each side."""
    count = len(found.sides)
    rows, columns = (count, 1) if stacked else (1, count)
    figure = Figure(figsize=(_WIDTH_INCHES, inches * rows), layout="constrained")
    grid = figure.subplots(rows, columns, squeeze=False)
    panels = dict(zip(found.sides, grid.flat, strict=True))
    for side, axes in panels.items():
        axes.set_title(side.capitalize())
    for axes in grid[:, 0]:
        axes.set_ylabel(label)
    return figure, panels


def _is_crowded(found: Comparison) -> bool:
    return len(found.groups) > _MOST_ABREAST


def _score_label(found: Comparison) -> str:
    return found.conditions.metric.replace(" a game", " per game").capitalize()


def _name_groups(axes: Axes, found: Comparison) -> None:
    count = len(found.groups)
    names = [group.name for group in found.groups]
    axes.set_xticks(range(count), names, rotation=90 if count > 26 else 0)
    axes.set(xlim=(-0.6, count - 0.4), xlabel="Group")


def _reference(axes: Axes, found: Comparison, side: str) -> None:
    if side in found.references:
        axes.axhline(found.references[side][1], color=GREY, linewidth=0.9, linestyle=":")


def _intervals(
    axes: Axes, x: Sequence[int], y: Sequence[Estimate], colour: str, band: bool
) -> None:
    low, high = np.array([(e.low, e.high) for e in y], float).reshape(-1, 2).T
    if band and len(x) > 1:
        axes.fill_between(x, low, high, color=colour, alpha=0.15, linewidth=0)
    else:
        axes.vlines(x, low, high, color=colour, linewidth=0.7)


def _spread(values: Sequence[float]) -> Any:
    """Sideways offsets that keep runs of like score apart."""
    ranks = np.argsort(np.argsort(values, kind="stable"))
    return ((ranks * _GOLDEN + 0.5) % 1 - 0.5) * 0.3


def _dots(axes: Axes, x: Any, y: Sequence[float], group: int) -> None:
    axes.scatter(x, y, s=9, color=style_of(group)["color"], alpha=0.5, linewidths=0)


def _mean(axes: Axes, x: float, estimate: Estimate, group: int, fill: str | None = None) -> None:
    style = style_of(group)
    style.update(linestyle="", markersize=5, markerfacecolor=fill)
    if estimate.low is not None and estimate.high is not None:
        axes.vlines(x, estimate.low, estimate.high, color=style["color"], linewidth=1.3)
    axes.plot([x], [estimate.mean], **style)


def _effect(axes: Axes, row: int, each: Contrast) -> None:
    if each.a12_low is not None and each.a12_high is not None:
        axes.hlines(row, each.a12_low, each.a12_high, color="black", linewidth=1)
    fill = "black" if each.significant else "white"
    axes.plot([each.a12], [row], "o", color="black", markerfacecolor=fill, markersize=5)


FIGURES: dict[str, Callable[[Comparison], Figure | None]] = {
    "curves-ticks.pdf": functools.partial(_curves, unit="ticks"),
    "curves-generations.pdf": functools.partial(_curves, unit="generations"),
    "scores.pdf": _scores,
    "effects.pdf": _effects,
    "generalisation.pdf": _generalisation,
}
