"""Who takes part. Agents and their bodies have the same numbers, and the Quaffle's body is last."""

import numpy as np

from sandbox.game import Agent, Seat, Side

PLAYERS = Side(
    "players",
    {
        **{f"chaser{n}": "chaser" for n in (1, 2, 3, 4)},
        **{f"beater{n}": "beater" for n in (1, 2)},
        "seeker": "seeker",
    },
    default_team="kiddie",
)
BALLS = Side(
    "balls", {"bludger1": "bludger", "bludger2": "bludger", "snitch": "snitch"}, default_team="wild"
)

# The first seat defends the hoops at the -x end, the second those at the +x end.
SEATS = (Seat(PLAYERS, scores=True), Seat(PLAYERS, scores=True), Seat(BALLS, scores=False))
BALL_SEAT = 2

AGENTS = tuple(Agent(i, member) for i, seat in enumerate(SEATS) for member in seat.side.members)
ROLE_NAMES = tuple(SEATS[seat].side.members[member] for seat, member in AGENTS)

AGENT_COUNT = len(AGENTS)
PLAYER_COUNT = 2 * len(PLAYERS.members)
SNITCH = ROLE_NAMES.index("snitch")
QUAFFLE = AGENT_COUNT
BODY_COUNT = QUAFFLE + 1

SEAT_OF = np.array([agent.seat for agent in AGENTS])


# A group of agents is a set of bits, so `CHASERS & SEAT_MEMBERS[0]` is the first seat's Chasers.
def _playing(role: str) -> int:
    return sum(1 << agent for agent, name in enumerate(ROLE_NAMES) if name == role)


CHASERS = _playing("chaser")
BEATERS = _playing("beater")
SEEKERS = _playing("seeker")
BLUDGERS = _playing("bludger")
ALL_PLAYERS = CHASERS | BEATERS | SEEKERS
SEAT_MEMBERS = np.array([(1 << np.flatnonzero(s == SEAT_OF)).sum() for s in range(len(SEATS))])
