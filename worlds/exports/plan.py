"""A plan from above, as PNG or SVG."""

import io
import warnings
import zlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Ellipse, Patch

from worlds.exports.sheet import INK, LONGEST_LABEL, Sheet
from worlds.exports.solids import COLOURS, OTHER_BOX, OTHER_PROP, pitch_level
from worlds.level import Box, Level, Prop, Room
from worlds.pitch import Pitch

FAINT = "#7d7869"
_FLOORS = ("#f6f2e8", "#edf0f2", "#f3ebdf", "#eef1e8", "#f4eeec", "#eeedf3", "#f1f0e4")
_SIDES = {"seeker": ("#d8452e", "^"), "runner": ("#2479c7", "o"), "spawn": (FAINT, "s")}
_STYLE: Any = {
    "text.parse_math": False,  # a name may hold a dollar sign
    "text.color": INK,
    "font.size": 9,
    "hatch.linewidth": 0.6,
    "svg.fonttype": "none",
    "svg.hashsalt": "evopitch",  # with no date, the same level gives the same file
}
_SMALLEST_TEXT = 4  # points
_MOST_NAMED_ROOMS = 200
_LABEL_SHIFTS = np.array(list(product((0, -0.4, 0.4, -0.6, 0.6, -0.8, 0.8, -1, 1), repeat=2)))


def encode(world: Level | Pitch, suffix: str) -> bytes:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _draw_pitch(world) if isinstance(world, Pitch) else _draw_level(world)
        file = io.BytesIO()
        figure.savefig(
            file,
            format=suffix[1:],
            dpi=140,
            bbox_inches="tight",
            pad_inches=0.25,
            metadata={"Date": None} if suffix == ".svg" else None,
        )
    return file.getvalue()


def _draw_level(level: Level) -> Figure:
    count = len(level.rooms)
    sheet = Sheet(level, f"Seed {level.seed} · {count:,} room{'s' * (count != 1)}")
    _draw_spawns(sheet, level)
    _draw_floors(sheet, level.rooms)
    _draw_boxes(sheet, level.props, OTHER_PROP)
    _draw_boxes(sheet, level.boxes, OTHER_BOX)
    _name_rooms(sheet, level)
    return sheet.finish()


def _draw_floors(sheet: Sheet, rooms: Sequence[Room]) -> None:
    outlines = [_outline(*room.min[:2], *room.max[:2]) for room in rooms]
    tints = [_FLOORS[zlib.crc32(room.kind.encode()) % len(_FLOORS)] for room in rooms]
    sheet.axes.add_collection(PolyCollection(outlines, fc=tints, ec="white", lw=0.4, zorder=0))


def _name_rooms(sheet: Sheet, level: Level) -> None:
    """Each name goes where it covers least, from the middle of its room outwards."""
    size = min(8.0, 0.85 * sheet.points_per_metre)
    if size < _SMALLEST_TEXT or len(level.rooms) > _MOST_NAMED_ROOMS:
        return
    solid: list[Box | Prop] = [*level.boxes, *level.props]
    things = [(*box.center[:2], *box.half_extents[:2]) for box in solid]
    things += [(*spawn.position[:2], 0.5, 0.5) for spawn in level.spawns]
    middles, halves = np.hsplit(np.reshape(things, (-1, 4)), 2)
    for room in level.rooms:
        name = f"{room.kind:.{LONGEST_LABEL}}"
        low, high = np.array(room.min[:2]), np.array(room.max[:2])
        upright = high[1] - low[1] > 2 * (high[0] - low[0])
        half = np.array([0.3 * len(name) + 0.2, 0.7]) * size / sheet.points_per_metre
        half = half[::-1] if upright else half
        slack = np.maximum((high - low) / 2 - half - 0.3, 0)
        places = (low + high) / 2 + slack * _LABEL_SHIFTS
        overlaps = np.clip(halves + half - abs(places[:, None] - middles), 0, 2 * half)
        covered = overlaps.prod(axis=2).sum(axis=1)
        x, y = places[covered.argmin()]
        turn = 90 if upright else 0
        sheet.axes.text(x, y, name, size=size, color=FAINT, rotation=turn, ha="center", va="center")


def _draw_boxes(sheet: Sheet, boxes: Sequence[Box | Prop], other_colour: str) -> None:
    kinds = defaultdict(list)
    for box in boxes:
        (x, y, _), (dx, dy, _) = box.center, box.half_extents
        kinds[box.kind].append(_outline(x - dx, y - dy, x + dx, y + dy))
    edge = min(0.6, sheet.points_per_metre / 15)
    for kind, outlines in sorted(kinds.items()):
        look: dict[str, Any] = {"fc": COLOURS.get(kind, other_colour), "ec": INK, "lw": edge}
        if kind == "crawlspace":
            look["hatch"] = "/////"
        sheet.axes.add_collection(PolyCollection(outlines, zorder=1 + (kind == "wall"), **look))
        sheet.key[kind] = Patch(**look)


def _draw_spawns(sheet: Sheet, level: Level) -> None:
    places = defaultdict(list)
    for position, tags in level.spawns:
        places[next((side for side in _SIDES if side in tags), "spawn")].append(position[:2])
    size = min(max(sheet.points_per_metre, 4), 13)
    for side, (colour, marker) in _SIDES.items():
        if side in places:
            look: dict[str, Any] = {"marker": marker, "mfc": colour, "mec": "white", "ls": ""}
            xs, ys = zip(*places[side], strict=True)
            sheet.axes.add_line(Line2D(xs, ys, ms=size, mew=size / 14, zorder=4, **look))
            sheet.key[side] = Line2D([], [], ms=9, **look)


def _draw_pitch(pitch: Pitch) -> Figure:
    title = f"The quidditch pitch · {pitch.length:.0f} by {pitch.width:.0f} m"
    sheet = Sheet(pitch_level(pitch), title)
    x, y, height = pitch.bubble
    bubble: dict[str, Any] = {"fc": "#eaf2f7", "ec": "#6f9bb8", "ls": "--"}
    sheet.axes.add_patch(Ellipse((0, 0), 2 * x, 2 * y, **bubble))
    sheet.axes.add_patch(Ellipse((0, 0), pitch.length, pitch.width, fc=COLOURS["grass"], ec="w"))
    sheet.axes.add_line(Line2D([0, 0], [-pitch.width / 2, pitch.width / 2], color="w", lw=1))
    sheet.axes.add_patch(Circle((0, 0), 0.8, fc="w"))
    radius = pitch.hoop_radius
    for x, y, _ in (hoop for end in pitch.hoops for hoop in end):
        sheet.axes.add_patch(Ellipse((x, y), 1, 2 * radius, fc=COLOURS["hoop"], ec=INK, lw=0.6))
    sheet.key = {
        "pitch": Patch(fc=COLOURS["grass"]),
        f"hoop, {pitch.hoop_height:g} m up": Patch(fc=COLOURS["hoop"], ec=INK, lw=0.6),
        f"bubble, {height:g} m high": Patch(**bubble),
    }
    return sheet.finish()


def _outline(west: float, south: float, east: float, north: float) -> list[tuple[float, float]]:
    return [(west, south), (east, south), (east, north), (west, north)]
