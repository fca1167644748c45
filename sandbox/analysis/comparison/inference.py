"""Statistics over runs. Each takes one number a run, and gives None where there are too few."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, stats

from sandbox.analysis.significance import LEVEL

SIGNED_RANK, RANK_SUM = "Wilcoxon signed-rank", "Mann-Whitney U"

_MOST_PERMUTATIONS = 20_000
_DECIMALS = 9  # so that the rounding of sums does not break a tie
_EDGE = 1e-9

type BySeed = Mapping[int, float]


class Estimate(NamedTuple):
    """A mean over runs, with its 95% interval."""

    runs: int
    mean: float
    low: float | None
    high: float | None
    median: float
    sd: float | None


class Samples(NamedTuple):
    """Two groups' values, arranged so that a test's assumption of independence holds."""

    first: list[float]
    second: list[float]
    paired: bool

    @property
    def testable(self) -> bool:
        return min(len(self.first), len(self.second)) > 1


def estimate(values: Sequence[float]) -> Estimate:
    """By Student's t: with few runs, a bootstrap's interval is too narrow."""
    count, mean, median = len(values), float(np.mean(values)), float(np.median(values))
    if count < 2:
        return Estimate(count, mean, None, None, median, None)
    sd = float(np.std(values, ddof=1))
    margin = float(stats.t.isf(LEVEL / 2, count - 1)) * sd / math.sqrt(count)
    return Estimate(count, mean, mean - margin, mean + margin, median, sd)


def samples_of(first: BySeed, second: BySeed) -> Samples:
    """Runs of one seed share random draws, so they are a pair, or else only one of them counts.

    Whichever keeps more runs is chosen, which depends on no score.
    """
    shared = sorted(first.keys() & second.keys())
    ours, theirs = ({s: round(v, _DECIMALS) for s, v in each.items()} for each in (first, second))
    if 2 * len(shared) >= len(ours) + len(theirs) - len(shared):
        return Samples([ours[seed] for seed in shared], [theirs[seed] for seed in shared], True)
    for seed in shared:
        del max(ours, theirs, key=len)[seed]
    return Samples(list(ours.values()), list(theirs.values()), False)


def rank_test(samples: Samples) -> float | None:
    """The two-sided p-value."""
    if not samples.testable:
        return None
    first, second, paired = samples
    if paired:
        differences = np.subtract(first, second).round(_DECIMALS)
        differences = differences[differences != 0]
        return float(stats.wilcoxon(differences).pvalue) if len(differences) > 1 else 1.0
    distinct = len({*first, *second})
    if distinct == 1:
        return 1.0
    # With ties SciPy would use the normal approximation, however few the runs.
    enumerable = distinct < len(first) + len(second) and _splits(samples) <= _MOST_PERMUTATIONS
    method = stats.PermutationMethod(n_resamples=_MOST_PERMUTATIONS) if enumerable else "auto"
    return float(stats.mannwhitneyu(first, second, method=method).pvalue)


def least_p(samples: Samples) -> float:
    """What the test would give if every run of one group beat every run of the other."""
    return 2 / (2 ** len(samples.first) if samples.paired else _splits(samples))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them is no more than the level."""
    order, adjusted = np.argsort(p_values), np.empty(len(p_values))
    scaled = np.take(p_values, order) * np.arange(len(p_values), 0, -1)
    adjusted[order] = np.minimum(np.maximum.accumulate(scaled), 1)
    return adjusted.tolist()


def a12(samples: Samples) -> float:
    """The chance that a run of the first group beats one of the second, a tie counting as half."""
    first, second, _ = samples
    wins = stats.mannwhitneyu(first, second, method="asymptotic").statistic
    return float(wins) / (len(first) * len(second))


def a12_interval(found: float, first_runs: int, second_runs: int) -> tuple[float, float]:
    """Newcombe's score interval. A bootstrap's would have no width when groups do not overlap."""
    z, others = stats.norm.isf(LEVEL / 2), (first_runs + second_runs) / 2 - 1

    def excess(true: float) -> float:
        shared = others * ((1 - true) / (2 - true) + true / (1 + true))
        variance = true * (1 - true) * (1 + shared) / (first_runs * second_runs)
        return (found - true) ** 2 - z**2 * variance

    low = optimize.brentq(excess, 0, found - _EDGE) if found > 0 else 0.0
    high = optimize.brentq(excess, found + _EDGE, 1) if found < 1 else 1.0
    return low, high


def _splits(samples: Samples) -> int:
    return math.comb(len(samples.first) + len(samples.second), len(samples.first))
