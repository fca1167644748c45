"""Memory and talk: senses that give back what an agent, or a teammate, did on an earlier tick.

Every game has them without declaring them, and a match relays them only if some brain reads them.
"""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from push_gp.jit import bound, inline, kernel
from push_gp.vectors import ZERO, length, load, store
from sandbox.ledger import NOBODY
from sandbox.settings import Section
from sandbox.signals import Actions, Kind, Rows, Senses, Signal

MEMORY, TALK = "evolution.memory", "evolution.talk"  # the settings that offer them to breeding

# Each sense, and the action whose value it gives back.
SOURCES = {**{f"recall-{kind.value}": f"remember-{kind.value}" for kind in Kind}, "hear": "say"}


class Talk(Section):
    range: float = Field(30.0, ge=0, le=10_000)
    """How far `say` carries, m."""


def with_faculties(senses: Senses, actions: Actions) -> tuple[Senses, Actions]:
    """A game's tables with these added, unless it has a use of its own for one of the names.

    A variant of a game may come with one table that has them already.
    """
    signals = [*senses.by_name.values(), *actions.by_name.values()]
    if {s.name.lower() for s in signals if not _is_faculty(s)} & {*SOURCES, *SOURCES.values()}:
        return senses, actions
    if "hear" not in senses.by_name:
        senses = senses.copy()
        for kind in Kind:
            help = f"What I last gave to `remember-{kind.value}`; at first zero."
            senses.reserve(f"recall-{kind.value}", kind, help, MEMORY)
        help = "What the nearest teammate who spoke last tick said, within `talk.range`; or zero."
        senses.reserve("hear", Kind.VECTOR, help, TALK)
    if "say" not in actions.by_name:
        actions = actions.copy()
        for kind in Kind:
            help = f"Keep a {kind.value} for later ticks."
            actions.declare(f"remember-{kind.value}", kind, help, extra=MEMORY)
        actions.declare("say", Kind.VECTOR, "Tell teammates three numbers.", extra=TALK)
    return senses, actions


@functools.lru_cache(maxsize=64)
def supplied(senses: Senses, actions: Actions) -> frozenset[str]:
    """The senses that `relay` fills in: all of them, or none if the game has taken a name."""
    signals = [*senses.by_name.values(), *actions.by_name.values()]
    return frozenset(SOURCES if sum(map(_is_faculty, signals)) == 2 * len(SOURCES) else ())


def own_slots(table: Senses | Actions, rows: Rows) -> Rows:
    """A view for the game's rules, without the faculties that follow its own signals."""
    width = table.width
    for signal in itertools.takewhile(_is_faculty, reversed(table.by_name.values())):
        width = signal.slot
    return rows[:, :width]


def _is_faculty(signal: Signal) -> bool:
    return signal.extra in (MEMORY, TALK)


def relay(
    tables: tuple[Senses, Actions],
    rows: tuple[Rows, Rows],
    settings: Section,
    seat_of: NDArray[np.int64],
    out: NDArray[np.bool_],
    places: Callable[[], Rows] | None,
) -> Callable[[], None]:
    """What to call after each tick. Without the agents' `places`, nobody hears anything."""
    senses, actions = (table.by_name for table in tables)
    slots = [(senses[s].slot, actions[a].slot, senses[s].kind.width) for s, a in SOURCES.items()]
    cells, (hear, say, _) = np.array(slots[:-1]), slots[-1]
    talk = getattr(settings, "talk", None)
    reach = (talk if isinstance(talk, Talk) else Talk()).range

    remember = bound(_remember, *rows, cells)
    if places is None:
        return remember

    def after_tick() -> None:
        remember()
        _pass_on(*rows, hear, say, places(), seat_of, out, reach)

    return after_tick


@kernel
def _remember(senses: Rows, actions: Rows, cells: Any) -> None:
    for me in range(len(senses)):
        for cell in range(len(cells)):
            recall, remember, width = cells[cell, 0], cells[cell, 1], cells[cell, 2]
            if actions[me, remember]:
                for axis in range(width):
                    senses[me, recall + axis] = actions[me, remember + 1 + axis]


@kernel
def _pass_on(
    senses: Rows,
    actions: Rows,
    hear: int,
    say: int,
    places: Rows,
    seat_of: Any,
    out: Any,
    reach: float,
) -> None:
    for me in range(len(senses)):
        speaker = _nearest_speaker(me, actions, say, places, seat_of, out, reach)
        store(senses[me], ZERO if speaker == NOBODY else load(actions[speaker], say + 1), hear)


@inline
def _nearest_speaker(
    me: int, actions: Rows, say: int, places: Rows, seat_of: Any, out: Any, reach: float
) -> int:
    speaker, least = NOBODY, reach
    for other in range(len(actions)):
        if actions[other, say] and other != me and seat_of[other] == seat_of[me] and not out[other]:
            distance = length(load(places[other]) - load(places[me]))
            if distance < least:
                speaker, least = other, distance
    return speaker
