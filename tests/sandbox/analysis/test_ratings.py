import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from benchmarks.report import coverage
from sandbox.analysis.ratings import MEAN_RATING, pair_off, rate
from sandbox.analysis.significance import fewest_clear_wins, find_cycles, is_clear


def duel(won, drawn, lost):
    return np.array([[[0, p], [1 - p, 0]] for p in [1] * won + [0.5] * drawn + [0] * lost])


def test_ten_wins_to_one_is_four_hundred_points():
    first, second = rate(duel(1000, 0, 100), 0).values
    assert first - second == pytest.approx(400, abs=3)


def test_a_draw_is_half_a_win():
    assert rate(duel(10, 20, 0), 0).values == pytest.approx(rate(duel(20, 0, 10), 0).values, abs=1)


def test_four_times_the_games_halve_the_interval():
    few, many = (rate(duel(30 * n, 0, 20 * n), 0).margins[0] for n in (1, 4))
    assert few / many == pytest.approx(2, rel=0.25)


def test_a_seed_that_suits_one_team_against_everyone_widens_its_interval():
    marks = np.zeros((20, 8))
    marks[:, 0] = [1, -1] * 10
    margins = rate(pair_off(marks), 0).margins
    assert margins[0] > 2 * margins[1:].max()


def test_a_long_ladder_of_teams_that_always_beat_the_next_keeps_its_order():
    values, margins = rate(pair_off(np.tile(np.arange(24.0), (200, 1))), 0)
    assert (np.diff(values) > 0).all() and np.isfinite(margins).all()


@settings(max_examples=10)
@given(arrays(float, st.tuples(st.integers(1, 4), st.integers(2, 5)), elements=st.integers(0, 2)))
def test_ratings_are_finite_and_in_the_order_of_points(marks):
    rounds = pair_off(marks)
    values, margins = rate(rounds, 0)
    points = rounds.sum(axis=(0, 2))
    assert values.mean() == pytest.approx(MEAN_RATING)
    assert (margins > 0).all() and np.isfinite(margins).all()
    assert (values[:, None] > values)[points[:, None] > points].all()


@pytest.mark.parametrize("ranked", [False, True])
def test_intervals_mostly_hold_the_true_rating(ranked):
    assert coverage(10, ranked, tournaments=8) >= 0.87


@given(st.integers(0, 40), st.integers(0, 40), st.integers(1, 100))
def test_a_clear_result_is_one_that_a_coin_would_rarely_give(won, lost, comparisons):
    tail = sum(math.comb(won + lost, k) for k in range(lost + 1)) / 2 ** (won + lost)
    assert is_clear(won, lost, comparisons) == (2 * tail * comparisons <= 0.05)


@given(st.integers(1, 2016))
def test_the_advised_number_of_games_is_the_least_that_can_be_clear(comparisons):
    games = fewest_clear_wins(comparisons)
    assert is_clear(games, 0, comparisons) and not is_clear(games - 1, 0, comparisons)


@given(arrays(int, (7, 7), elements=st.integers(-1, 1), fill=st.nothing()))
def test_cycles_are_real_and_none_is_found_only_if_there_is_none(outcomes):
    upper = np.triu(outcomes, 1)
    beats = upper - upper.T > 0
    cycles = find_cycles(beats)
    assert all(beats[cycle, np.roll(cycle, -1)].all() for cycle in cycles)
    assert bool(cycles) == np.linalg.matrix_power(beats, len(beats)).any()
