import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import sandbox
from tests.games.tag.yard import AHEAD, Yard, block, crate

WALL = block((0.4, -5, 0), (0.8, 5, 6), "wall")


def test_a_seeker_that_touches_a_runner_catches_it_and_it_leaves_the_game():
    yard = Yard(runners=[(3, 0, 0), (9, 9, 0)], seconds=3)
    assert yard.play(60, move=AHEAD) == ["catch", "escape"]
    result = yard.match.result()
    assert (result.score, result.winner) == ([1, 1], None) and yard.speed == approx(6)
    assert 60 < result.stats["free_ticks"][1] < 80
    assert sorted(map(int, result.agent_fitness)) == [0, 1, 1]


def test_the_last_catch_ends_the_game():
    yard = Yard(runners=[(3, 0, 0)])
    yard.play(60, move=AHEAD)
    result = yard.match.result()
    assert (result.score, result.winner) == ([1, 0], 0) and result.ticks < 20


@pytest.mark.parametrize(("things", "caught"), [((), True), ((WALL,), False)])
def test_reaching_lengthens_the_touch_but_not_through_a_wall(things, caught):
    yard = Yard(*things, runners=[(1.3, 0, 0)])
    assert yard.play(10) == [] and yard.play(6, touch=True) == []
    assert yard.play(5, touch=True) == ["stance-reaching"] + ["catch"] * caught


@settings(max_examples=40)
@given(st.floats(8, 12), st.floats(0, 0.79) | st.floats(0.81, 1.2))
def test_no_touch_is_missed_when_two_sprint_past_each_other(distance, offset):
    yard = Yard(runners=[(distance, offset, 0)])
    yard.walkers["heading"][1] = (-1, 0)
    yard.order(1, move=AHEAD)
    assert yard.play(40, move=AHEAD) == ["catch"] * (offset < 0.8)


@pytest.mark.parametrize("height", [0.5, 0.8, 1.2])
def test_a_touch_counts_at_any_height(height):
    yard = Yard(block((2, -2, 0), (5, 2, height)), runners=[(2.1, 0, height)])
    assert yard.play(40, move=(0.5, 0, 0)) == ["catch"]


@pytest.mark.parametrize(
    ("thing", "at"),
    [
        (block((2, -2, 0), (6, 2, 0.8)), (4, 0, 0.8)),
        (block((2, -2, 0), (6, 2, 1.5)), (4, 0, 1.5)),
        (block((3, -3, 1.25), (5, 3, 6), "crawlspace"), (2, 0, 0)),
    ],
)
def test_pursuer_follows_a_runner_up_a_ledge_or_into_a_crawlspace(thing, at):
    yard = Yard(thing, seekers=[(-3, 0, 0)], runners=[at], half=8)
    yard.order(1, crouch=not at[2], move=(0.2 * (not at[2]), 0, 0))
    yard.play(33)
    yard.order(1, crouch=not at[2])
    yard.match.set_brain(0, sandbox.load_team("tag", "seekers", "pursuer").brain_of("seeker"))
    assert yard.match.run().score == [1, 0]


def test_senses_are_in_the_walkers_own_frame():
    yard = Yard(crate(10, 6), seekers=[(10, 5, 0)], runners=[(13, 9, 0), (10, -9, 0)], half=20)
    yard.play(1)
    yard.walkers["heading"][0] = (0, 1)
    sensed = yard.senses()
    assert [sensed[f"wall-{ray}"] for ray in (0, 2, 4, 6, 7)] == approx([15, 30, 25, 10, 200**0.5])
    assert sensed["nearest-opponent"] == approx((4, -3, 0), abs=0.01)
    assert sensed["opponent-distance"] == approx(5) and sensed["opponents-in-view"] == 2
    assert sensed["level-centre"] == approx((-5, 10, 0))
    assert sensed["my-position"][:2] == approx((10 / 20.4, 5 / 20.4))
    assert sensed["prop-in-reach"][:2] == approx((1, 0))
    assert sensed["on-ground"] and not sensed["touching-wall"] and sensed["runners-left"] == 2


@pytest.mark.parametrize(
    ("things", "at", "walker", "seen"),
    [
        ((), (5, 0, 0), {}, True),
        ((WALL,), (5, 0, 0), {}, False),
        ((block((2, -5, 0), (3, 5, 1)),), (5, 0, 0), {}, True),
        ((), (31, 0, 0), {}, False),
        ((), (-5, 1, 0), {"field_of_view": 180}, False),
    ],
    ids=["in the open", "behind a wall", "over a ledge", "too far", "behind me"],
)
def test_sight(things, at, walker, seen):
    sensed = Yard(*things, runners=[at], **walker).senses()
    assert sensed["opponent-in-view"] == seen == sensed["my-object-of-interest"].any()


def test_touch():
    sensed = Yard(WALL, seekers=[(0.04, 0, 0), (0.04, 0.72, 0)]).senses()
    assert sensed["touching-wall"] and sensed["touching-walker"]
    assert sensed["away-from-walls"] == approx((-1, 0, 0), abs=0.02)


def mean(seekers, runners, measure):
    results = sandbox.play("tag", seekers, runners, games=30, workers=1)
    return sum(map(measure, results)) / len(results)


def test_pursuer_finds_nearly_every_idle_runner_and_evader_lasts_longer():
    assert mean("pursuer", "idle", lambda result: result.score[0]) > 3
    idle, evader = (
        mean("pursuer", r, lambda x: x.stats["free_ticks"][1]) for r in ("idle", "evader")
    )
    assert evader > 1.3 * idle
