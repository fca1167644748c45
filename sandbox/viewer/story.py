"""A replay's events in words: the feed, the highlights and the verdict."""

import bisect
import re
from typing import NamedTuple

import numpy as np

from sandbox.replay import Replay
from sandbox.scene import Caption

_REPEAT_SECONDS = 2.0  # a line that comes again so soon is not listed again
_HEADLINE_SECONDS = 1.6


class Line(NamedTuple):
    seconds: float
    tick: int
    text: str
    colour: str
    headline: str
    figure: int | None  # that it happened to


class Story:
    def __init__(self, replay: Replay) -> None:
        self._replay, self.lines = replay, list[Line]()
        programme, scene = replay.programme, replay.scene
        names = [*(figure.name for figure in scene.figures), "nobody"]  # the last is number -1
        captions = [scene.captions.get(name) for name in programme.event_names]
        listed = np.isin(replay.events["type"], [n for n, found in enumerate(captions) if found])
        said: dict[str, float] = {}
        for tick, kind, seat, agent, other in replay.events[listed].tolist():
            caption, kit = captions[kind], scene.kits[seat]
            text = worded(caption, names[agent], names[other], kit.name)
            seconds = tick / programme.ticks_per_second
            if caption.headline or seconds >= said.get(text, -np.inf) + _REPEAT_SECONDS:
                figure = caption.figure if caption.figure is not None else agent
                place = figure if figure >= 0 else None
                self.lines.append(Line(seconds, tick, text, kit.colour, caption.headline, place))
                said[text] = seconds
        self.highlights = [line for line in self.lines if line.headline]

    @property
    def best_moment(self) -> float:
        """Just before the middle one of the highlights, or else a third of the way through."""
        if not self.highlights:
            return self._replay.seconds / 3
        return max(self.highlights[len(self.highlights) // 2].seconds - 0.6, 0.0)

    @property
    def verdict(self) -> str:
        winner = self._replay.programme.winner
        if winner is None:
            return "A draw"
        name = self._replay.scene.kits[winner].name
        return f"{name} win{'s' * (not name.endswith('s'))}"


def worded(caption: Caption, agent: str, other: str, seat: str) -> str:
    words = {"{agent}": agent, "{other}": other, "{seat}": seat}
    text = "".join(words.get(part, part) for part in re.split(r"(\{\w+\})", caption.text))
    return text[:1].upper() + text[1:]


def recent(lines: list[Line], seconds: float, within: float) -> list[Line]:
    first, last = (
        bisect.bisect_right(lines, moment + 1e-6, key=lambda line: line.seconds)
        for moment in (seconds - within, seconds)
    )
    return lines[first:last]


def latest_highlight(lines: list[Line], seconds: float) -> Line | None:
    """The one whose headline is showing then."""
    showing = recent(lines, seconds, _HEADLINE_SECONDS)
    return next((line for line in reversed(showing) if line.headline), None)


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds + 1e-6), 60)
    return f"{minutes}:{rest:02}"
