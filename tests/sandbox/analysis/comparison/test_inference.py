import itertools

import numpy as np
import pytest
from scipy import stats

from sandbox.analysis.comparison.inference import (
    Samples,
    a12,
    a12_interval,
    estimate,
    holm,
    least_p,
    rank_test,
    samples_of,
)
from tests.sandbox.analysis.comparison.simulation import coverage, false_findings


def by_seed(seeds):
    return {seed: float(seed) for seed in seeds}


def test_the_interval_of_a_mean_is_students():
    values = [1.0, 4.0, 2.5, 7.0]
    found = estimate(values)
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )


def test_one_run_has_no_interval_and_no_test():
    assert estimate([3.0]) == (1, 3.0, None, None, 3.0, None)
    assert rank_test(Samples([1.0], [2.0, 3.0], False)) is None


@pytest.mark.parametrize("paired", [False, True])
def test_runs_that_all_tie_give_no_evidence(paired):
    samples = Samples([2.0] * 20, [2.0] * 20, paired)
    assert (rank_test(samples), a12(samples)) == (1, 0.5)


def test_groups_that_share_their_seeds_are_paired_by_seed():
    samples = samples_of(by_seed(range(30)), by_seed(reversed(range(29))))
    assert samples.paired and samples.first == samples.second == list(range(29))


def test_a_seed_counts_once_in_an_unpaired_test():
    first, second, paired = samples_of(by_seed(range(3)), by_seed(range(30)))
    assert not paired and len(first) == 3 and sorted(first + second) == list(range(30))


def test_the_tests_are_scipys():
    first, second = np.random.default_rng(0).normal(size=(2, 30)).tolist()
    assert rank_test(Samples(first, second, True)) == stats.wilcoxon(first, second).pvalue
    assert rank_test(Samples(first, second, False)) == stats.mannwhitneyu(first, second).pvalue


def test_small_groups_with_ties_get_an_exact_p():
    samples = Samples([1.0] * 3, [0.0] * 3, False)  # the normal approximation gives 0.047
    assert rank_test(samples) == pytest.approx(0.1) == least_p(samples)


def test_rounding_does_not_break_a_tie():
    assert a12(samples_of({0: 0.1 + 0.2}, {1: 0.3})) == 0.5


def test_holm_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
    assert holm([0.7, 0.6]) == [1, 1] and holm([]) == []


def test_a12_counts_the_pairs_won_and_half_the_ties():
    first, second = [1.0, 2.0, 5.0], [2.0, 0.0, 4.0, 6.0]
    won = [(a > b) + (a == b) / 2 for a, b in itertools.product(first, second)]
    assert a12(Samples(first, second, False)) == np.mean(won)


def test_groups_that_do_not_overlap_still_have_an_uncertain_effect():
    low, high = a12_interval(1.0, 5, 5)
    assert 0.5 < low < 0.7 and high == 1
    assert a12_interval(0.0, 5, 5) == pytest.approx((0, 1 - low))


@pytest.mark.parametrize(("runs", "shift"), [(5, 0), (5, 2), (30, 0.5)])
def test_intervals_hold_the_truth_19_times_in_20(runs, shift):
    assert min(coverage(runs, shift, 200)) > 0.91


@pytest.mark.parametrize("offset", [0, 8, 16])
def test_neither_shared_seeds_nor_many_tests_make_false_findings(offset):
    assert false_findings(16, offset, 150) < 0.09
