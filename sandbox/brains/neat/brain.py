"""Networks at play in a match, and what they remember of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from push_gp.jit import bound
from sandbox.brains.base import Brain, Wiring
from sandbox.brains.neat.circuit import circuit
from sandbox.brains.neat.evaluation import NETWORK, evaluate
from sandbox.brains.neat.genome import Genome
from sandbox.game import Game


@dataclass(frozen=True)
class NeatBrain(Brain):
    """It has no state of its own, so one brain can drive many agents in many matches."""

    genome: Genome

    def reads(self, game: Game) -> Iterable[str]:
        return circuit(game, self.genome).senses

    @classmethod
    def batch(cls, brains: Mapping[int, Self], wiring: Wiring) -> Callable[[int], None]:
        circuits = {agent: circuit(wiring.game, brain.genome) for agent, brain in brains.items()}
        state = np.zeros((len(circuits), max(len(c.cells) for c in circuits.values())))
        networks = []
        for row, (agent, c) in zip(state, circuits.items(), strict=True):
            cells = row[: len(c.cells)]
            cells[:], wiring.minds[agent] = wiring.minds.get(agent, c.cells), cells
            networks.append((agent, c.neurons, len(c.readings), len(c.wires), len(c.commands)))
        tables = (
            np.array(networks, NETWORK),
            _joined([c.readings for c in circuits.values()]),
            _joined([c.wires for c in circuits.values()]),
            _joined([c.commands for c in circuits.values()]),
        )
        think = bound(evaluate, *tables, state, wiring.senses, wiring.actions)
        return lambda _tick: think()


def _joined(tables: Sequence[NDArray[np.void]]) -> NDArray[np.void]:
    """As `np.concatenate`, which is slow on records."""
    return np.frombuffer(b"".join(table.tobytes() for table in tables), tables[0].dtype)
