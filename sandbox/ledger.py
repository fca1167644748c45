"""The record of a match that every game keeps in the same form: score, rewards and events."""

from typing import Any, NamedTuple

import numpy as np

from push_gp.jit import helper

type Ledger = Any  # a record of `ledger_type`

NOBODY = -1
MAX_EVENTS = 256  # kept for one tick; the tallies count them all


class EventType(NamedTuple):
    name: str
    tally: str  # the name of its count in a result's `stats`
    help: str
    roles: tuple[str, ...] = ()  # that can bring it about, if not all can


class EventTypes(list[EventType]):
    def declare(self, name: str, tally: str, help: str, roles: tuple[str, ...] = ()) -> int:
        """Add a type of event, and return the number by which rules record it."""
        self.append(EventType(name, tally, help, roles))
        return len(self) - 1


def ledger_type(agents: int, seats: int, events: EventTypes) -> np.dtype[np.void]:
    event = [("type", "i8"), ("seat", "i8"), ("agent", "i8"), ("other", "i8")]
    return np.dtype(
        [
            ("score", "i8", (seats,)),
            ("seat_of", "i8", (agents,)),
            ("returns", "f8", (agents,)),  # the sum of each agent's rewards
            ("tallies", "i8", (len(events), seats)),
            ("event_count", "i8"),
            ("events", event, (MAX_EVENTS,)),
        ]
    )


@helper
def record(ledger: Ledger, event_type: int, seat: int, agent: int, other: int) -> None:
    """Note an event to the credit of `seat`, done by `agent` to `other`; either may be NOBODY."""
    ledger.tallies[event_type, seat] += 1
    if ledger.event_count < MAX_EVENTS:
        event = ledger.events[ledger.event_count]
        event.type, event.seat, event.agent, event.other = event_type, seat, agent, other
        ledger.event_count += 1
