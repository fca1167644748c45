"""Stored runs depend on these exact values, which the built-in `sum` does not give."""

from types import SimpleNamespace

import numpy as np

from games.quidditch.nudges import nudges
from games.quidditch.settings import Fitness
from games.quidditch.state import STATE
from sandbox.arithmetic import sum_in_order
from sandbox.brains.neat.breeder import distance


def test_each_addition_is_rounded():
    assert sum_in_order([0.1] * 10) == 0.9999999999999999
    assert sum_in_order([]) == 0.0


def test_quidditch_nudges_are_summed_in_order():
    state = np.zeros(1, STATE)[0]
    state["closeness"] = np.arange(len(state["closeness"])) / 15
    assert nudges(state, Fitness())[7] == 0.3583333333333333


def test_neat_distance_is_summed_in_order():
    first, second = (SimpleNamespace(weights=dict.fromkeys(range(10), w)) for w in (0.0, 1.1))
    assert distance(first, second) == 0.27500000000000013
