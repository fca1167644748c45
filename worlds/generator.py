"""From a seed to a level."""

import operator
import re
from collections.abc import Sequence
from typing import Any

from worlds.errors import WorldError
from worlds.grid import CELL, EAST, FACINGS, METRE, NORTH, WALL_HEIGHT
from worlds.layout import Joint, Layout, Placed
from worlds.level import Door, Level, Room
from worlds.limits import MAX_BOXES, MAX_PROPS, MAX_ROOMS, MAX_SEED
from worlds.placement import NoSpace, place_props, place_spawns
from worlds.stream import Stream
from worlds.templates import Templates
from worlds.walls import walls

type Rooms = int | str | Sequence[int]

# Fresh starts end, and a set is refused, after so many tries or so many rooms laid in vain.
_MOST_TRIES = 1000
_MOST_WASTED_ROOMS = 30_000
_FREE_TRIES = 4
_DEAD_END = "the rooms run out of free exits within 100 km; give them more, on other sides"


def generate(seed: int = 0, rooms: Rooms = 12, templates: Templates | None = None) -> Level:
    """The level of a seed. `rooms` is a number, a (low, high) pair, or text such as "8-12"."""
    seed = check_seed(seed)
    low, high = parse_rooms(rooms)
    # A stream of its own, so that a range gives the level that the number drawn would give.
    count = low + Stream(MAX_SEED + 1 + seed).below(high - low + 1)
    if templates is None:
        from worlds.template_file import built_in

        templates = built_in()

    stream, wasted = Stream(seed), 0
    for attempt in range(_MOST_TRIES):
        # Rooms with few exits make a chain that soon traps itself, unless it keeps heading away.
        head_away = attempt >= _FREE_TRIES and attempt % 2 == 0
        layout = Layout(templates.rooms, stream, (EAST, NORTH) if head_away else FACINGS)
        try:
            if not layout.grow(count):
                raise NoSpace(_DEAD_END)
            return _furnish(seed, layout, templates, stream)
        except NoSpace as error:
            cause = error
        wasted += len(layout.rooms)
        if wasted >= _MOST_WASTED_ROOMS:
            break
    raise WorldError(f"{templates.source}: cannot make a {count:,}-room level: {cause}")


def check_seed(seed: object) -> int:
    whole = _whole(seed)
    if whole is None or not 0 <= whole <= MAX_SEED:
        raise WorldError(f"seed must be a whole number from 0 to {MAX_SEED}, not {seed!r:.40}")
    return whole


def parse_rooms(value: Rooms) -> tuple[int, int]:
    """The fewest and the most rooms that a number, a pair, or text such as "8-12" asks for."""
    ends: Sequence[object] = (value, value)
    if isinstance(value, str):
        if found := re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:-|\u2013|\.\.)\s*(\d{1,9})\s*)?", value):
            ends = int(found[1]), int(found[2] or found[1])
    elif isinstance(value, Sequence) and len(value) == 2:
        ends = value
    low, high = map(_whole, ends)
    if low is None or high is None or not 1 <= low <= high <= MAX_ROOMS:
        raise WorldError(
            f"rooms must be a whole number from 1 to {MAX_ROOMS:,}, "
            f"or a rising range such as 8-12, not {value!r:.40}"
        )
    return low, high


def _whole(value: Any) -> int | None:
    """Python's integers and NumPy's, but not True or 1.0."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def _furnish(seed: int, layout: Layout, templates: Templates, stream: Stream) -> Level:
    spawns = place_spawns(layout.rooms, templates.spawns, stream)
    props = place_props(layout.rooms, templates.props, stream)
    boxes = [wall.as_box() for wall in walls(layout)]
    boxes += [block.as_box(*room.corner) for room in layout.rooms for block in room.template.blocks]
    for name, found, most in (("boxes", boxes, MAX_BOXES), ("props", props, MAX_PROPS)):
        if len(found) > most:
            raise WorldError(
                f"{templates.source}: {len(layout.rooms):,} rooms would have {len(found):,} "
                f"{name}, over the limit of {most:,}"
            )
    rooms, doors = tuple(map(_room, layout.rooms)), tuple(map(_door, layout.joints))
    return Level(seed, rooms, doors, tuple(boxes), tuple(props), tuple(spawns))


def _room(room: Placed) -> Room:
    west, south = room.corner
    east, north = west + room.template.columns * CELL, south + room.template.rows * CELL
    low, high = (west / METRE, south / METRE, 0.0), (east / METRE, north / METRE)
    return Room(room.template.name, low, (*high, WALL_HEIGHT / METRE))


def _door(joint: Joint) -> Door:
    x, y = joint.edge.middle()
    return Door(joint.rooms, (x / METRE, y / METRE, 0.0))
