"""The bodies that settings call for, and where they are when the whistle blows."""

import functools
import math

import numpy as np

from games.quidditch.cast import AGENT_COUNT, AGENTS, PLAYER_COUNT, QUAFFLE, ROLE_NAMES
from games.quidditch.quaffle import toss
from games.quidditch.settings import Settings
from games.quidditch.state import KICKOFF_DRAWS, STATE, State, spread
from push_gp.jit import inline
from push_gp.splitmix import derive
from push_gp.vectors import ZERO, Vec
from sandbox.physics.bodies import place, sphere
from sandbox.settings import record_values

# Bullet jostles players against players, and one Bludger against the other. Balls meet players
# too fast for its contact test, so the referee sweeps those pairs.
_RIDER = sphere(radius=0.7, mass=70.0, restitution=0.5, layers=1)
_SHAPES = {
    "chaser": _RIDER,
    "beater": _RIDER,
    "seeker": _RIDER,
    "bludger": sphere(radius=0.127, mass=68.0, restitution=0.5, layers=2),  # ten inches of iron
    "snitch": sphere(radius=0.02, mass=0.05, layers=0),
    "quaffle": sphere(radius=0.15, mass=0.5, layers=0),
}

# (x, y) in a team's own frame, m.
_FORMATION = {
    "chaser1": (-20, -12),
    "chaser2": (-18, -4),
    "chaser3": (-18, 4),
    "chaser4": (-20, 12),
    "beater1": (-26, -8),
    "beater2": (-26, 8),
    "seeker": (-35, 0),
}
_RELEASE_SPREAD = 15.0  # m either side of the centre spot, along the halfway line
_RELEASE_DEPTH = 2.0  # and off it: on it, the two teams would tie for nearest, and seat 0 would win
_RELEASE_HEIGHTS = (5.0, 25.0)


@functools.lru_cache(maxsize=16)
def line_up(settings: Settings) -> bytes:
    """The bytes of as much of the state as is the same for every seed."""
    state = np.zeros(1, STATE)
    s, roles = state[0], (*ROLE_NAMES, "quaffle")
    shapes = tuple(_SHAPES[r]._replace(drag=1 / getattr(settings, r).response) for r in roles)
    s["rules"] = record_values(settings)
    s["bodies"]["shape"] = list(shapes)
    for agent, role in enumerate(ROLE_NAMES):
        s["thrust"][agent] = shapes[agent].force_for(getattr(settings, role).speed)
    for agent, (seat, member) in enumerate(AGENTS[:PLAYER_COUNT]):
        s["facing"][agent] = facing = -1 if seat else 1
        s["heading"][agent] = (facing, 0, 0)
        x, y = _FORMATION[member]
        s["bodies"]["position"][agent] = (facing * x, facing * y, _RIDER.half_extents[2])
    s["bodies"]["force"][QUAFFLE, 2] = -shapes[QUAFFLE].force_for(settings.quaffle.sink_speed)
    s["quaffle_retention"] = shapes[QUAFFLE].retention
    s["view_cosine"] = math.cos(math.radians(settings.radar.cone / 2))
    return state.tobytes()


@inline
def release_balls(s: State) -> None:
    """Balls have no end of their own, so a coin decides which way their frame points."""
    key = derive(s.key, KICKOFF_DRAWS)
    facing = 1.0 if spread(key, 0) < 0.0 else -1.0
    low, high = _RELEASE_HEIGHTS
    for ball in range(PLAYER_COUNT, AGENT_COUNT):
        s.facing[ball] = facing
        along, across, up = (
            spread(key, 3 * ball),
            spread(key, 3 * ball + 1),
            spread(key, 3 * ball + 2),
        )
        height = (low + high + up * (high - low)) / 2
        place(s.bodies[ball], Vec(along * _RELEASE_DEPTH, across * _RELEASE_SPREAD, height), ZERO)
    toss(s)
