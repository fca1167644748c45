"""The small rewards that rank the agents whom catching and escaping have not told apart."""

from typing import Any

from push_gp.jit import helper
from push_gp.vectors import length, load, store
from sandbox.clock import TICK_SECONDS
from sandbox.walking.state import State, centre

SAMPLE_TICKS = 60

_HALF_CLOSE = 5.0  # m: a nearest miss of this much is worth one half
_HALF_ROAMING = 2.0  # m/s: likewise a mean speed between samples


@helper
def take_sample(s: State) -> None:
    for me in range(s.walker_count):
        if s.tick:
            s.travelled[me] += length(centre(s, me) - load(s.landmark[me]))
        store(s.landmark[me], centre(s, me))


def nudges(s: Any, weight: float) -> list[float]:
    """Each agent's nudges. Every term lies between 0 and 1, and their shares sum to 1."""
    seekers, walkers = int(s["seeker_count"]), int(s["walker_count"])
    close = _HALF_CLOSE / (s["nearest_miss"][:walkers] + _HALF_CLOSE)
    speed = s["travelled"][:seekers] / (max(s["tick"], 1) * TICK_SECONDS)
    lasted = s["lasted"][seekers:walkers] / s["limit"]
    hunting = (
        0.6 * (1 - lasted.mean()) + 0.2 * close[:seekers] + 0.2 * speed / (speed + _HALF_ROAMING)
    )
    hiding = 0.95 * lasted + 0.05 * (1 - close[seekers:])
    return [*(weight * hunting).tolist(), *(weight * hiding).tolist()]
