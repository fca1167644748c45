"""Reading a user's templates over the built-in ones, and refusing a set that cannot work."""

import difflib
import functools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from worlds.clearance import checked
from worlds.errors import WorldError
from worlds.grid import CELL, EAST, FACING_NAMES, METRE, WEST, Block, Edge, side
from worlds.limits import MAX_TEMPLATE_BYTES
from worlds.reading import parse_toml, read_table, validated
from worlds.template_schema import (
    BoxEntry,
    PropEntry,
    RoomEntry,
    RuleEntry,
    SpotEntry,
    TemplateFile,
    millimetres,
)
from worlds.templates import PropRule, Rule, Spot, Template, Templates

BUILT_IN = Path(__file__).with_name("built_in.toml")


@functools.cache
def built_in() -> Templates:
    return _templates(_read(BUILT_IN), "the built-in templates")


def read_templates(path: str | os.PathLike[str]) -> Templates:
    """The built-in set with a TOML file's additions and changes, for `generate(templates=...)`."""
    return _templates(_overlay(_read(BUILT_IN), _read(Path(path)), str(path)), str(path))


def _read(path: Path) -> dict[str, Any]:
    return read_table(path, parse_toml, "TOML", MAX_TEMPLATE_BYTES)


def _overlay(ours: dict[str, Any], theirs: dict[str, Any], source: str) -> dict[str, Any]:
    """An entry with a built-in name changes the keys that it gives; a room's size starts anew."""
    merged = ours | theirs
    for section, entries in ours.items():
        given = theirs.get(section, {})
        if not isinstance(given, dict):
            continue  # for the schema to report
        dropped = section == "rooms" and theirs.get("built_in_rooms") is False
        merged[section] = ({} if dropped else entries) | given
        for name, entry in given.items():
            if isinstance(entry, dict) and not (section == "rooms" and "size" in entry):
                if section == "rooms" and name not in entries:
                    _suggest(name, entries, source)
                merged[section][name] = entries.get(name, {}) | entry
    return merged


def _suggest(name: str, built_in_rooms: dict[str, Any], source: str) -> None:
    for close in difflib.get_close_matches(name.lower(), built_in_rooms, n=1):
        raise WorldError(
            f"{source}: rooms.{name:.40}: a new room needs a size; did you mean {close}?"
        )


def _templates(table: dict[str, Any], source: str) -> Templates:
    """Everything is sorted by name, so that the order of a file's tables changes no level."""
    file = validated(TemplateFile, table, source)
    rooms = []
    for name, entry in sorted(file.rooms.items()):
        try:
            rooms.append(_room(name, entry))
        except WorldError as error:
            raise WorldError(f"{source}: rooms.{name}: {error}") from None
    used = tuple(room for room in rooms if room.weight)
    if not used:
        raise WorldError(f"{source}: rooms: at least one needs a weight above 0")

    props = tuple(_prop_rule(name, entry) for name, entry in sorted(file.props.items()))
    spawns = tuple(_rule(name, entry) for name, entry in sorted(file.spawns.items()))
    tags = {tag for room in rooms for s in room.prop_spots + room.spawn_spots for tag in s.tags}
    tags |= file.rooms.keys()
    _check_rules(props, [s for room in used for s in room.prop_spots], tags, f"{source}: props")
    _check_rules(spawns, [s for room in used for s in room.spawn_spots], tags, f"{source}: spawns")
    return Templates(used, props, spawns, source)


def _check_rules(rules: Sequence[Rule], spots: list[Spot], tags: set[str], place: str) -> None:
    for rule in rules:
        if unknown := (rule.where | rule.avoid) - tags:
            raise WorldError(
                f"{place}.{rule.name}: no spot has the tag {min(unknown)!r}; "
                f"choose from {', '.join(sorted(tags))}"
            )
        filtered = rule.per_thousand_rooms and (rule.where or rule.avoid)
        if (rule.at_least or filtered) and not any(map(rule.allows, spots)):
            raise WorldError(f"{place}.{rule.name}: no room in use has a spot that it allows")


def _room(name: str, entry: RoomEntry) -> Template:
    columns, rows = (millimetres(length) // CELL for length in entry.size)
    if not (columns and rows):
        raise WorldError(f"size: a side must be at least {CELL // METRE} m")
    for index, box in enumerate(entry.boxes):
        if box.max[0] > entry.size[0] or box.max[1] > entry.size[1]:
            raise WorldError(f"boxes[{index}] sticks out of the room")
    tags = frozenset([name, *entry.tags])
    room = Template(
        name,
        _thousandths(entry.weight),
        columns,
        rows,
        entry.open,
        _exits(entry, columns, rows),
        tuple(map(_block, entry.boxes)),
        tuple(_spot(spot, tags) for spot in entry.props),
        tuple(_spot(spot, tags) for spot in entry.spawns),
    )
    return checked(room, tags)


def _exits(entry: RoomEntry, columns: int, rows: int) -> tuple[Edge, ...]:
    exits: list[Edge] = []
    for facing, name in enumerate(FACING_NAMES):
        along = 1 if facing in (EAST, WEST) else 0
        edges = {edge.middle()[along] / METRE: edge for edge in side(columns, rows, facing)}
        for place in sorted(edges if entry.exits is None else set(getattr(entry.exits, name))):
            if place not in edges:
                choices = ", ".join(f"{choice:g}" for choice in edges)
                raise WorldError(f"exits.{name}: none can be at {place:g}; choose from {choices}")
            exits.append(edges[place])
    if not exits:
        raise WorldError("exits: a room needs at least one")
    return tuple(exits)


def _block(box: BoxEntry) -> Block:
    west, south, bottom, east, north, top = map(millimetres, (*box.min, *box.max))
    return Block(box.kind, west, south, east, north, bottom, top)


def _spot(spot: SpotEntry, room_tags: frozenset[str]) -> Spot:
    x, y = map(millimetres, spot.at)
    return Spot(x, y, room_tags.union(spot.tags))


def _rule(name: str, entry: RuleEntry) -> Rule:
    where, avoid = frozenset(entry.where), frozenset(entry.avoid)
    return Rule(name, where, avoid, _thousandths(entry.per_room), entry.at_least, entry.at_most)


def _prop_rule(name: str, entry: PropEntry) -> PropRule:
    width, depth, height = map(millimetres, entry.size)
    return PropRule(**vars(_rule(name, entry)), size=(width, depth, height), mass=entry.mass)


def _thousandths(value: float) -> int:
    """Only zero is rounded to zero."""
    return max(round(value * 1000), 1) if value else 0
