"""A report's pictures, as data addresses. Names that users chose stay in the page, as text."""

import base64
import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

# Told apart with the common kinds of colour blindness, as far as twelve can be.
COLOURS = (
    *("#2563c9", "#e07b1a", "#12937a", "#b8479a", "#7a5cd6", "#8a6d3b"),
    *("#3fb0dd", "#c93a3a", "#7fa31b", "#1d3557", "#e0a0b8", "#707070"),
)

_INK, _GRID = "#5a6472", "#e6e9ee"
_STYLE: dict[Any, Any] = {
    "axes.edgecolor": "#c3c9d2",
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-20, 20),
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.labelcolor": _INK,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 9,
    "grid.color": _GRID,
    "svg.hashsalt": "evopitch",  # or else the ids, and so the file, differ each time
    "xtick.color": _INK,
    "ytick.color": _INK,
    "ytick.major.size": 0,
}
_SIZE_INCHES = 3.6, 2.2
_DIGIT_WIDTH = 0.023  # as a share of the chart's
_MOST_POINTS = 250  # of a curve; a longer one is averaged in equal stretches
_MOST_MARKED = 25


class Curve(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    colour: str
    faint: bool = False
    band: tuple[Sequence[float], Sequence[float]] | None = None


def chart(curves: Sequence[Curve], floor: float | None = None) -> str:
    """Curves by generation."""
    with house_style():
        figure = Figure(figsize=_SIZE_INCHES)
        axes = figure.add_subplot()
        marked = max(len(curve.x) for curve in curves) <= _MOST_MARKED
        for curve in curves:
            _draw(axes, curve, marked or len(curve.x) == 1)
        axes.set_xlabel("generation", labelpad=2)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1, steps=[1, 2, 5]))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5]))
        axes.set_ylim(bottom=floor)
        labels = axes.yaxis.get_major_formatter().format_ticks(list(axes.get_yticks()))
        left = _DIGIT_WIDTH * (max(5, *map(len, labels)) + 1)
        figure.subplots_adjust(left=left, bottom=0.19, right=0.96, top=0.96)
        return address(figure, "svg")


def house_style() -> Any:
    """A context that sets aside the user's own Matplotlib settings."""
    return matplotlib.style.context(["default", _STYLE])


def address(figure: Figure, kind: str) -> str:
    media, unwanted = ("svg+xml", "Date") if kind == "svg" else (kind, "Software")
    figure.savefig(data := io.BytesIO(), format=kind, metadata={unwanted: None})
    return f"data:image/{media};base64,{base64.b64encode(data.getvalue()).decode()}"


def _draw(axes: Axes, curve: Curve, marked: bool) -> None:
    axes.plot(
        _thinned(curve.x),
        _thinned(curve.y),
        color=curve.colour,
        alpha=0.4 if curve.faint else 1,
        linewidth=1.1 if curve.faint else 1.6,
        marker="o" if marked else "",
        markersize=3.5,
        clip_on=False,
    )
    if curve.band:
        axes.fill_between(curve.x, *curve.band, color=curve.colour, alpha=0.15, linewidth=0)


def _thinned(values: Sequence[float]) -> NDArray[np.float64]:
    stretches = np.array_split(np.array(values, np.float64), min(len(values), _MOST_POINTS))
    return np.array([stretch.mean() for stretch in stretches])
