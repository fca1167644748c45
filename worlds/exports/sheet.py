"""The paper that a plan is drawn on: its size, title, scale bar and key."""

import math
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from worlds.exports.solids import COLOURS, bounds
from worlds.level import Level

INK = COLOURS["wall"]
LONGEST_LABEL = 24
_MOST_IN_KEY = 12


class Sheet:
    def __init__(self, level: Level, title: str) -> None:
        west, south, east, north = bounds(level)
        span = max(east - west, north - south, 1.0)
        inches = min(max(0.9 * math.sqrt(span), 4.5), 24)
        self.points_per_metre = 72 * inches / span
        self.key: dict[str, Artist] = {}
        margin = span / 100
        west, south, east, north = west - margin, south - margin, east + margin, north + margin
        self.figure = Figure((inches * (east - west) / span, inches * (north - south) / span))
        self.axes: Axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set(xlim=(west, east), ylim=(south, north))
        self.axes.set_axis_off()
        self._text_size = 9 * max(1, inches / 9)
        self._write(title, (west + margin, north), (0, 0.8), 1.35, weight="bold")
        self._scale_bar(west + margin, south, span)

    def finish(self) -> Figure:
        labels = list(self.key)[:_MOST_IN_KEY]
        if labels:
            below = 2.6 * self._text_size / (72 * self.figure.get_figheight())
            self.axes.legend(
                [self.key[label] for label in labels],
                [f" {label:.{LONGEST_LABEL}}" for label in labels],
                loc="upper left",
                bbox_to_anchor=(0.01, -below),
                ncols=max(3, round(self.figure.get_figwidth() * 9 / self._text_size)),
                fontsize=self._text_size,
                frameon=False,
                borderpad=0,
                borderaxespad=0,
                handlelength=1,
                handleheight=1,
                handletextpad=0.2,
                columnspacing=1.4,
            )
        return self.figure

    def _scale_bar(self, x: float, south: float, span: float) -> None:
        decade = 10 ** math.floor(math.log10(span / 5))
        metres = max(step * decade for step in (1, 2, 5) if step == 1 or step * decade <= span / 5)
        y = south - 1.2 * self._text_size / self.points_per_metre
        bar = Line2D([x, x + metres], [y, y], color=INK, lw=1, marker="|", ms=5, clip_on=False)
        self.axes.add_line(bar)
        self._write(f"{metres:g} m", (x + metres, y), (0.6, -0.35), 1)

    def _write(
        self, text: str, at: tuple[float, float], ems: tuple[float, float], size: float, **font: Any
    ) -> None:
        em = self._text_size
        self.axes.annotate(
            text,
            at,
            (ems[0] * em, ems[1] * em),
            textcoords="offset points",
            annotation_clip=False,
            size=size * em,
            **font,
        )
