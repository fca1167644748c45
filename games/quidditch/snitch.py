"""The Snitch: catching it scores, and ends the game."""

from games.quidditch.cast import BALL_SEAT, SEAT_OF, SEEKERS, SNITCH
from games.quidditch.state import CATCH, State, award, first_to_reach, reward
from push_gp.jit import inline
from sandbox.ledger import NOBODY, record


@inline
def referee_snitch(s: State) -> bool:
    """Whether it was caught."""
    catcher, _ = first_to_reach(s, SNITCH, SEEKERS, s.rules.seeker.reach, False)
    if catcher == NOBODY:
        return False
    record(s.ledger, CATCH, SEAT_OF[catcher], catcher, SNITCH)
    award(s, SEAT_OF[catcher], SEEKERS, s.rules.snitch.points, s.rules.fitness.catch)
    reward(s, BALL_SEAT, 1 << SNITCH, -s.rules.fitness.snitch_caught)
    return True
