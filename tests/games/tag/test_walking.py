import numpy as np
import pytest
from pytest import approx

from tests.games.tag.yard import AHEAD, ME, Yard, block, crate


@pytest.mark.parametrize(("effort", "speed"), [(0.275, 1.65), (3.5 / 6, 3.5), (1, 6), (99, 6)])
def test_effort_gives_a_walk_a_run_or_a_sprint(effort, speed):
    yard = Yard()
    yard.play(20, move=(effort, 0, 0))
    assert yard.speed == approx(speed) and yard.feet[2] == approx(0, abs=0.01)


def test_acceleration_is_15_metres_a_second_squared_and_so_is_braking():
    yard = Yard()
    yard.play(4, move=AHEAD)
    assert yard.speed == approx(3)
    yard.play(4)
    assert yard.speed == approx(0)


def test_sprinting_uses_stamina_which_comes_back_only_at_a_run_or_less():
    yard = Yard(seekers=[(-39, 0, 0)])
    yard.play(99, move=AHEAD)
    assert yard.speed == approx(6)
    yard.play(40, move=AHEAD)
    assert yard.speed == approx(3.5) and yard.walkers["stamina"][ME] == approx(0)
    yard.play(100, move=(0.5, 0, 0))
    assert yard.walkers["stamina"][ME] == approx(0.5)


def test_the_heading_follows_the_move_at_the_turn_rate():
    yard = Yard()
    yard.play(5, move=(0, 1, 0))
    assert yard.walkers["heading"][ME] == approx((0, 1))


def test_a_jump_rises_as_4_point_2_metres_a_second_should_and_needs_a_support():
    yard, heights, events = Yard(), [], []
    for _ in range(16):
        events += yard.play(1, jump=True)
        heights.append(yard.feet[2])
    assert events == ["jump"] and max(heights) == approx(4.2**2 / 2 / 9.81, abs=0.02)
    assert yard.play(20) == [] and yard.feet[2] == approx(0, abs=0.05)


def test_a_crawlspace_takes_a_crouch_and_there_is_no_standing_up_in_it():
    yard = Yard(block((2, -5, 1.25), (5, 5, 6), "crawlspace"))
    yard.play(30, move=AHEAD)
    assert yard.feet[0] < 2 and yard.senses()["crawlspace-ahead"]
    assert yard.play(20, move=AHEAD, crouch=True) == ["crouch"] and yard.speed == approx(1.65)
    yard.play(10, move=AHEAD, jump=True)
    assert 2 < yard.feet[0] < 5 and yard.walkers["crouched"][ME]
    yard.play(30, move=AHEAD)
    assert yard.feet[0] > 5 and not yard.walkers["crouched"][ME]


@pytest.mark.parametrize(
    ("height", "climbed"), [(0.5, True), (1.5, True), (2.5, True), (2.7, False)]
)
def test_ledges_from_half_a_metre_to_two_and_a_half_are_climbed(height, climbed):
    yard = Yard(block((1, -5, 0), (30, 5, height)))
    yard.play(20, move=(0.3, 0, 0))
    assert yard.feet[0] < 1 and yard.senses()["ledge-height"] == approx(height * climbed, abs=0.02)
    assert yard.play(80, move=(0.3, 0, 0), climb=True) == ["climb"] * climbed
    assert yard.feet[2] == approx(height * climbed, abs=0.05) and (yard.feet[0] > 2) == climbed


@pytest.mark.parametrize(("height", "hurt"), [(1.0, False), (2.5, True)])
def test_a_hard_landing_injures_for_three_seconds(height, hurt):
    yard = Yard(block((-1, -1, 0), (1, 1, height)), seekers=[(0, 0, height)])
    assert yard.play(40, move=AHEAD) == ["stance-injured"] * hurt
    assert yard.speed == approx(1.65 if hurt else 6)
    assert yard.play(55, move=AHEAD) == ["stance-default"] * hurt


@pytest.mark.parametrize(("action", "stance"), [("ready", "READY"), ("touch", "REACHING")])
def test_a_stance_takes_time_to_change_and_is_recorded(action, stance):
    yard = Yard()
    assert yard.play(6, move=AHEAD, **{action: True}) == [] and yard.stance == "DEFAULT"
    assert yard.play(9, move=AHEAD, **{action: True}) == [f"stance-{stance.lower()}"]
    assert yard.stance == stance and yard.speed == approx(3.5)
    yard.play(6, move=AHEAD)
    assert yard.speed == approx(3.5)
    assert yard.play(9, move=AHEAD) == ["stance-default"] and yard.speed == approx(6)


def test_the_ready_stance_is_quicker_off_the_mark():
    yard = Yard()
    yard.play(7, ready=True)
    yard.play(2, ready=True, move=AHEAD)
    assert yard.speed == approx(2.25)


def test_a_prop_can_be_pushed():
    yard = Yard(crate(2, 0))
    yard.play(30, move=(0.3, 0, 0))
    assert yard.props[0, 0] > 3 and yard.props[0, 2] == approx(0.4, abs=0.02)


def test_a_prop_is_grabbed_carried_and_stacked_on_another():
    yard = Yard(crate(0, 0.9), crate(4.2, 0))
    yard.play(1)
    assert yard.play(10, grab=True) == ["grab", "stance-carrying"]
    assert yard.play(5, jump=True) == []
    yard.play(40, move=(0.25, 0, 0))
    yard.play(5)
    assert yard.props[0, 2] > 1.8 and yard.senses()["carrying"]
    assert yard.play(20, drop=True) == ["drop", "stance-default"]
    assert yard.props[:, 2] == approx((1.2, 0.4), abs=0.03)


def test_a_stack_falls_when_its_base_is_taken():
    yard = Yard(crate(0.9, 0), crate(1.1, 0, z=0.8))
    yard.play(80)
    yard.play(30, grab=True)
    assert np.sort(yard.props[:, 2])[0] == approx(0.4, abs=0.05)


def test_a_prop_is_neither_dropped_nor_grabbed_through_a_wall():
    yard = Yard(block((0.4, -5, 0), (0.8, 5, 6), "wall"), crate(1.0, 0, half=0.15), crate(-1.3, 0))
    yard.play(1)
    assert yard.play(10, grab=True) == ["grab", "stance-carrying"]
    assert yard.props[:, 0].max() == approx(1.0)
    assert yard.play(10, drop=True) == []


def test_a_climb_that_is_stopped_from_above_lets_go():
    yard = Yard(block((0.6, -2, 0), (3, 2, 2.4)), block((-2, -2, 2.4), (0.4, 2, 2.6)))
    assert yard.play(100, climb=True).count("climb") > 1
