import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.quidditch.cast import QUAFFLE
from tests.games.quidditch.stage import CHASER, MATE, RIVAL, Stage
from worlds import PITCH

HOOP = np.array(PITCH.hoops[1][1])  # the middle one that RIVAL defends
X, _, Z = np.eye(3)


def shot(start, aim, **rules):
    """A stage on which CHASER is about to throw."""
    stage = Stage(**rules)
    stage.hand_quaffle_to(CHASER, start)
    stage.order(CHASER, throw=aim)
    return stage


def scores_if_left_alone(stage):
    stage.play(1)
    stage.put(CHASER, -HOOP * X + Z)  # out of the way of a rebound
    return "goal" in stage.play(300)


def is_saved_after(ticks, stage):
    assert stage.play(ticks) == ["throw"]
    stage.put(RIVAL, stage.position[QUAFFLE])
    events = stage.play(1)
    assert events[0] == "grip"
    return "save" in events


@given(
    st.floats(10, 50),
    st.tuples(st.floats(-10, 10), st.floats(-3, 3)),
    st.integers(1, 4),
    st.sampled_from([{}, {"sink_speed": 6.0, "response": 2.5}]),
)
@settings(max_examples=50)
def test_a_grip_is_a_save_exactly_if_the_throw_left_alone_scores(distance, miss, ticks, quaffle):
    throw = HOOP - distance * X, (distance, *miss)
    scores = scores_if_left_alone(shot(*throw, quaffle=quaffle))
    assert is_saved_after(ticks, shot(*throw, quaffle=quaffle)) == scores


def test_a_throw_that_would_bounce_in_can_be_saved():
    throws = [(HOOP + 8 * X, (10, 0, rise)) for rise in np.linspace(-6, 2, 17)]
    lively = {"bubble": {"bounce": 1.0}}
    scores = [scores_if_left_alone(shot(*throw, **lively)) for throw in throws]
    assert set(scores) == {True, False}
    assert [is_saved_after(1, shot(*throw, **lively)) for throw in throws] == scores


@pytest.mark.parametrize("ahead", np.linspace(0, 1.4, 5))
def test_a_keeper_in_the_hoop_saves_even_in_the_tick_of_the_crossing(ahead):
    stage = shot(HOOP - (20 + ahead) * X, (20 + ahead) * X)
    stage.put(RIVAL, HOOP + 1.2 * X)
    assert stage.play(30) == ["throw", "grip", "interception", "save"]
    assert stage.match.result().stats["saves"] == [0, 1, 0]


@pytest.mark.parametrize(("distance", "saves"), [(10, ["save"]), (30, [])])
def test_a_block_beside_the_thrower_is_a_save_only_near_the_hoops(distance, saves):
    stage = shot(HOOP - distance * X, distance * X)
    stage.put(RIVAL, HOOP - (distance - 1.45) * X)
    assert stage.play(5) == ["throw", "grip", "interception", *saves]


def test_stopping_a_teammates_shot_is_no_save():
    stage = shot(HOOP - 20 * X, 20 * X)
    stage.put(MATE, HOOP - 3 * X)
    assert stage.play(30) == ["throw", "grip", "pass"]


def test_stopping_an_opponents_own_goal_is_no_save():
    own_hoop = np.array(PITCH.hoops[0][1])
    assert scores_if_left_alone(shot(own_hoop + 20 * X, -20 * X))
    assert not is_saved_after(2, shot(own_hoop + 20 * X, -20 * X))


def test_stopping_a_ball_that_nobody_threw_is_no_save():
    stage = Stage()
    stage.put(QUAFFLE, HOOP - 5 * X, 20 * X)
    stage.put(RIVAL, HOOP - 2 * X)
    assert stage.play(5) == ["grip"]
