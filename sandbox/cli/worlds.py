"""`evopitch world`: levels and the pitch, written to files."""

from pathlib import Path

import worlds
from sandbox.analysis.text import counted
from sandbox.errors import InputError, check_range
from worlds.exports import SUFFIXES

MAX_COUNT = 1_000_000


def write_pitch(out: Path, force: bool) -> None:
    worlds.save(worlds.PITCH, out, overwrite=force)
    print(f"{out}: the quidditch pitch")


def write_levels(
    out: Path, seed: int, rooms: str, count: int | None, templates: Path | None, force: bool
) -> None:
    chosen = worlds.read_templates(templates) if templates else None
    if count is None:
        level = worlds.generate(seed, rooms, chosen)
        worlds.save(level, out, overwrite=force)
        print(f"{out}: seed {seed}, {_contents(level)}")
        return

    check_range("--count", count, 1, MAX_COUNT)
    check_range("--seed", seed, 0, worlds.MAX_SEED - count + 1)
    if out.suffix.lower() in SUFFIXES and not out.is_dir():
        raise InputError(f"{out}: with --count, --out names a folder for the files <seed>.json")
    for each in range(seed, seed + count):
        worlds.save(worlds.generate(each, rooms, chosen), out / f"{each}.json", overwrite=force)
    print(f"{out}: {counted(count, 'level')}, {seed}.json to {seed + count - 1}.json")


def _contents(level: worlds.Level) -> str:
    parts = {"room": level.rooms, "door": level.doors, "prop": level.props, "spawn": level.spawns}
    return ", ".join(counted(len(items), noun) for noun, items in parts.items())
