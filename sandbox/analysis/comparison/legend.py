"""How groups are told apart in a figure: in colour, in grey print, and by name."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D

from sandbox.analysis.charts import COLOURS
from sandbox.analysis.comparison.groups import Group
from sandbox.analysis.text import printable

GREY = "#444444"

_MARKERS = "osD^vP*"  # a number prime to that of the colours, so that no two groups have both alike
_LINES = ("-", "--", "-.")
_LINE_CHARACTERS = 88  # that fit the figure's width
_TERM_CHARACTERS = 44
_HANDLE_CHARACTERS = 9
_ROW_INCHES = 0.18


def style_of(group: int) -> dict[str, Any]:
    return {
        "color": COLOURS[group % len(COLOURS)],
        "marker": _MARKERS[group % len(_MARKERS)],
        "linestyle": _LINES[group % len(_LINES)],
        "linewidth": 1.2,
        "markersize": 3.5,
    }


def add_legend(
    figure: Figure,
    groups: Sequence[Group],
    *,
    symbols: bool = True,
    lines: bool = True,
    references: bool = False,
    levels: bool = False,
    verdicts: bool = False,
) -> None:
    """Under the panels, for which the figure grows."""
    unlined: dict[str, Any] = {} if lines else {"linestyle": "", "markersize": 5}
    entries = {
        label(group): Line2D([], [], **style_of(index) | unlined, visible=symbols)
        for index, group in enumerate(groups)
    }
    if references:
        entries["Built-in team"] = Line2D([], [], color=GREY, linewidth=0.9, linestyle=":")
    if levels:
        entries |= {"Open: training levels": _dot("white"), "Filled: unseen levels": _dot(GREY)}
    if verdicts:
        entries |= {"Holm p \N{LESS-THAN OR EQUAL TO} 0.05": _dot(GREY), "Otherwise": _dot("white")}
    widest = max(map(len, entries)) + _HANDLE_CHARACTERS
    columns = max(1, min((_LINE_CHARACTERS + _HANDLE_CHARACTERS) // widest, len(entries)))
    figure.set_figheight(figure.get_figheight() + _ROW_INCHES * math.ceil(len(entries) / columns))
    handles, labels = list(entries.values()), list(entries)
    figure.legend(
        handles, labels, loc="outside lower center", ncols=columns, frameon=False, fontsize=8
    )


def label(group: Group) -> str:
    """Its letter, and as many of its settings as fit a line."""
    terms = [_shortened(_drawable(term)) for term in group.terms]
    shown = len(terms)
    while shown > 1 and len(", ".join(terms[:shown])) > _LINE_CHARACTERS - len("AA:  and 99 more"):
        shown -= 1
    more = f" and {len(terms) - shown} more" if shown < len(terms) else ""
    return f"{group.name}: {', '.join(terms[:shown]) or 'all runs'}{more}"


def _shortened(term: str) -> str:
    """The end of a path says the most."""
    half = _TERM_CHARACTERS // 2
    return f"{term[:half]}…{term[-half:]}" if len(term) > _TERM_CHARACTERS + 1 else term


def _drawable(text: str) -> str:
    """A character that the font lacks is spelt out, or two names could be the same boxes."""
    font = get_font(findfont(FontProperties()))
    return "".join(c if font.get_char_index(ord(c)) else ascii(c)[1:-1] for c in printable(text))


def _dot(fill: str) -> Line2D:
    return Line2D([], [], color=GREY, marker="o", markerfacecolor=fill, markersize=5, linestyle="")
