"""Stamina: a player's reserve, which thrusting and throwing spend and which steadily returns."""

from games.quidditch.state import State
from push_gp.jit import inline
from push_gp.vectors import Vec, length
from sandbox.clock import TICK_SECONDS


@inline
def spend(s: State, me: int, seconds: float) -> float:
    """Pay as much of that as is left, and return the share that was paid."""
    if not (s.rules.stamina.seconds and seconds):
        return 1.0
    paid = min(seconds, max(s.rules.stamina.seconds - s.fatigue[me], 0.0))
    s.fatigue[me] += paid
    return paid / seconds


@inline
def exert(s: State, me: int, effort: Vec) -> Vec:
    """Recover for a tick, and give as much of that effort as can then be paid for."""
    if not s.rules.stamina.seconds:
        return effort
    s.fatigue[me] = max(s.fatigue[me] - s.rules.stamina.recovery * TICK_SECONDS, 0.0)
    return effort * spend(s, me, length(effort) * TICK_SECONDS)


@inline
def share_left(s: State, me: int) -> float:
    return 1.0 - s.fatigue[me] / s.rules.stamina.seconds if s.rules.stamina.seconds else 1.0
