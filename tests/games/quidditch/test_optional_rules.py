"""Stamina and the cone of vision, which are off unless set."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
from games.quidditch.cast import QUAFFLE
from sandbox.env import parallel_env
from tests.games.quidditch.stage import (
    BEATER,
    BLUDGER,
    CHASER,
    CLEAR_SKY,
    MATE,
    RIVAL,
    Stage,
    directions,
)

X, Y = np.eye(3)[:2]
TIRING = {"stamina": {"seconds": 1, "recovery": 0.25}}


def speed_after(ticks, flyer=CHASER, effort=1.0, **rules):
    stage = Stage(**rules)
    stage.put(flyer, (-50, 0, 25))
    stage.order(flyer, move=X * effort * stage.match.rules.state[0]["facing"][flyer])
    stage.play(ticks)
    return stage.velocity[flyer, 0]


def test_a_spent_player_flies_only_on_what_it_recovers():
    assert speed_after(20, **TIRING) == speed_after(20)
    assert speed_after(140, **TIRING) == pytest.approx(18 * 0.25, abs=0.01)


def test_effort_within_the_recovery_never_tires():
    assert speed_after(140, effort=0.2, **TIRING) == speed_after(140, effort=0.2)


def test_balls_do_not_tire():
    assert speed_after(80, BLUDGER, **TIRING) == speed_after(80, BLUDGER)


def test_stamina_is_sensed_and_comes_back_with_rest():
    stage = Stage(**TIRING)
    stage.order(CHASER, move=X)
    stage.play(40)
    assert stage.senses(CHASER)["stamina"] == pytest.approx(0)
    stage.play(39)
    assert stage.senses(CHASER)["stamina"] == pytest.approx(0.5)


@pytest.mark.parametrize(("reserve", "speed"), [(0, 35), (2, 35), (0.25, 35 / 4)])
def test_a_throw_is_no_harder_than_stamina_pays_for(reserve, speed):
    stage = Stage(stamina={"seconds": reserve}, quaffle={"response": 60, "sink_speed": 0})
    stage.hand_quaffle_to(CHASER)
    stage.order(CHASER, throw=-500 * X)
    stage.play(1)
    assert np.linalg.norm(stage.velocity[QUAFFLE]) == pytest.approx(speed, rel=0.01)


def test_stamina_is_observed_only_where_it_is_a_rule():
    assert "stamina" not in parallel_env("quidditch").observation_names
    assert parallel_env("quidditch", settings=TIRING).observation_names[-1] == "stamina"


@settings(max_examples=25)
@given(directions, directions, st.floats(20, 340))
def test_a_player_sees_only_within_its_cone_around_its_last_thrust(heading, toward, cone):
    stage = Stage(radar={"noise": 0, "cone": cone})
    stage.order(CHASER, move=heading * 1e-6)
    stage.play(1)
    stage.put(CHASER, CLEAR_SKY)
    stage.put(QUAFFLE, CLEAR_SKY + 8 * toward)
    sensed, angle = stage.senses(CHASER), np.degrees(np.arccos(np.clip(heading @ toward, -1, 1)))
    if abs(angle - cone / 2) > 0.01:
        assert sensed["quaffle"] == pytest.approx(8 * toward * (angle < cone / 2), abs=1e-6)
        assert sensed["first-to-quaffle"] == (angle < cone / 2)
    assert sensed["own-goal"].any()


def test_the_nearest_is_the_nearest_in_view():
    stage = Stage(radar={"noise": 0, "cone": 90})
    stage.put(CHASER, CLEAR_SKY)
    stage.put(RIVAL, CLEAR_SKY - 3 * X)
    stage.put(RIVAL + 1, CLEAR_SKY + 9 * X)
    stage.put(MATE, CLEAR_SKY + 3 * Y)
    sensed = stage.senses(CHASER)
    assert sensed["nearest-opponent"] == pytest.approx(9 * X)
    assert not sensed["nearest-teammate"].any()


def test_a_beaters_object_is_the_nearest_bludger_in_view():
    stage = Stage(radar={"noise": 0, "cone": 90})
    for body, metres in {BEATER: 0, BLUDGER: -4, BLUDGER + 1: 9}.items():
        stage.put(body, CLEAR_SKY + metres * X)
    assert stage.senses(BEATER)["object-distance"] == pytest.approx(9)


def test_balls_sense_all_round():
    narrow, wide = (Stage(radar={"cone": cone}).senses(BLUDGER) for cone in (1, 360))
    assert all(np.array_equal(narrow[name], wide[name]) for name in wide)


def test_a_cone_handicaps_a_team_that_never_looks_around():
    def grips(cone):
        [result] = sandbox.play("quidditch", "kiddie", "idle", settings={"radar.cone": cone})
        return result.stats["grips"][0]

    assert grips(20) < grips(360) / 2
