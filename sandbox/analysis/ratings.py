"""Bradley-Terry ratings on Elo's scale, with bootstrap intervals."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import choix
import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

type Table = NDArray[np.float64]

MEAN_RATING = 1500
POINTS_PER_LOGIT = 400 / math.log(10)  # a lead of 400 is odds of ten to one

_RESAMPLES = 150  # of each kind; enough for a standard error within 6%
_ERRORS_IN_95 = 1.96
_TOLERANCE = 0.002  # in logits a team: a third of a rating point
_WIDEST_ODDS = 1000


class Ratings(NamedTuple):
    values: Table
    margins: Table  # half the width of each 95% interval


def rate(rounds: Table, seed: int, ranked: bool = False) -> Ratings:
    """`rounds[r, i, j]` is what `i` took from `j` with seed `r`: 1 a win, and a half a draw.

    If `ranked`, each seed gave one order of all the teams, rather than a game for each pair.

    Two bootstraps are run, and each team gets the wider interval. Replaying everything by the
    fitted odds works with few seeds, and for a team that won every game. Resampling whole seeds
    sees what that cannot: a seed that suits one team against all its opponents.
    """
    rng, count, points = np.random.default_rng(seed), len(rounds), rounds.sum(axis=0)
    if len(points) == 1:
        return Ratings(np.full(1, float(MEAN_RATING)), np.zeros(1))
    strengths = _fit(points, None)

    def spread(tables: Iterable[Table]) -> Table:
        return np.std([_fit(table, strengths) for table in tables], axis=0)

    replayed = spread(
        _rerank(count, strengths, rng) if ranked else _replay(points, strengths, rng)
        for _ in range(_RESAMPLES)
    )
    weights = rng.multinomial(count, np.full(count, 1 / count), _RESAMPLES)
    resampled = spread(np.tensordot(weights, rounds, axes=1))
    resampled *= math.sqrt(count / max(count - 1, 1))  # a bootstrap of few is too narrow by this
    return Ratings(
        MEAN_RATING + POINTS_PER_LOGIT * strengths,
        _ERRORS_IN_95 * POINTS_PER_LOGIT * np.maximum(replayed, resampled),
    )


def pair_off(marks: Table) -> Table:
    """From `marks[r, i]`, rounds in which the team with the higher mark wins."""
    return (np.sign(marks[:, :, None] - marks[:, None, :]) + 1 - np.eye(marks.shape[1])) / 2


def _fit(points: Table, start: Table | None) -> Table:
    """Strengths in logits, about 0. Imagined draws keep those of unbeaten teams finite.

    Each team has one, shared among its opponents. In a long series they grow with the games, so
    that a ladder of teams who always beat the next cannot outrun floating point.
    """
    share = (1 - np.eye(len(points))) / (len(points) - 1)
    draws = np.maximum(share, 2 * (points + points.T) / _WIDEST_ODDS)
    return choix.ilsr_pairwise_dense(
        points + draws / 2, initial_params=start, max_iter=10_000, tol=_TOLERANCE
    )


def _replay(points: Table, strengths: Table, rng: np.random.Generator) -> Table:
    games = np.triu(points + points.T).round().astype(np.int64)
    won = rng.binomial(games, expit(strengths[:, None] - strengths))
    return (won + (games - won).T).astype(np.float64)


def _rerank(count: int, strengths: Table, rng: np.random.Generator) -> Table:
    """Gumbel noise gives orders in which every pair has its Bradley-Terry odds."""
    return pair_off(strengths + rng.gumbel(size=(count, len(strengths)))).sum(axis=0)
