"""Which levels a game is played in, and each one made ready for play."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import worlds
from sandbox.errors import InputError
from sandbox.game import LevelName
from sandbox.physics.terrain import survey
from sandbox.seeds import MAX_SEED
from sandbox.shipping import local_copy
from sandbox.walking.settings import SEED_RANGE, World
from sandbox.walking.state import HEIGHT
from worlds.level import Point

# Apart from each other, and from the small seeds that people choose.
TRAINING_SEEDS = range(10**9, 10**12)
UNSEEN_SEEDS = range(10**12, 2 * 10**12)

MAX_SPAWNS = 1000


class Venue(NamedTuple):
    blocks: NDArray[np.void]
    bounds: NDArray[np.float64]
    level: worlds.Level


def level_names(world: World, training: bool, needed: Mapping[str, int]) -> Sequence[LevelName]:
    """The seeds or the files that the settings call for, checked for the spawns that are needed."""
    names = _names(world, training)
    if isinstance(names, range):  # a level of the fewest rooms has the fewest spawns
        fewest = world.model_copy(update={"rooms": worlds.parse_rooms(world.rooms)[0]})
        spawn_places(fewest, names[0], needed)
    else:
        for name in names:
            spawn_places(world, name, needed)
    return names


def spawn_places(world: World, level: LevelName, needed: Mapping[str, int]) -> list[list[Point]]:
    """For each tag, the spawns that have it: at least as many as are needed."""
    spawns = venue(world, level).level.spawns
    places = [[spawn.position for spawn in spawns if tag in spawn.tags] for tag in needed]
    for (tag, count), found in zip(needed.items(), places, strict=True):
        if len(found) < count and isinstance(level, str):
            raise InputError(f"{level} has {len(found)} spawns for {count} {tag}s")
        if len(found) < count:
            raise InputError(
                f"a level of {world.rooms} rooms has {len(found)} spawns for {count} {tag}s; raise"
                f" world.rooms, or at_least under [spawns.{tag}] in a file for world.templates"
            )
    return places


def _names(world: World, training: bool) -> Sequence[LevelName]:
    if not world.levels:
        return TRAINING_SEEDS if training else UNSEEN_SEEDS
    if seeds := SEED_RANGE.fullmatch(world.levels):
        first, last = int(seeds[1]), int(seeds[2] or seeds[1])
        if not first <= last <= MAX_SEED:
            raise InputError(f"world.levels = {world.levels}: seeds run upward, to {MAX_SEED}")
        return range(first, last + 1)
    path = Path(world.levels)
    if path.is_file():
        return [str(path)]
    files = path.glob("*") if path.is_dir() else ()
    found = [str(file) for file in files if file.suffix.lower() == ".json"]
    if not found:
        raise InputError(f"world.levels: {path} is not a level file, nor a folder with any")
    return sorted(found, key=lambda name: (len(name), name))  # so that 9.json is before 10.json


def venue(world: World, level: LevelName) -> Venue:
    source = level if isinstance(level, str) else world.templates
    try:
        file = local_copy(source)
        return _venue(world, level, file, file.stat().st_mtime_ns if source else 0)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from None
    except worlds.WorldError as error:
        raise InputError(str(error)) from None


@functools.lru_cache(maxsize=8)
def _venue(world: World, name: LevelName, file: Path, stamp: int) -> Venue:
    """`file` is the level or the templates. `stamp`, its time, is so that no edit is missed."""
    if isinstance(name, str):
        level = worlds.read_level(file)
    else:
        templates = _templates(file, stamp) if world.templates else None
        level = worlds.generate(seed=name, rooms=world.rooms, templates=templates)
    found = Venue(*survey(level), level)
    if isinstance(name, str):  # which may have been edited
        if len(level.spawns) > MAX_SPAWNS:
            raise InputError(f"{name}: a level to play in has at most {MAX_SPAWNS:,} spawns")
        if fault := misplaced(found, [spawn.position for spawn in level.spawns]):
            raise InputError(f"{name}: spawns[{fault[0]}] {fault[1]}")
    return found


def misplaced(venue: Venue, feet: Iterable[Any]) -> tuple[int, str] | None:
    """The first of those places where a walker could not stand, and why."""
    boxes, rooms = venue.blocks[venue.blocks["mass"] == 0], venue.level.rooms
    lows, highs = (np.array([getattr(room, end)[:2] for room in rooms]) for end in ("min", "max"))
    for index, place in enumerate(feet):
        centre = np.add(place, (0, 0, HEIGHT / 2))
        if ((boxes["low"] <= centre) & (centre <= boxes["high"])).all(axis=1).any():
            return index, "is inside a box"
        in_a_room = ((lows <= centre[:2]) & (centre[:2] <= highs)).all(axis=1).any()
        if not in_a_room or centre[2] < 0:
            return index, "is outside every room"
        if place[2] > venue.bounds[1, 2]:
            return index, "is above the level"
    return None


@functools.lru_cache(maxsize=8)
def _templates(path: Path, _stamp: int) -> worlds.Templates:
    return worlds.read_templates(path)
