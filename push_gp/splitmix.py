"""Random numbers for compiled code, each a pure function of a key and a place (SplitMix64)."""

from typing import Any

import numpy as np

from push_gp.jit import inline


@inline
def derive(key: Any, place: Any) -> np.uint64:
    """The 64 random bits at `place` in the stream named `key`; they serve as a key in turn."""
    bits = np.uint64(key) + (np.uint64(place) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inline
def fraction(bits: np.uint64) -> float:
    """Uniform in [0, 1)."""
    return float(np.int64(bits >> np.uint64(11))) * 2.0**-53


@inline
def below(bits: np.uint64, count: int) -> int:
    """Uniform over 0 to `count - 1`, for counts far below 2**53."""
    return int(fraction(bits) * count)
