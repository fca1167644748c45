"""What seekers and runners sense: all that a walker does, and how the game stands."""

from games.tag.state import RUNNERS
from sandbox.clock import TICK_SECONDS
from sandbox.signals import Kind
from sandbox.walking import senses as walking
from sandbox.walking.state import State

SENSES = walking.SENSES.copy()


@SENSES.declare("runners-left", Kind.FLOAT, scale=4)
def runners_left(s: State, me: int) -> float:
    """How many runners are still free."""
    return float(s.ledger.score[RUNNERS])


@SENSES.declare("seconds-left", Kind.FLOAT, scale=30)
def seconds_left(s: State, me: int) -> float:
    """Seconds until the time limit."""
    return (s.limit - s.tick) * TICK_SECONDS
