"""How fast levels are generated, saved and read, and how many loops and open spaces they have."""

import statistics
import time
from pathlib import Path

import worlds
from worlds.template_file import built_in

ROOMS_TIMED = 20_000  # at each size
LEVELS_SURVEYED = 1000


def main(scratch: Path) -> None:
    worlds.generate()  # reads the built-in templates
    for rooms in (12, 120, 1000, 10_000):
        seeds = range(ROOMS_TIMED // rooms)
        seconds = statistics.mean(timed(worlds.generate, seed, rooms) for seed in seeds)
        print(f"{rooms:,} rooms: {seconds * 1e3:,.2f} ms, {seconds / rooms * 1e6:.0f} µs a room")

    largest, path = worlds.generate(rooms=worlds.MAX_ROOMS), scratch / "largest.json"
    saving, reading = timed(worlds.save, largest, path), timed(worlds.read_level, path)
    size = path.stat().st_size / 1e6
    print(f"10,000 rooms as JSON: {size:.1f} MB, saved in {saving:.1f} s, read in {reading:.1f} s")

    levels = [worlds.generate(seed) for seed in range(LEVELS_SURVEYED)]
    for name, measure in (
        ("Loops", loops),
        ("Loops that pass a doorway", doorway_loops),
        ("Pairs of rooms open to each other", lambda level: len(open_pairs(level))),
        ("Boxes", lambda level: len(level.boxes)),
    ):
        counts = [measure(level) for level in levels]
        mean, share = statistics.mean(counts), statistics.mean(map(bool, counts))
        print(f"{name}, in 12 rooms: {mean:.1f} on average, some in {share:.1%} of levels")


def timed(work, *arguments) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def loops(level: worlds.Level) -> int:
    """Independent cycles among the rooms. Two doors between the same rooms count as one."""
    return cycles({door.rooms for door in level.doors})


def doorway_loops(level: worlds.Level) -> int:
    return loops(level) - cycles(open_pairs(level))


def cycles(pairs: set[tuple[int, int]]) -> int:
    groups: dict[int, set[int]] = {}
    closed = 0
    for a, b in pairs:
        closed += b in groups.get(a, ())
        joined = groups.get(a, {a}) | groups.get(b, {b})
        groups.update(dict.fromkeys(joined, joined))
    return closed


def open_pairs(level: worlds.Level) -> set[tuple[int, int]]:
    kinds = {template.name for template in built_in().rooms if template.open}
    pairs = {door.rooms for door in level.doors}
    return {pair for pair in pairs if all(level.rooms[room].kind in kinds for room in pair)}
