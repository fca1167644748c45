"""What only a live match shows over the picture: names, gauges, chat, and everyone's rewards."""

import textwrap
import time
from collections.abc import Sequence

from sandbox.viewer.cameras import Viewpoint
from sandbox.viewer.canvas import EDGE, GREY, PANEL, WHITE, Canvas
from sandbox.viewer.cast import Cast
from sandbox.viewer.live.following import Following
from sandbox.viewer.markers import project
from sandbox.viewer.meshes import rgba
from sandbox.viewer.motion import Array, Instant
from sandbox.viewer.panels import BELOW_SCORE

_CHAT_SECONDS = 12.0
_CHAT_COLUMNS = 60


def name_tags(
    canvas: Canvas, view: Viewpoint, cast: Cast, now: Instant, names: Sequence[str], me: int | None
) -> None:
    heads, _ = project(cast.heads(now), view, canvas)
    for agent, (name, shown, (x, y)) in enumerate(zip(names, now.shown, heads, strict=False)):
        if shown and agent != me and canvas.contains(x, y):
            y -= 28 if cast.models[agent].badge else 12
            canvas.label(name, x, y, 11, anchor=0.5, height=16, ground=rgba("#101726", 0.55))


def crosshair(canvas: Canvas, view: Viewpoint, mark: Array) -> None:
    [(x, y)], _ = project(mark[None], view, canvas)
    canvas.ring(x, y, 6, 10, PANEL)
    canvas.ring(x, y, 7, 9, WHITE)


def gauges(canvas: Canvas, match: Following) -> None:
    """Along the bottom. A boolean shows only while it is true."""
    words = [
        name.replace("-", " ") + ("" if value is True else f" {value:.{int(0 < value < 1)}f}")
        for name, value in match.senses.items()
        if value is True or type(value) is float
    ]
    x, y = EDGE, canvas.height - EDGE - 15
    for word in [*([match.place.name] if match.place else []), *words]:
        x += canvas.label(word, x, y, 15, face="-Bold", height=30) + 4


def chat(canvas: Canvas, match: Following, typed: str | None) -> None:
    since = 0.0 if typed is not None else time.monotonic() - _CHAT_SECONDS
    said = (text for came, text in match.chat if came >= since)
    wrap = textwrap.TextWrapper(_CHAT_COLUMNS, subsequent_indent="  ").wrap
    rows = [row for text in said for row in wrap(text)]
    rows = rows[-8:] + ([] if typed is None else [f"> {typed[-_CHAT_COLUMNS:]}_"])
    for above, row in enumerate(reversed(rows)):
        canvas.label(row, EDGE, canvas.height - EDGE - 46 - 21 * above, 13, height=20)


def board(canvas: Canvas, match: Following, cast: Cast) -> None:
    """Each player's rewards, the highest first."""
    rewards = match.tick.view.rewards if match.tick and match.tick.view else []
    rows = sorted(zip(rewards, match.names, cast.colours, strict=False), key=lambda row: -row[0])
    if not rows:
        return
    step = min(20.0, (canvas.height - 150) / len(rows))
    canvas.box(EDGE, BELOW_SCORE, 250, 12 + step * len(rows), PANEL)
    for place, (reward, name, colour) in enumerate(rows):
        y = BELOW_SCORE + 6 + step * (place + 0.5)
        is_mine = match.place and name == match.place.name
        canvas.box(EDGE, y - step / 2 + 1, 4, step - 2, rgba(colour))
        canvas.text(name[:24], EDGE + 12, y, step * 0.65, WHITE if is_mine else GREY)
        canvas.text(f"{reward:.4g}", EDGE + 240, y, step * 0.65, anchor=1)
