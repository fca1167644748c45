"""The judging gun of Hingston's Turing test: a right verdict kills, and a wrong one backfires."""

from games.arena.lives import award, die
from games.arena.settings import Weapon
from games.arena.state import RIGHT, SAID_BOT, SAID_HUMAN, WRONG
from push_gp.jit import helper, inline
from sandbox.ledger import record
from sandbox.walking.state import State

GUN = Weapon(damage=0.0, speed=150.0)
STAKE = 10  # frags


@inline
def has_judged(s: State, me: int, other: int) -> bool:
    return s.bots[me].judged >> other & 1 != 0


@helper
def judge(s: State, me: int, other: int, says_human: bool) -> None:
    """Only the first verdict on each opponent has any effect."""
    if has_judged(s, me, other):
        return
    s.bots[me].judged |= 1 << other
    right, seat = says_human == s.bots[other].human, s.ledger.seat_of[me]
    record(s.ledger, SAID_HUMAN if says_human else SAID_BOT, seat, me, other)
    record(s.ledger, RIGHT if right else WRONG, seat, me, other)
    award(s, me, STAKE if right else -STAKE)
    loser = other if right else me
    if not s.walkers[loser].out:
        die(s, loser, me)
