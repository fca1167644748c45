"""Turning a genome into the tables that compiled code evaluates."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.brains.neat.evaluation import COMMAND, READING, WIRE
from sandbox.brains.neat.genome import Genome, neurons
from sandbox.brains.neat.pruning import pruned
from sandbox.brains.neat.terminals import BIAS, VECTOR_READINGS, gate, inputs, outputs
from sandbox.game import Game
from sandbox.signals import Kind


class Circuit(NamedTuple):
    senses: tuple[str, ...]  # that it reads
    neurons: int
    cells: NDArray[np.float64]  # as they are when a match starts
    readings: NDArray[np.void]
    wires: NDArray[np.void]
    commands: NDArray[np.void]


@functools.lru_cache(maxsize=4096)
def circuit(game: Game, genome: Genome) -> Circuit:
    weights, ins, outs = pruned(game, genome.weights), inputs(game), outputs(game)
    hidden = neurons(weights)
    senses = dict.fromkeys(ins[source].sense for source, _ in weights if source in ins)
    actions = dict.fromkeys(outs[target].action for _, target in weights if target in outs)

    sums = {name: game.actions.width + number for number, name in enumerate(hidden)}
    values = {name: cell + len(hidden) for name, cell in sums.items()}
    bias = values[BIAS] = game.actions.width + 2 * len(hidden)
    starts = {sense.name: bias + 1 + VECTOR_READINGS * i for i, sense in enumerate(senses)}
    cells = np.zeros(bias + 1 + VECTOR_READINGS * len(senses))
    cells[bias] = 1.0

    wires = []
    for (source, target), weight in weights.items():
        start, end = ins.get(source), outs.get(target)
        here = starts[start.sense.name] + start.offset if start else values[source]
        there = end.action.slot + end.offset if end else sums[target]
        wires += [(here + axis, there + axis, weight) for axis in range(end.width if end else 1)]
    # The bias holds open the gate of an action that has none, and is the value of a boolean.
    wires += [(bias, action.slot, 1.0) for action in actions if not gate(action)]
    wires += [(bias, action.slot + 1, 1.0) for action in actions if action.kind is Kind.BOOLEAN]

    readings = [(s.slot, starts[s.name], s.scale, s.kind is Kind.VECTOR) for s in senses]
    commands = [(action.slot, action.kind.width) for action in actions]
    tables = np.array(readings, READING), np.array(wires, WIRE), np.array(commands, COMMAND)
    return Circuit(tuple(starts), len(hidden), cells, *tables)
