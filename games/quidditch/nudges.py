"""The small rewards that guide teams until they score, and that scoring then trumps."""

from typing import Any

from games.quidditch.cast import AGENT_COUNT, BALL_SEAT, QUAFFLE, ROLE_NAMES, SEAT_OF, SNITCH
from games.quidditch.settings import Fitness
from games.quidditch.state import BAT, GRIP, THROW, State, object_of_interest, where
from push_gp.jit import helper
from push_gp.vectors import length
from sandbox.arithmetic import sum_in_order
from sandbox.physics.bodies import velocity
from worlds.pitch import PITCH

SAMPLE_TICKS = 10

_HALF_LENGTH = PITCH.bubble[0]
_HALF_CLOSE = 10.0  # m: closeness is one half at this distance
_HALF_MOVING = 5.0  # m/s: likewise motion
_HALF_BUSY = 3  # likewise a count of events

_CLASSES = list(zip(SEAT_OF.tolist(), ROLE_NAMES, strict=True))  # each agent's
_TEAMS = [(seat, None) for seat, _ in _CLASSES]


@helper
def take_sample(s: State) -> None:
    s.samples += 1
    s.territory += where(s, QUAFFLE).x / _HALF_LENGTH
    for agent in range(AGENT_COUNT):
        speed = length(velocity(s.bodies[agent]))
        distance = length(where(s, object_of_interest(s, agent)) - where(s, agent))
        s.motion[agent] += speed / (speed + _HALF_MOVING)
        near = _HALF_CLOSE / (distance + _HALF_CLOSE)
        s.closeness[agent] += 1.0 - near if agent == SNITCH else near


def nudges(s: Any, weights: Fitness) -> list[float]:
    """Each agent's: its team's or its class's. Terms lie in [0, 1], and shares sum to 1 at most."""
    samples, tallies = max(int(s["samples"]), 1), s["ledger"]["tallies"].tolist()
    groups = _CLASSES if weights.by_class else _TEAMS

    def nudge(seat: int, role: str | None) -> float:
        def mean(field: str) -> float:
            sums = zip(s[field].tolist(), groups, strict=True)
            values = [value for value, group in sums if group == (seat, role)]
            return sum_in_order(values) / len(values) / samples

        if seat == BALL_SEAT:
            return weights.ball_nudges * mean("closeness")
        chases, beats = role in (None, "chaser"), role in (None, "beater")
        territory = (1 + (-1 if seat else 1) * float(s["territory"]) / samples) / 2
        effort = (
            0.05 * mean("motion")
            + 0.35 * mean("closeness")
            + 0.15 * chases * _busy(tallies[GRIP][seat])
            + 0.15 * chases * _busy(tallies[THROW][seat])
            + 0.05 * beats * _busy(tallies[BAT][seat])
            + 0.25 * chases * territory
        )
        passes = _busy(int(s["forward_passes"][seat]))
        return weights.passing * chases * passes + weights.player_nudges * effort

    each = {group: nudge(*group) for group in dict.fromkeys(groups)}
    return [each[group] for group in groups]


def _busy(count: int) -> float:
    return count / (count + _HALF_BUSY)
