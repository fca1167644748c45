from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
import worlds
from sandbox import InputError, PythonBrain
from tests.games.arena.pit import Pit, pit_level
from tests.games.tag.yard import block

# A square, and an auxiliary trail that comes round the end of a screen.
MAIN = [(0, 0, 0), (10, 0, 0), (10, 10, 0), (0, 10, 0)]
AUXILIARY = [(-10, -12, 0), (-1, -12, 0), (8, -12, 0), (8, -5, 0)]
SCREEN = block((-20, -9, 0), (5, -8, 6), "wall")


def text_of(main=MAIN, auxiliary=AUXILIARY):
    nodes = ["\n".join(map(str, node)) for node in (*main, *auxiliary)]
    return f"{len(main)}\n{len(nodes)}\n\n" + "\n\n".join(nodes) + "\n"


def follow(match, sense, ticks):
    """The places of the first bot."""
    match.set_brain(0, PythonBrain(lambda senses: {"move": senses[sense] * 0.58}, [sense]))
    return np.array([match.rules.agent_places()[0] for _ in range(ticks) if match.step()])


def lone_match(seed, **rules):
    rules = {"teams.bots": 1, **rules}
    return sandbox.new_match("arena", "idle", "idle", seed=seed, seconds=600, settings=rules)


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(1, 40))
def test_derived_trails_are_a_loop_through_every_room_and_ways_to_it(seed, rooms):
    with lone_match(seed, **{"world.rooms": rooms}) as match:
        s, level = match.rules.state[0], worlds.generate(seed=match.level, rooms=rooms)
    leads, main = s["trail"], np.arange(s["main_count"]) + s["main_first"]
    assert list(leads[main]) == list(np.roll(main, -1))
    for room in level.rooms:
        assert (
            ((s["waypoints"][main] >= room.min) & (s["waypoints"][main] <= room.max)).all(1).any()
        )
    points = s["waypoints"][: s["linked_count"]]
    for spawn in level.spawns:
        here = np.linalg.norm(points - spawn.position, axis=1).argmin()
        for _ in points:
            here = leads[here] if here >= 0 else here
        assert here in main
    assert (s["items"]["waypoint"][: s["item_count"]] >= 0).all()


@pytest.mark.parametrize("seed", range(3))
def test_a_bot_on_the_trail_passes_every_item(seed):
    with lone_match(seed, **{"world.rooms": 5}) as match:
        follow(match, "trail", 2000)
        s = match.rules.state[0]
        assert s["items"]["returns_at"][: s["item_count"]].all()


def test_the_way_to_an_item_goes_round_a_wall():
    pit = Pit((-10, -12), (15, 15), boxes=[SCREEN], items={"armour": (-10, 0, 0)})
    assert follow(pit.match, "way-to-armour", 240)[:, 0].max() > 5
    assert pit.bots["armour"][0] == 50


def test_there_is_no_way_to_an_item_out_of_reach():
    pit = Pit((0, 0), (15, 15), boxes=[block((4, 4, 0), (9, 9, 2))], items={"ammo": (6, 6, 2)})
    assert not pit.senses()["way-to-ammo"].any()


@pytest.mark.parametrize(("seed", "sense"), [(34, "trail"), (37, "way-to-anywhere")])
def test_a_bot_gets_past_a_crate_that_it_has_wedged(seed, sense):
    with lone_match(seed) as match:
        places = follow(match, sense, 1500)
    assert np.ptp(places.reshape(-1, 150, 3), axis=1).max(axis=1).min() > 2


def test_a_stroll_goes_on_from_one_random_place_to_another():
    with lone_match(1) as match:
        places = follow(match, "way-to-anywhere", 1500)
    assert np.linalg.norm(places[100::100] - places[:-100:100], axis=1).mean() > 5


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", " \r\n").encode(),
        lambda text: text.replace("\n\n", "\n").encode(),
    ],
)
def test_a_bot_takes_a_files_auxiliary_trail_to_its_main_loop_and_goes_round(tmp_path, saved):
    (tmp_path / "pit.txt").write_bytes(saved(text_of()))
    pit = Pit((-12, -12), (15, 15), boxes=[SCREEN], **{"world.trails": tmp_path / "pit.txt"})
    gaps = np.linalg.norm(
        follow(pit.match, "trail", 600)[:, None, :2] - np.array(MAIN)[:, :2], axis=2
    )
    visits = gaps.argmin(axis=1)[gaps.min(axis=1) < 1.2]
    assert list(visits[np.diff(visits, prepend=-1) != 0][:6]) == [1, 2, 3, 0, 1, 2]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "line 1: it must begin with the number"),
        ("0\n0\n", "line 1: the main trail has a whole number"),
        ("2\n1\n0\n0\n0\n", "line 2: all nodes come to"),
        ("1\n1\n0\n1,5\n0\n", "line 4: '1,5' is not a number"),
        ("1\n1\n0\nnan\n0\n", "line 4: 'nan' is not a number"),
        ("1\n2\n0\n0\n0\n\n1\n", "line 7: 2 nodes need 6 numbers, but it has 4"),
        ("1\n1\n0\n0\n0\n\n1\n2\n", "line 7: 1 nodes need 3 numbers, but it has 5"),
        (text_of([(0, 0, 0), (0, -8.5, 0)], []), "line 8: this node is inside a box"),
        (text_of([(1200, 640, 24)], []), "line 4: this node is outside every room"),
    ],
)
def test_a_malformed_trails_file_is_refused_with_its_line(evopitch, text, complaint):
    worlds.save(pit_level(SCREEN), "pit.json")
    Path("pit.txt").write_text(text)
    status, _, errors = evopitch(
        "play arena --set world.levels=pit.json --set world.trails=pit.txt"
    )
    assert status == 2
    assert f"pit.txt, {complaint}" in " ".join(errors.split())


def test_a_trails_file_is_for_one_level(tmp_path):
    (tmp_path / "pit.txt").write_text(text_of())
    with pytest.raises(InputError, match="for one level"):
        sandbox.play("arena", settings={"world.trails": tmp_path / "pit.txt"})
