"""Senses that read the play for a Chaser, after the soccer softbots of Luke and others (1997)."""

from collections.abc import Callable
from typing import Any

from games.quidditch import radar, tactics
from games.quidditch.cast import QUAFFLE
from games.quidditch.quaffle import CENTRE_SPOT
from games.quidditch.senses import SENSES as PLAIN_SENSES
from games.quidditch.state import State, where
from push_gp.jit import inline
from push_gp.vectors import ZERO, Vec, length
from sandbox.ledger import NOBODY
from sandbox.signals import Kind

SENSES = PLAIN_SENSES.copy()


def _declare[F: Callable[..., Any]](name: str, kind: Kind) -> Callable[[F], F]:
    scale = 20.0 if kind is Kind.VECTOR else 1.0
    return SENSES.declare(name, kind, roles=("chaser",), scale=scale, extra="tactical_senses")


@inline
def _by_the_quaffle(s: State, me: int, place: Vec) -> Vec:
    """From where I am about to be. It is as uncertain as any reading at that distance."""
    if s.holder == me or not radar.sees(s, me, QUAFFLE):
        return ZERO
    return radar.reading(s, me, QUAFFLE, place - tactics.soon(s, me))


@_declare("quaffle-ahead", Kind.VECTOR)
def quaffle_ahead(s: State, me: int) -> Vec:
    """The offset to the Quaffle, as we both will be in 0.2 s; zero for its holder."""
    return _by_the_quaffle(s, me, tactics.soon(s, QUAFFLE))


@_declare("shot-line", Kind.VECTOR)
def shot_line(s: State, me: int) -> Vec:
    """Such an offset to where I can block a shot: on its line to the hoop that it threatens."""
    return _by_the_quaffle(s, me, tactics.blocking_place(s, me, False))


@_declare("keeper-post", Kind.VECTOR)
def keeper_post(s: State, me: int) -> Vec:
    """Such an offset to the point on that line 6 m from the hoop."""
    return _by_the_quaffle(s, me, tactics.blocking_place(s, me, True))


@_declare("centre-spot", Kind.VECTOR)
def centre_spot(s: State, me: int) -> Vec:
    """The offset from where I will be in 0.2 s to where the Quaffle is thrown up."""
    return radar.reading(s, me, radar.MIDFIELD, CENTRE_SPOT - tactics.soon(s, me))


@_declare("open-hoop", Kind.VECTOR)
def open_hoop(s: State, me: int) -> Vec:
    """For the holder, the offset to the nearest hoop with a clear way, or the least covered."""
    if s.holder != me:
        return ZERO
    return radar.reading(s, me, radar.OPPOSING_GOAL, tactics.open_hoop(s, me) - where(s, me))


@_declare("clear-shot", Kind.BOOLEAN)
def clear_shot(s: State, me: int) -> bool:
    """Whether I hold the Quaffle within 20 m of that hoop, and the way is clear."""
    if s.holder != me:
        return False
    hoop = tactics.open_hoop(s, me)
    in_range = length(hoop - where(s, me)) <= tactics.SHOT_RANGE
    return in_range and tactics.gap(s, me, hoop) >= tactics.CLEAR_GAP


@_declare("open-chaser", Kind.VECTOR)
def open_chaser(s: State, me: int) -> Vec:
    """For the holder, the offset to the most forward Chaser ahead, within 30 m by a clear way."""
    mate = tactics.open_chaser(s, me) if s.holder == me else NOBODY
    return (
        ZERO if mate == NOBODY else radar.reading(s, me, mate, tactics.soon(s, mate) - where(s, me))
    )


@_declare("clear-pass", Kind.BOOLEAN)
def clear_pass(s: State, me: int) -> bool:
    """Whether I hold the Quaffle and there is such a Chaser."""
    return s.holder == me and tactics.open_chaser(s, me) != NOBODY
