"""Each is asked of a Chaser of the first seat, whose own frame is the pitch's."""

import numpy as np
import pytest

from games.quidditch.cast import QUAFFLE
from tests.games.quidditch.stage import CHASER, MATE, RIVAL, Stage
from worlds import PITCH

OWN, THEIRS = np.array(PITCH.hoops)
X, Y, _ = np.eye(3)


@pytest.fixture
def stage():
    return Stage(tactical_senses=True)


def test_the_quaffle_ahead_is_where_it_will_be_in_a_fifth_of_a_second(stage):
    stage.put(CHASER, (0, 0, 20), 5 * Y)
    stage.put(QUAFFLE, (10, 0, 20), 20 * X)
    assert stage.senses(CHASER)["quaffle-ahead"] == pytest.approx((14, -1, 0))


@pytest.mark.parametrize("hoop", OWN)
def test_the_shot_line_and_the_post_guard_the_hoop_that_is_nearest_the_quaffle(stage, hoop):
    stage.put(QUAFFLE, hoop + 20 * X)
    stage.put(CHASER, hoop + 10 * X + 3 * Y)
    senses = stage.senses(CHASER)
    assert senses["shot-line"] == pytest.approx((0, -3, 0))
    assert senses["keeper-post"] == pytest.approx((-4, -3, 0))


@pytest.mark.parametrize(("distance", "in_range"), [(19, True), (21, False)])
def test_a_shot_is_clear_within_20_m(stage, distance, in_range):
    stage.hand_quaffle_to(CHASER, THEIRS[1] - distance * X)
    senses = stage.senses(CHASER)
    assert senses["open-hoop"] == pytest.approx(distance * X)
    assert senses["clear-shot"] == in_range


def test_a_keeper_in_one_hoop_leaves_the_next_nearest_open(stage):
    stage.hand_quaffle_to(CHASER, THEIRS[1] - 15 * X + Y)
    stage.put(RIVAL, THEIRS[1] - X)
    assert stage.senses(CHASER)["open-hoop"] == pytest.approx(THEIRS[2] - THEIRS[1] + 15 * X - Y)


@pytest.mark.parametrize(
    ("mate", "rival", "is_open"),
    [
        (20 * X, -5 * X, True),
        (20 * X, 10 * X + Y, False),
        (31 * X, -5 * X, False),
        (-9 * X, Y * 9, False),
    ],
    ids=["open", "covered", "too far", "behind"],
)
def test_a_pass_is_clear_to_a_chaser_who_is_ahead_in_range_and_uncovered(
    stage, mate, rival, is_open
):
    at = np.array([10.0, 0.0, 20.0])
    stage.hand_quaffle_to(CHASER, at)
    stage.put(MATE, at + mate)
    stage.put(RIVAL, at + rival)
    senses = stage.senses(CHASER)
    assert senses["clear-pass"] == is_open
    assert senses["open-chaser"] == pytest.approx(mate * is_open)
