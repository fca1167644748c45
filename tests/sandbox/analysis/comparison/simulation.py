"""How often compare's statistics are right, on normal scores. Run it for the table in the docs."""

import itertools

import numpy as np
from scipy import stats

from sandbox.analysis.comparison import inference


def coverage(runs, shift, repeats):
    """The shares of intervals that hold the true mean, and the true A12."""
    rng, true, held = np.random.default_rng(1), stats.norm.cdf(shift / 2**0.5), []
    for _ in range(repeats):
        samples = inference.Samples(rng.normal(shift, size=runs), rng.normal(size=runs), False)
        mean = inference.estimate(samples.first)
        low, high = inference.a12_interval(inference.a12(samples), runs, runs)
        held.append((mean.low <= shift <= mean.high, low <= true <= high))
    return np.mean(held, axis=0).tolist()


def false_findings(runs, offset, repeats):
    """The share of studies of three like groups in which a test passes.

    Each group's seeds start `offset` after the last's, and a seed explains half the variance.
    """
    rng, found = np.random.default_rng(2), []
    for _ in range(repeats):
        luck = rng.normal(size=runs + 2 * offset)
        groups = [
            {seed: luck[seed] + rng.normal() for seed in range(start, start + runs)}
            for start in (0, offset, 2 * offset)
        ]
        pairs = itertools.starmap(inference.samples_of, itertools.combinations(groups, 2))
        found.append(min(inference.holm([inference.rank_test(each) for each in pairs])) <= 0.05)
    return float(np.mean(found))


if __name__ == "__main__":
    for runs in (5, 10, 30):
        findings = [false_findings(runs, offset, 1000) for offset in (0, runs // 2, runs)]
        shares = [*coverage(runs, 1, 1000), *findings]
        print(f"| {runs} |", *(f"{share:.1%} |" for share in shares), flush=True)
