"""Roles at play in a match."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Self

from sandbox.brains.base import Wiring
from sandbox.brains.python import ScriptedBrain, action_row, sense_reader
from sandbox.brains.roles.actor import Actor, Role
from sandbox.seeds import derive_seed


class RoleBrain(ScriptedBrain):
    """An agent that starts in that role."""

    def __init__(self, role: Role, senses: Iterable[str] | None = None) -> None:
        super().__init__(senses)
        self._role = role

    @classmethod
    def batch(cls, brains: Mapping[int, Self], wiring: Wiring) -> Callable[[int], None]:
        game, agents = wiring.game, wiring.agents
        for agent in brains.keys() - wiring.minds.keys():
            rng = Random(derive_seed(wiring.seed, "roles", agent))
            wiring.minds[agent] = Actor(game, agent, agents[agent].member, rng)
            wiring.minds[agent].take_up(brains[agent]._role)
        actors: dict[int, Actor] = {agent: wiring.minds[agent] for agent in brains}
        for agent, actor in actors.items():
            actor.team = {n: a for n, a in actors.items() if agents[n].seat == agents[agent].seat}
        readers = {agent: sense_reader(game, brain.reads(game)) for agent, brain in brains.items()}

        def think(tick: int) -> None:
            for agent, actor in actors.items():
                actor.begin(tick, readers[agent](wiring.senses[agent]))
            for agent, actor in actors.items():
                wiring.actions[agent] = action_row(game, actor.act())

        return think
