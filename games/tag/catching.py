"""The one rule of tag: a seeker that touches a runner catches it."""

from games.tag.state import CATCH, ESCAPE, FREE, RUNNERS, SEEKERS
from push_gp.jit import helper, inline
from push_gp.vectors import length
from sandbox.ledger import NOBODY, record
from sandbox.physics.sweeps import NEVER, first_touch, position_at
from sandbox.physics.terrain import clear_line
from sandbox.walking.actions import holds_stance
from sandbox.walking.presence import leave
from sandbox.walking.state import Stance, State, body_of, centre
from sandbox.walking.surroundings import ARM, CONTACT


@helper
def referee_runners(s: State) -> bool:
    """Settle each runner's tick, and say whether all have been caught."""
    ledger = s.ledger
    for runner in range(s.seeker_count, s.walker_count):
        if s.walkers[runner].out:
            continue
        s.lasted[runner] += 1
        ledger.tallies[FREE, RUNNERS] += 1
        seeker = _first_to_touch(s, runner)
        if seeker != NOBODY:
            leave(s, runner)
            ledger.score[SEEKERS] += 1
            ledger.score[RUNNERS] -= 1
            ledger.returns[seeker] += 1.0
            record(ledger, CATCH, SEEKERS, seeker, runner)
        elif s.tick == s.limit:
            ledger.returns[runner] += 1.0
            record(ledger, ESCAPE, RUNNERS, runner, NOBODY)
    return ledger.score[RUNNERS] == 0


@inline
def _first_to_touch(s: State, runner: int) -> int:
    first, earliest, prey = NOBODY, NEVER, body_of(s, runner)
    for seeker in range(s.seeker_count):
        hunter, distance = body_of(s, seeker), length(centre(s, seeker) - centre(s, runner))
        s.nearest_miss[seeker] = min(s.nearest_miss[seeker], distance)
        s.nearest_miss[runner] = min(s.nearest_miss[runner], distance)
        time = first_touch(hunter, prey, CONTACT + ARM * holds_stance(s, seeker, Stance.REACHING))
        if time < earliest and clear_line(
            s.terrain, position_at(hunter, time), position_at(prey, time)
        ):
            first, earliest = seeker, time
    return first
