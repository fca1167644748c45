import pickle
import re
from collections import Counter
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import worlds
from tests.worlds import oracle

ONLY = "built_in_rooms = false\n"
DEN = "[rooms.den]\nsize = [12, 8]\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("templates") / "mine.toml"

    def read(text):
        path.write_text(f"format = 1\n{text}", "utf-8")
        return worlds.read_templates(path)

    return read


def kinds(templates, rooms=200):
    return Counter(room.kind for room in worlds.generate(0, rooms, templates).rooms)


def test_a_file_with_no_changes_is_the_built_in_set(read):
    assert worlds.generate(3, templates=read("")) == worlds.generate(3)


def test_the_example_in_the_docs_makes_sound_levels(read):
    page = (Path(__file__).parents[2] / "docs/worlds.md").read_text("utf-8")
    (example,) = re.findall("```toml\nformat = 1\n(.*?)```", page, re.DOTALL)
    level = worlds.generate(templates=read(example))
    assert "chest" in {prop.kind for prop in level.props}
    oracle.check(level)


def test_a_set_can_be_hashed_and_pickled(read):
    templates = read(DEN)
    level = worlds.generate(templates=templates)
    copy = pickle.loads(pickle.dumps(templates))
    assert len({templates, copy, read(DEN)}) == 1 and worlds.generate(templates=copy) == level


def test_rooms_are_added_weighted_and_switched_off(read):
    found = kinds(read(f"{DEN}weight = 50\n[rooms.hall]\nweight = 0"))
    assert found["den"] > 100 and "hall" not in found and "corridor" in found
    assert kinds(read(ONLY + DEN)) == {"den": 200}
    assert kinds(read(f"{ONLY}[rooms.pillars]")) == {"pillars": 200}


def test_a_size_replaces_a_built_in_room(read):
    level = worlds.generate(0, 3, read(f"{ONLY}[rooms.pillars]\nsize = [8, 8]"))
    assert {box.kind for box in level.boxes} == {"wall"}


def test_filters_and_counts_place_props_and_spawns(read):
    templates = read("""
        props.crate.per_room = 0
        props.keg = {size = [0.6, 0.6, 1], mass = 55, where = ["hall"], at_least = 2, at_most = 2}
        spawns.seeker = { where = ["passage"], at_most = 5 }
        spawns.runner.avoid = ["passage", "hall"]
    """)
    level = worlds.generate(1, 20, templates)

    def kind_at(point):
        (room,) = [r for r in level.rooms if all(r.min[i] < point[i] < r.max[i] for i in (0, 1))]
        return room.kind

    assert [(p.kind, p.mass, kind_at(p.center)) for p in level.props] == [("keg", 55, "hall")] * 2
    assert Counter(spawn.tags[0] for spawn in level.spawns) == {"seeker": 5, "runner": 20}
    for position, tags in level.spawns:
        assert (kind_at(position) in ("corner", "corridor")) == ("seeker" in tags)
        assert kind_at(position) != "hall"


@pytest.mark.parametrize(
    "rooms",
    [
        "rooms.bend = { size = [4, 4], exits = { west = [2], north = [2] } }",
        "rooms.tube = { size = [8, 4], exits = { west = [2], east = [2] } }",
        "rooms.cell = { size = [4, 4], exits = { west = [2] }, weight = 1000 }\n[rooms.corridor]",
    ],
)
def test_sets_that_are_prone_to_dead_ends_still_give_every_room(read, rooms):
    templates = read(ONLY + rooms)
    assert [len(worlds.generate(seed, 500, templates).rooms) for seed in range(3)] == [500] * 3


@pytest.mark.parametrize(
    ("room", "count", "cause"),
    [
        ("size = [8, 8]\nexits.west = [2]", 3, "run out of free exits"),
        ("size = [8, 8]\nexits.west = [2]", 10_000, "run out of free exits"),
        ("size = [4, 4]", 1, "too few spots for 8"),
        ("size = [8, 4]", 1, "3 m from every opponent"),
    ],
)
def test_a_set_that_cannot_make_the_level_says_why(read, room, count, cause):
    with pytest.raises(worlds.WorldError, match=f"mine.toml: cannot make .*{cause}"):
        worlds.generate(0, count, read(f"{ONLY}[rooms.den]\n{room}"))


