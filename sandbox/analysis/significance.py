"""Which results are more than luck, and the cycles among them."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse.csgraph import connected_components, shortest_path
from scipy.special import bdtr

LEVEL = 0.05  # the chance that luck alone gives any finding in a family of comparisons


def is_clear(won: ArrayLike, lost: ArrayLike, comparisons: int = 1) -> NDArray[np.bool_]:
    """Whether so many wins are more than luck: a two-sided sign test, Bonferroni-corrected."""
    return 2 * bdtr(lost, np.add(won, lost), 0.5) * comparisons <= LEVEL


def fewest_clear_wins(comparisons: int) -> int:
    """The shortest unbroken series of wins that counts."""
    return math.ceil(math.log2(2 * comparisons / LEVEL))


def find_cycles(beats: NDArray[np.bool_]) -> list[list[int]]:
    """The shortest cycle in each knot of teams. Each beats the next, and the last the first."""
    _, knots = connected_components(beats, connection="strong")
    steps, before = shortest_path(beats, unweighted=True, return_predecessors=True)
    cycles = []
    for knot in np.flatnonzero(np.bincount(knots) > 1):
        closing = beats.T & (knots == knot)  # [first, last], where the last beats the first
        first, last = np.unravel_index(np.where(closing, steps, np.inf).argmin(), beats.shape)
        cycle = [int(last)]
        while cycle[0] != first:
            cycle.insert(0, int(before[first, cycle[0]]))
        cycles.append(cycle)
    return cycles
