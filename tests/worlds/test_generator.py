import dataclasses
import hashlib
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import worlds
from tests.worlds import oracle
from worlds.stream import Stream

seeds = st.integers(0, worlds.MAX_SEED)

# A change to these breaks the promise that a seed's level lasts from release to release.
PINNED = {
    (0, 12): "aa05e87c818de4f6",
    (1, 1): "e4593a838ba6e886",
    (2, 2): "59bec1735b384404",
    (7, "8-12"): "8c06f8fdc9952809",
    (9007199254740991, 12): "c906ec8d04460926",
    (42, 500): "843309ee9c393b01",
}


@pytest.mark.parametrize(("seed", "rooms"), PINNED)
def test_a_seed_always_gives_the_same_bytes(seed, rooms, tmp_path):
    worlds.save(worlds.generate(seed, rooms), tmp_path / "level.json")
    digest = hashlib.sha256((tmp_path / "level.json").read_bytes()).hexdigest()
    assert digest[:16] == PINNED[seed, rooms]


def test_the_stream_is_splitmix64():
    stream = Stream(0)
    assert [stream.below(2**64) for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@settings(max_examples=80)
@given(seeds, st.integers(1, 20))
@example(1, 120)
def test_every_level_keeps_its_promises(seed, rooms):
    level = worlds.generate(seed, rooms)
    assert (level.seed, len(level.rooms)) == (seed, rooms)
    oracle.check(level)


@settings(max_examples=200)
@given(seeds, st.integers(1, 9))
def test_small_levels_have_spawns_for_both_sides(seed, rooms):
    level = worlds.generate(seed, rooms)
    each = max(4, rooms)
    assert Counter(spawn.tags for spawn in level.spawns) == {("seeker",): each, ("runner",): each}
    oracle.check_spawns_are_apart(level)


def test_the_oracle_notices_a_missing_wall_and_a_blocked_door():
    level = worlds.generate(0, 2)
    with pytest.raises(AssertionError):
        oracle.check_it_is_sealed(dataclasses.replace(level, boxes=level.boxes[1:]))
    plugs = tuple(worlds.Box("wall", door.center, (1, 1, 3)) for door in level.doors)
    with pytest.raises(AssertionError):
        oracle.check_everything_is_reached_upright(
            dataclasses.replace(level, boxes=level.boxes + plugs)
        )


def test_the_largest_level_has_every_room():
    assert len(worlds.generate(5, worlds.MAX_ROOMS).rooms) == 10_000


def test_most_levels_have_loops_and_every_kind_of_room_is_used():
    levels = [worlds.generate(seed) for seed in range(100)]
    assert sum(len({door.rooms for door in level.doors}) >= 12 for level in levels) >= 95
    assert len({room.kind for level in levels for room in level.rooms}) == 7
    assert all(len(level.boxes) <= 12 * 12 and len(level.props) == 6 for level in levels)


def test_a_range_gives_the_level_of_the_number_that_it_draws():
    levels = [worlds.generate(seed, "3-6") for seed in range(40)]
    assert {len(level.rooms) for level in levels} == {3, 4, 5, 6}
    assert all(level == worlds.generate(level.seed, len(level.rooms)) for level in levels)


@pytest.mark.parametrize("value", ["8-12", " 8 - 12 ", "8..12", "8\u201312", (8, 12), [8, 12]])
def test_ways_to_write_a_range(value):
    assert worlds.parse_rooms(value) == (8, 12)


@pytest.mark.parametrize("value", [0, 10_001, True, 2.5, None, "", "-3", "12-8", "ten", (1, 2, 3)])
def test_bad_room_counts_are_refused(value):
    with pytest.raises(worlds.WorldError, match="rooms must be"):
        worlds.generate(rooms=value)


@pytest.mark.parametrize("seed", [-1, 2**53, 1.0, "1", None])
def test_bad_seeds_are_refused(seed):
    with pytest.raises(worlds.WorldError, match="seed must be"):
        worlds.generate(seed)


def test_numpy_integers_serve():
    assert worlds.generate(np.int64(3), np.int32(4)) == worlds.generate(3, 4)


def test_importing_the_package_loads_nothing_heavy():
    heavy = "{'matplotlib', 'numba', 'numpy', 'pydantic', 'sandbox', 'trimesh'}"
    code = f"import sys, worlds; assert not {heavy} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
