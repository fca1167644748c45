import numpy as np
import pytest

from worlds import PITCH


def test_the_pitch_is_500_by_180_feet_with_three_hoops_an_end_15_metres_up():
    assert (PITCH.length, PITCH.width) == pytest.approx((152.4, 54.864))
    assert np.array(PITCH.hoops)[:, :, 2].tolist() == [[15, 15, 15]] * 2


def test_half_a_turn_swaps_the_ends():
    near, far = np.array(PITCH.hoops)
    assert (near * [-1, -1, 1] == far).all()


def test_every_hoop_is_wholly_inside_the_bubble():
    corners = np.abs(PITCH.hoops) + np.array([0, 1, 1]) * PITCH.hoop_radius
    assert (np.linalg.norm(corners / PITCH.bubble, axis=-1) < 1).all()
