"""Floating-point arithmetic whose rounding is part of a run's results."""

import functools
import operator
from collections.abc import Iterable


def sum_in_order(values: Iterable[float]) -> float:
    """Return the sum of `values`, rounded after each addition as in compiled code.

    The built-in `sum` compensates for rounding, by a method that depends on the Python version.
    """
    return functools.reduce(operator.add, values, 0.0)
