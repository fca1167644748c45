"""The radar: it sees all round or in a cone, with an error in proportion to the distance."""

import numpy as np

from games.quidditch.cast import AGENT_COUNT, BODY_COUNT, PLAYER_COUNT
from games.quidditch.hoops import nearest_hoop
from games.quidditch.state import RADAR_DRAWS, State, among, turned, where
from push_gp.jit import helper, inline
from push_gp.splitmix import derive
from push_gp.vectors import ZERO, Vec, dot, length, load, store, unit
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import velocity

# What a reading is of. Bodies come first, so that two senses of one body agree within a tick.
_VELOCITIES = BODY_COUNT
_GOALS = 2 * BODY_COUNT
OPPOSING_GOAL = _GOALS + 1
MIDFIELD = _GOALS + 2
EDGE = MIDFIELD + 1
_SUBJECTS = EDGE + 1


@inline
def _error(s: State, me: int, subject: int, distance: float) -> Vec:
    """Uniform along each axis, from three 21-bit fields of one draw."""
    place = (s.tick * BODY_COUNT + me) * _SUBJECTS + subject
    bits = np.int64(derive(derive(s.key, RADAR_DRAWS), place))
    field, middle = 2**21 - 1, (2**21 - 1) / 2
    drawn = Vec(
        (bits & field) - middle, (bits >> 21 & field) - middle, (bits >> 42 & field) - middle
    )
    return drawn * (s.rules.radar.noise * distance * (1 / middle))


@helper
def reading(s: State, me: int, subject: int, offset: Vec) -> Vec:
    """An offset on the pitch as an agent senses it, in its own frame."""
    return turned(s, me, offset) + _error(s, me, subject, length(offset))


@inline
def face(s: State, me: int, thrust: Vec) -> None:
    if _has_cone(s, me) and length(thrust):
        store(s.heading[me], unit(thrust))


@inline
def _has_cone(s: State, me: int) -> bool:
    return s.rules.radar.cone < 360.0 and me < PLAYER_COUNT


@inline
def sees(s: State, me: int, body: int) -> bool:
    if not _has_cone(s, me):
        return True
    offset = where(s, body) - where(s, me)
    return dot(offset, load(s.heading[me])) >= s.view_cosine * length(offset)


@inline
def in_view(s: State, me: int, group: int) -> int:
    return _within_cone(s, me, group) if _has_cone(s, me) else group


@helper
def _within_cone(s: State, me: int, group: int) -> int:
    for agent in range(AGENT_COUNT):
        if among(agent, group) and not sees(s, me, agent):
            group &= ~(1 << agent)
    return group


@inline
def body_offset(s: State, me: int, body: int) -> Vec:
    """Zero for NOBODY, and for a body out of view."""
    if body == NOBODY or not sees(s, me, body):
        return ZERO
    return reading(s, me, body, where(s, body) - where(s, me))


@helper
def body_velocity(s: State, me: int, body: int) -> Vec:
    if body == NOBODY or not sees(s, me, body):
        return ZERO
    error = _error(s, me, _VELOCITIES + body, length(where(s, body) - where(s, me)))
    return turned(s, me, velocity(s.bodies[body])) + error


@inline
def own_end(s: State, me: int) -> int:
    return 0 if s.facing[me] > 0 else 1


@helper
def goal_offset(s: State, me: int, end: int) -> Vec:
    """To the nearest of the hoops at one end."""
    at = where(s, me)
    return reading(s, me, _GOALS + (end != own_end(s, me)), nearest_hoop(end, at) - at)
