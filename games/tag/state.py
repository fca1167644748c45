"""Who plays tag, and a match's state as one record."""

import numpy as np

from games.tag.settings import Settings
from sandbox.game import Agent, Seat, Side
from sandbox.ledger import EventTypes, ledger_type
from sandbox.walking import state as walking
from sandbox.walking.state import MAX_WALKERS

SEATS = (
    Seat(Side("seekers", {"seeker": "seeker"}, default_team="pursuer"), scores=True),
    Seat(Side("runners", {"runner": "runner"}, default_team="evader"), scores=True),
)
SEEKERS, RUNNERS = range(2)


def agents(settings: Settings) -> list[Agent]:
    teams = settings.teams
    return [Agent(SEEKERS, "seeker")] * teams.seekers + [Agent(RUNNERS, "runner")] * teams.runners


EVENTS = EventTypes(walking.EVENTS)
CATCH = EVENTS.declare("catch", "catches", "A seeker touched a runner.")
ESCAPE = EVENTS.declare("escape", "escapes", "A runner was still free at the time limit.")
FREE = EVENTS.declare("free", "free_ticks", "A runner lasted a tick. Only counted, never listed.")

_EACH_WALKER = (MAX_WALKERS,)

STATE = np.dtype(
    [
        ("limit", "i8"),
        ("seeker_count", "i8"),  # they come first
        ("lasted", "i8", _EACH_WALKER),  # ticks, for a runner
        ("nearest_miss", "f8", _EACH_WALKER),  # m: the closest that it came to an opponent
        ("landmark", "f8", (MAX_WALKERS, 3)),  # where it was at the latest sample
        ("travelled", "f8", _EACH_WALKER),  # m between samples, so that circling counts for little
        ("ledger", ledger_type(MAX_WALKERS, len(SEATS), EVENTS)),
        *walking.FIELDS,
    ],
    align=True,
)