def den_with(kind, low, high):
    return f"{DEN}boxes = [{{ kind = '{kind}', min = {low}, max = {high} }}]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rooms.den", "not valid TOML"),
        ("rooms = 3", "rooms: should be a table"),
        (ONLY, "at least one needs a weight"),
        ("[rooms.hal]\nweight = 0", "did you mean hall?"),
        (f"{DEN}wieght = 2", "rooms.den.wieght: is not a known key; did you mean weight?"),
        (f"{DEN}weight = nan", "rooms.den.weight: should be a finite number"),
        ("[rooms.den]\nsize = [10, 8]", "rooms.den.size[0]: should be a multiple of 4"),
        (f"{DEN}exits = {{}}", "needs at least one"),
        (f"{DEN}exits.north = [4]", "exits.north: none can be at 4; choose from 2, 6, 10"),
        (f"{DEN}props = [{{ at = [2, 1] }}]", "prop spot at [2, 1] blocks the south exit"),
        (f"{DEN}props = [{{ at = [4, 0] }}]", "0.7 m inside the room"),
        (f"{DEN}props = [{{ at = [4, 4] }}, {{ at = [4.5, 4] }}]", "overlaps"),
        (f"{DEN}spawns = [{{ at = [0.3, 4] }}]", "spawn spot at [0.3, 4] cannot be reached"),
        (f"{DEN}spawns = [{{ at = [4, 4] }}, {{ at = [4.5, 4] }}]", "under 1 m apart"),
        (den_with("crawlspace", [3.5, 0, 1.25], [4.5, 8, 6]), "cannot be reached upright"),
        (den_with("wall", [3.5, 1.39, 0], [4.5, 8, 6]), "cannot be reached upright"),
        (den_with("wall", [4, 4, 0], [4.1, 5, 6]), "at least 0.4 m thick"),
        (den_with("ledge", [4, 4, 0], [5, 5, 4]), "at most 2.5 m"),
        (den_with("ledge", [4, 4, 0], [13, 5, 1]), "sticks out"),
        (den_with("ledge", [4, 4, 0], [4, 5, 1]), "min must be less than max"),
        ("props.crate.mass = 5", "props.crate.mass: should be greater than or equal to 40"),
        ("spawns.seeker.where = ['halls']", "no spot has the tag 'halls'"),
        ("spawns.seeker.where = ['hall']\nrooms.hall.weight = 0", "no room in use"),
        ("spawns.seeker.at_least = 40", "more than at_most"),
    ],
)
def test_bad_templates_are_refused_with_file_place_and_cause(read, text, message):
    with pytest.raises(worlds.WorldError, match=f"mine.toml: .*{re.escape(message)}"):
        read(text)


def test_a_gap_of_just_the_full_width_is_enough(read):
    templates = read(ONLY + den_with("wall", [3.5, 1.4, 0], [4.5, 8, 6]))
    oracle.check(worlds.generate(0, 4, templates))


def tenths(low, high):
    return st.integers(low, high).map(lambda count: count / 10)


@st.composite
def cluttered_rooms(draw):
    boxes = []
    for _ in range(draw(st.integers(1, 5))):
        x, y, dx, dy = (draw(tenths(*ends)) for ends in [(0, 80)] * 2 + [(4, 40)] * 2)
        boxes.append({"kind": "block", "min": [x, y, 0], "max": [x + dx, y + dy, 1]})
    props = [{"at": [draw(tenths(10, 110)), draw(tenths(10, 110))]}]
    exits = {"north": [10], "east": [6, 10], "south": [10]}
    return {"size": [12, 12], "open": draw(st.booleans()), "exits": exits} | {
        "boxes": boxes,
        "props": props,
    }


@settings(max_examples=60)
@given(room=cluttered_rooms(), seed=st.integers(0, 100))
def test_any_room_that_is_accepted_makes_sound_levels(read, room, seed):
    try:
        templates = read(ONLY + tomli_w.dumps({"rooms": {"den": room}}))
    except worlds.WorldError:
        return
    oracle.check(worlds.generate(seed, 5, templates))
