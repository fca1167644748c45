"""The part of a match's state that walking needs, and the small questions asked of it."""

from enum import IntEnum
from typing import Any

import numpy as np

from push_gp.jit import inline
from push_gp.vectors import Vec
from sandbox.ledger import EventTypes
from sandbox.physics.bodies import BODY, Body, half_extents, position
from sandbox.physics.terrain import MAX_BLOCKS, TERRAIN
from sandbox.settings import record_type
from sandbox.signals import Rows
from sandbox.walking.settings import Walker

type State = Any  # a record with FIELDS, and a `ledger` that starts with EVENTS

MAX_WALKERS = 32
GRAVITY = 9.81

RADIUS = 0.35  # m
HEIGHT = 1.8
CROUCHED_HEIGHT = 1.1
MASS = 70.0  # kg
STEP_HEIGHT = 0.2  # what is lower than this is no obstacle
EYES_BELOW_CROWN = 0.15


class Stance(IntEnum):
    DEFAULT = 0
    READY = 1  # quicker off the mark, but no sprinting
    INJURED = 2  # walks
    CARRYING = 3  # no sprinting, jumping or climbing
    REACHING = 4  # a longer touch, but no sprinting


EVENTS = EventTypes()
JUMP = EVENTS.declare("jump", "jumps", "A walker jumped.")
CLIMB = EVENTS.declare("climb", "climbs", "It began to climb.")
CROUCH = EVENTS.declare("crouch", "crouches", "It crouched.")
GRAB = EVENTS.declare("grab", "grabs", "It picked up a prop.")
DROP = EVENTS.declare("drop", "drops", "It put one down.")
FIRST_STANCE = len(EVENTS)
for _stance in Stance:
    _name = _stance.name.lower()
    EVENTS.declare(f"stance-{_name}", f"{_name}_stances", f"It settled into the {_name} stance.")

WALKER = np.dtype(
    [
        ("out", "?"),  # of the game
        ("crouched", "?"),
        ("supported", "?"),  # by the floor or by anything else
        ("climbing", "?"),
        ("heading", "f8", (2,)),  # a unit vector
        ("gaze", "f8", (2,)),  # what the heading turns toward; if zero, it follows `move`
        ("stamina", "f8"),  # from 0 to 1
        ("stance", "i8"),
        ("next_stance", "i8"),
        ("settles_at", "i8"),  # the tick on which that becomes its stance
        ("injured_until", "i8"),
        ("load", "i8"),  # the body of the prop that it carries, or NOBODY
        ("free_fall", "f8"),  # its vertical velocity after this step, if nothing holds it up
        ("looked_at", "i8"),  # the tick for which the rest hold
        ("looked_for", "i8"),  # a bit for each walker
        ("in_view", "i8"),  # likewise, of those
        ("nearest", "i8", (2,)),  # opponent and teammate in view
        ("rays", "f8", (8,)),  # each is negative until it is cast
    ],
    align=True,
)

FIELDS = [
    ("walking", record_type(Walker)),
    ("free_for_all", "?"),  # whether those of one seat are opponents too
    ("tick", "i8"),
    ("walker_count", "i8"),
    ("walkers", WALKER, (MAX_WALKERS,)),
    ("prop_count", "i8"),
    ("props", "i4", (MAX_BLOCKS,)),  # the bodies of those in play
    ("body_count", "i8"),
    # Each walker's upright body and its crouched one, then the floor, then blocks as they are met.
    ("bodies", BODY, (2 * MAX_WALKERS + 1 + MAX_BLOCKS,)),
    ("terrain", TERRAIN),
]


@inline
def body_of(s: State, me: int) -> Body:
    return s.bodies[np.uintp(2 * me + s.walkers[me].crouched)]


@inline
def are_allies(s: State, me: int, other: int) -> bool:
    return s.ledger.seat_of[me] == s.ledger.seat_of[other] and not s.free_for_all


@inline
def centre(s: State, me: int) -> Vec:
    return position(body_of(s, me))


@inline
def feet(s: State, me: int) -> float:
    return centre(s, me).z - half_extents(body_of(s, me)).z


@inline
def eyes(s: State, me: int) -> Vec:
    return centre(s, me) + Vec(0.0, 0.0, half_extents(body_of(s, me)).z - EYES_BELOW_CROWN)


@inline
def to_level(s: State, me: int, v: Vec) -> Vec:
    """From a walker's own frame, in which +x is its heading and +y its left."""
    cos, sin = s.walkers[me].heading[0], s.walkers[me].heading[1]
    return Vec(v.x * cos - v.y * sin, v.x * sin + v.y * cos, v.z)


@inline
def to_own(s: State, me: int, v: Vec) -> Vec:
    cos, sin = s.walkers[me].heading[0], s.walkers[me].heading[1]
    return Vec(v.x * cos + v.y * sin, v.y * cos - v.x * sin, v.z)


@inline
def ahead(s: State, me: int, distance: float) -> Vec:
    return centre(s, me) + to_level(s, me, Vec(distance, 0.0, 0.0))


def places(s: State) -> Rows:
    """Each walker's `centre`, for Python."""
    crouched = s["walkers"]["crouched"][: s["walker_count"]]
    return s["bodies"]["position"][2 * np.arange(len(crouched)) + crouched]
