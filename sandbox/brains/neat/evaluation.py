"""One tick of many networks, in one compiled call.

Each network has a row of cells. In order they hold: the sums for a row of actions, the sums for its
neurons, the neurons' values, the bias, and its readings of the senses.
"""

import math
from typing import Any

import numpy as np

from push_gp.jit import inline, kernel
from push_gp.state import saturate
from sandbox.brains.neat.terminals import DIRECTION, LENGTH
from sandbox.signals import Rows

THRESHOLD = 0.5  # a gate opens above this
MAX_READING = 1000.0  # in units of the sense's scale; with the weights' limit, it bounds every sum

READING = np.dtype([("slot", "i4"), ("cell", "i4"), ("scale", "f8"), ("vector", "?")], align=True)
WIRE = np.dtype([("source", "u4"), ("target", "u4"), ("weight", "f8")])  # unsigned indexes faster
COMMAND = np.dtype([("slot", "i4"), ("width", "i4")])
# The last three count its entries in the tables, where they follow those of the network before.
NETWORK = np.dtype([(name, "i8") for name in ("agent", "neurons", "readings", "wires", "commands")])


@kernel
def evaluate(
    networks: Any, readings: Any, wires: Any, commands: Any, state: Any, senses: Rows, actions: Rows
) -> None:
    first_reading = first_wire = first_command = 0
    for index in range(len(networks)):
        network, cells = networks[index], state[index]
        sensed, done = senses[network.agent], actions[network.agent]
        for at in range(first_reading, first_reading + network.readings):
            _read(readings[at], sensed, cells)
        _propagate(
            wires[first_wire : first_wire + network.wires], cells, len(done), network.neurons
        )
        done[:] = 0.0
        for at in range(first_command, first_command + network.commands):
            _give(commands[at], cells, done)
        first_reading += network.readings
        first_wire += network.wires
        first_command += network.commands


@inline
def _read(reading: Any, sensed: Any, cells: Any) -> None:
    slot, cell = reading.slot, reading.cell
    x = cells[cell] = saturate(sensed[slot] / reading.scale, MAX_READING)
    if reading.vector:
        y = cells[cell + 1] = saturate(sensed[slot + 1] / reading.scale, MAX_READING)
        z = cells[cell + 2] = saturate(sensed[slot + 2] / reading.scale, MAX_READING)
        length = cells[cell + LENGTH] = math.sqrt(x * x + y * y + z * z)
        shrink = 1.0 / length if length else 0.0
        cells[cell + DIRECTION] = x * shrink
        cells[cell + DIRECTION + 1] = y * shrink
        cells[cell + DIRECTION + 2] = z * shrink


@inline
def _propagate(wires: Any, cells: Any, action_sums: int, neurons: int) -> None:
    """Every sum is taken before any neuron changes, so a neuron passes a signal on a tick later."""
    cells[: action_sums + neurons] = 0.0
    for at in range(len(wires)):
        wire = wires[at]
        cells[wire.target] += cells[wire.source] * wire.weight
    sums, values = cells[action_sums:], cells[action_sums + neurons :]
    for neuron in range(neurons):
        values[neuron] = sums[neuron] / (1.0 + abs(sums[neuron]))


@inline
def _give(command: Any, cells: Any, done: Any) -> None:
    if cells[command.slot] > THRESHOLD:
        done[command.slot] = 1.0
        for slot in range(command.slot + 1, command.slot + 1 + command.width):
            done[slot] = cells[slot]
