"""The overlay's panels: scoreboard, feed, headline, timeline, inspector and help."""

import functools
import math
import textwrap
from collections.abc import Mapping, Sequence

from sandbox.replay import Control, Replay
from sandbox.viewer.canvas import EDGE, GREY, PANEL, WHITE, Canvas, Face
from sandbox.viewer.cast import seat_colour
from sandbox.viewer.direction import Direction
from sandbox.viewer.meshes import rgba
from sandbox.viewer.story import Line, Story, clock, latest_highlight, recent

TIMELINE_HEIGHT = 40.0
BELOW_SCORE = 72.0
_FEED_SECONDS, _FEED_LINES = 5.0, 5
_NO_TEAM = "#3b4760"
_INSPECTOR_WIDTH, _PROGRAM_COLUMNS = 330.0, 46


def scoreboard(canvas: Canvas, replay: Replay, scores: Sequence[int], seconds: float) -> None:
    programme, kits = replay.programme, replay.scene.kits
    seats = [seat for seat, entry in enumerate(programme.entries) if entry.scores]
    if not seats:
        return
    width, middle = min(215.0, (canvas.width - 110) / len(seats)), (len(seats) + 1) // 2
    x = (canvas.width - width * len(seats) - 84) / 2
    canvas.box(x, EDGE, width * len(seats) + 84, 46, PANEL)
    time = clock(seconds)
    canvas.text(time, x + width * middle + 42, EDGE + 23, 20, face="-Bold", anchor=0.5)
    for place, seat in enumerate(seats):
        on_left, left = place < middle, x + width * place + 84 * (place >= middle)
        score_x, name_x = (left + width - 64, left + width - 74) if on_left else (left, left + 74)
        canvas.box(score_x, EDGE, 64, 46, rgba(kits[seat].colour))
        score = str(scores[seat])
        size = min(25, 80 // len(score))
        canvas.text(score, score_x + 32, EDGE + 23, size, face="-Bold", anchor=0.5)
        team = _shortened(programme.entries[seat].name, int((width - 80) / 7))
        canvas.text(kits[seat].name, name_x, EDGE + 15, 14, face="-Bold", anchor=on_left)
        canvas.text(team, name_x, EDGE + 33, 12, GREY, anchor=on_left)


def feed(canvas: Canvas, lines: list[Line], seconds: float) -> None:
    right = canvas.width - EDGE - 4
    for row, line in enumerate(reversed(recent(lines, seconds, _FEED_SECONDS)[-_FEED_LINES:])):
        words, y = f"{clock(line.seconds)}  {line.text:.60}", BELOW_SCORE + 27 * row
        face: Face = "-Bold" if line.headline else ""
        canvas.label(words, right, y + 12, 13, face=face, anchor=1, height=24)
        canvas.box(right, y, 4, 24, rgba(line.colour))


def headline(canvas: Canvas, replay: Replay, story: Story, seconds: float) -> None:
    if replay.seconds and seconds >= replay.seconds:
        winner, kits = replay.programme.winner, replay.scene.kits
        banner(canvas, story.verdict, _NO_TEAM if winner is None else kits[winner].colour)
    elif line := latest_highlight(story.highlights, seconds):
        banner(canvas, line.headline, line.colour)


def banner(canvas: Canvas, words: str, colour: str = _NO_TEAM) -> None:
    x, y = canvas.width / 2, canvas.height - TIMELINE_HEIGHT - 48
    canvas.label(words, x, y, 30, face="-Bold", anchor=0.5, height=52, ground=rgba(colour, 0.92))


def timeline_ends(canvas: Canvas) -> tuple[float, float]:
    return 104.0, canvas.width - 66.0


def timeline(canvas: Canvas, replay: Replay, story: Story, direction: Direction) -> None:
    (left, right), y = timeline_ends(canvas), canvas.height - TIMELINE_HEIGHT / 2

    def x_at(seconds: float) -> float:
        return left + (right - left) * min(seconds / replay.seconds, 1.0)

    canvas.box(0, canvas.height - TIMELINE_HEIGHT, canvas.width, TIMELINE_HEIGHT, PANEL)
    if direction.paused:
        canvas.box(19, y - 7, 4, 14, WHITE)
        canvas.box(27, y - 7, 4, 14, WHITE)
    else:
        canvas.arrow(24, y, 0, 9, WHITE)
    canvas.text(f"{direction.speed:.3g}\u00d7", 66, y, 13, anchor=0.5)
    canvas.text(clock(replay.seconds), canvas.width - EDGE, y, 13, GREY, anchor=1)
    canvas.box(left, y - 2, right - left, 4, rgba("#ffffff", 0.25))
    canvas.box(left, y - 2, x_at(direction.seconds) - left, 4, WHITE)
    for x, colour in {round(x_at(line.seconds)): line.colour for line in story.highlights}.items():
        canvas.box(x - 2, y - 10, 4, 20, rgba(colour))
    canvas.ring(x_at(direction.seconds), y, 0, 7, WHITE)


def inspector(canvas: Canvas, replay: Replay, figure: int, tick: int, page: int) -> None:
    """The selected figure's pose, its actions on this tick, and its program."""
    programme, who = replay.programme, replay.scene.figures[figure]
    pose = list(replay.scene.models[who.model].poses)[replay.poses["pose"][tick, figure]]
    rows = [(pose if replay.poses["shown"][tick, figure] else "out of play", GREY)]
    if figure < len(programme.programs):
        row = replay.actions[tick, figure].tolist()
        for control in programme.controls:
            value = _action(control, row)
            rows.append((f"{control.name:<8.24} {value or '-'}", WHITE if value else GREY))
        lines = _wrapped(programme.programs[figure])
        room = max(int((canvas.height - BELOW_SCORE - TIMELINE_HEIGHT - 95) / 15) - len(rows), 2)
        pages = math.ceil(len(lines) / room) or 1
        rows.append((f"page {page % pages + 1} of {pages}; P turns it" * (pages > 1), GREY))
        rows += [(line, rgba("#bfe3ff")) for line in lines[page % pages * room :][:room]]
    canvas.box(EDGE, BELOW_SCORE, _INSPECTOR_WIDTH, 44 + 15 * len(rows), PANEL)
    canvas.box(EDGE, BELOW_SCORE, _INSPECTOR_WIDTH, 4, rgba(seat_colour(replay.scene, who)))
    canvas.text(who.name[:32], EDGE + 12, BELOW_SCORE + 21, 15, face="-Bold")
    for number, (words, colour) in enumerate(rows):
        canvas.text(words, EDGE + 12, BELOW_SCORE + 43 + 15 * number, 11, colour, "Mono")


def hint(canvas: Canvas, words: str, has_timeline: bool) -> None:
    y = canvas.height - TIMELINE_HEIGHT * has_timeline - 19
    canvas.label(words, canvas.width - EDGE, y, 12, GREY, anchor=1, height=22)


def key_help(canvas: Canvas, keys: Mapping[str, str]) -> None:
    width, height = 520, 62 + 21 * len(keys)
    x, y = (canvas.width - width) / 2, (canvas.height - height) / 2
    canvas.box(x, y, width, height, rgba("#101726", 0.95))
    canvas.text("Controls", x + width / 2, y + 26, 18, face="-Bold", anchor=0.5)
    for row, (key, effect) in enumerate(keys.items()):
        canvas.text(key, x + 160, y + 58 + 21 * row, 13, rgba("#ffd52e"), "-Bold", anchor=1)
        canvas.text(effect, x + 178, y + 58 + 21 * row, 13)


def _action(control: Control, row: list[float]) -> str:
    given, *value = row[control.slot : control.slot + 4]
    if not given:
        return ""
    if control.kind == "boolean":
        return "yes" if value[0] else ""
    return " ".join(f"{round(n, 4):+9.3g}" for n in value[: 3 if control.kind == "vector" else 1])


@functools.lru_cache(maxsize=8)
def _wrapped(program: str) -> list[str]:
    wrapper = textwrap.TextWrapper(_PROGRAM_COLUMNS, break_on_hyphens=False)
    return [piece for line in program.splitlines() for piece in wrapper.wrap(line)]


def _shortened(name: str, most: int) -> str:
    """A path's end says the most."""
    return name if len(name) <= most else "\u2026" + name[len(name) - max(most - 1, 1) :]
