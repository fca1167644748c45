"""Game time. It passes in ticks, and every brain runs on every tick."""

from push_gp.jit import inline
from sandbox.errors import check_range

TICKS_PER_SECOND = 20
TICK_SECONDS = 1 / TICKS_PER_SECOND
MAX_SECONDS = 86_400


def ticks_in(seconds: float) -> int:
    check_range("seconds", seconds, TICK_SECONDS, MAX_SECONDS)
    return round(seconds * TICKS_PER_SECOND)


@inline
def ticks(seconds: float) -> int:
    """The same for compiled rules, whose settings have been checked."""
    return round(seconds * TICKS_PER_SECOND)
