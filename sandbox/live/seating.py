"""Who has which place in a live match, and under what name."""

import collections
import functools
import itertools
from collections.abc import Iterable, Mapping, Sequence

from sandbox.brains.base import Brain
from sandbox.game import Agent, Game, deal
from sandbox.live.guest import Guest, RemoteBrain
from sandbox.live.outlook import Outlook
from sandbox.live.protocol import MAX_NAME, Join
from sandbox.match import Event, Fixture, Match


def suits(join: Join, game: Game, agent: Agent) -> bool:
    side = game.seats[agent.seat].side
    return (
        (join.sides is None or side.name in join.sides)
        and join.member in (None, agent.member, side.members[agent.member])
        and join.seat in (None, agent.seat)
    )


class Seating:
    """Players go by their own names, and take a place from a built-in bot as soon as they come."""

    is_open = True  # whether clients may know who else is there, and chat

    def __init__(self) -> None:
        self.names: list[str] = []  # as clients are told them
        self.holders: dict[int, Guest] = {}  # by agent
        self.deals = 0  # times that every place has changed hands at once

    def begin(self, match: Match, fixture: Fixture, outlook: Outlook) -> None:
        """A new match, with nobody seated. Each guest's `agent` is still its place in the last."""
        self._match, self._outlook, self.holders = match, outlook, {}
        self._teams = deal(match.agents, fixture.teams)
        self._own_names = [figure.name for figure in outlook.scene.figures[: len(match.agents)]]
        self.names = self._own_names.copy()
        self._returns = match.rules.ledger[0]["returns"][: len(match.agents)]
        self._inherited = self._returns.copy()

    def rewards(self) -> list[float]:
        """What each place has earned since it last changed hands."""
        return (self._returns - self._inherited).tolist()

    def name_for(self, wanted: str, others: Iterable[Guest]) -> str:
        """One that nobody else has, so that a line of chat says who spoke."""
        taken = {name.casefold() for name in (*self._own_names, *(guest.name for guest in others))}
        numbered = (f"{wanted[: MAX_NAME - 4]} {number}" for number in itertools.count(2))
        return next(n for n in itertools.chain([wanted], numbered) if n.casefold() not in taken)

    def update(self, players: Sequence[Guest]) -> list[Guest]:
        """`players` are all that now want a place, earliest first. Gives those newly placed."""
        brains, placed = dict[int, Brain](), []
        for agent in [agent for agent, guest in self.holders.items() if guest not in players]:
            del self.holders[agent]
            brains[agent] = self._teams[agent].brain_of(self._match.agents[agent].member)
        for guest in sorted(players, key=lambda guest: guest.agent is None):
            if guest not in self.holders.values() and (free := self._free_for(guest)):
                if guest.agent is None or guest.agent not in free:
                    guest.agent = min(free, key=self._drawbacks)
                self.holders[guest.agent] = guest
                brains[guest.agent] = self._brain(guest.agent, guest)
                placed.append(guest)
        self._hand_over(brains)
        names = {agent: guest.name for agent, guest in self.holders.items()}
        self.names = [names.get(agent, own) for agent, own in enumerate(self._own_names)]
        return placed

    def observe(self, events: Sequence[Event]) -> None:
        """Of the tick that has just been played."""

    def close(self) -> None:
        """The server is stopping."""

    def _free_for(self, guest: Guest) -> list[int]:
        match = self._match
        free = (agent for agent in range(len(match.agents)) if agent not in self.holders)
        return [agent for agent in free if suits(guest.join, match.game, match.agents[agent])]

    def _drawbacks(self, agent: int) -> tuple[bool, bool, int]:
        """Worst first: its seat does not score, it is out of play, its seat has players."""
        match, seat = self._match, self._match.agents[agent].seat
        players = collections.Counter(match.agents[held].seat for held in self.holders)
        return not match.game.seats[seat].scores, bool(match.out[agent]), players[seat]

    def _brain(self, agent: int, guest: Guest) -> Brain:
        return RemoteBrain(guest, functools.partial(self._outlook.turn_of, agent))

    def _hand_over(self, brains: Mapping[int, Brain]) -> None:
        if brains:
            self._match.set_brains(brains)
            self._inherited[list(brains)] = self._returns[list(brains)]
