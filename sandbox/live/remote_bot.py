"""One of a team's brains, playing a place on a server."""

import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from sandbox.brains.base import Brain, Wiring
from sandbox.errors import InputError
from sandbox.game import Agent, Game
from sandbox.live.connection import Connection
from sandbox.live.mating import Mating
from sandbox.live.protocol import Act, Chat, End, Fault, Place, Tick, Waiting, plain
from sandbox.match import located
from sandbox.signals import Kind
from sandbox.teams import Team


class Mind:
    """A brain apart from any match: senses by name in, actions by name out."""

    @located
    def __init__(self, game: Game, brain: Brain, agent: Agent, seed: int) -> None:
        senses, actions = (np.zeros((1, table.width)) for table in (game.senses, game.actions))
        self._wiring = wiring = Wiring(game, seed, senses, actions, [agent])
        self.reads, self._think = list(brain.reads(game)), brain.batch({0: brain}, wiring)

    @located
    def act(self, tick: int, senses: Mapping[str, Any]) -> dict[str, Any]:
        game, given = self._wiring.game, dict[str, Any]()
        for name in self.reads:
            sense = game.senses.by_name[name]
            if isinstance(value := senses.get(name, 0), list) and sense.kind is not Kind.VECTOR:
                raise InputError(f"the server sent a vector for {name}, a {sense.kind.value}")
            self._wiring.senses[0, sense.slot : sense.slot + sense.kind.width] = value
        self._think(tick)
        row = self._wiring.actions[0].tolist()
        for name, action in game.actions.by_name.items():
            if row[action.slot]:
                value = row[action.slot + 1 : action.slot + 1 + action.kind.width]
                given[name] = value if action.kind is Kind.VECTOR else value[0]
        return given


class RemoteBot:
    def __init__(
        self, game: Game, teams: Mapping[str, Team], seed: int, news: Callable[[str], None]
    ) -> None:
        """`teams` are by side. Their brains are run once here, so that none compiles in play."""
        self._game, self._teams, self._seed, self._news = game, teams, seed, news
        self.mating: Mating | None = None
        self._place: Place | None = None
        self._reward, reads = 0.0, dict[str, None]()
        for side, team in teams.items():
            for member in game.sides[side].members:
                mind = Mind(game, team.brain_of(member), Agent(0, member), seed)
                reads |= dict.fromkeys(mind.reads)
                if team.genomes:  # a policy is not given made-up senses
                    mind.act(0, {})
        self.senses = list(reads)

    def play(self, connection: Connection, ended: Callable[[End], None]) -> None:
        """Until the server closes."""
        while not connection.is_over:
            latest = None
            for message in connection.receive(wait=0.1):
                match message:
                    case Tick():
                        latest = message
                        self._note_reward(message.reward or 0.0)
                    case Place():
                        self._place, self._reward, latest = message, 0.0, None
                        self.renew()
                        self._news(f"Playing {plain(message.member)}, as {message.name}.")
                    case Chat() if self.mating and self._place and message.name != self._place.name:
                        self.mating.hear(message.name, message.text, time.monotonic())
                    case End():
                        ended(message)
                    case Waiting() | Fault():
                        self._news(f"{plain(message.reason)}.")
            if latest and self._place:  # having fallen behind, it answers only the newest
                connection.send(Act(actions=self._mind.act(latest.tick, latest.senses or {})))
            if self.mating and self._place:
                self.mating.pass_time(time.monotonic())

    def renew(self) -> None:
        """Start its brain afresh."""
        assert self._place is not None
        seats, agent = self._game.seats, Agent(self._place.seat, self._place.member)
        side = seats[agent.seat].side if agent.seat < len(seats) else None
        if side is None or side.name not in self._teams or agent.member not in side.members:
            raise InputError("the server gave it a place that it did not ask for")
        team = self._teams[side.name]
        brain = self.mating.network if self.mating else team.brain_of(agent.member)
        self._mind = Mind(self._game, brain, agent, self._seed)

    def _note_reward(self, total: float) -> None:
        if self.mating:
            self.mating.frags += total - self._reward
        self._reward = total
