"""The inputs and outputs that a game's senses and actions give a network, by name."""

import functools
from typing import NamedTuple

from sandbox.game import Game
from sandbox.signals import Action, Kind, Sense

BIAS = "bias"  # an input that is always 1

# Where a vector sense's readings lie, counted from its x.
DIRECTION, LENGTH, VECTOR_READINGS = 3, 6, 7


class Input(NamedTuple):
    sense: Sense
    offset: int  # among the sense's readings
    width: int


class Output(NamedTuple):
    action: Action
    offset: int  # from the action's slot, where 0 is its gate
    width: int


@functools.cache
def inputs(game: Game) -> dict[str, Input]:
    senses = game.senses.by_name.values()
    return {name: Input(s, *place) for s in senses for name, place in _readings(s).items()}


@functools.cache
def outputs(game: Game) -> dict[str, Output]:
    actions = game.actions.by_name.values()
    return {name: Output(a, *place) for a in actions for name, place in _parts(a).items()}


def gate(action: Action) -> str | None:
    """The output that decides whether an action is given, unless it always is."""
    if action.kind is Kind.BOOLEAN:
        return action.name
    return f"{action.name}.gate" if action.optional else None


def _readings(sense: Sense) -> dict[str, tuple[int, int]]:
    name = sense.name
    if sense.kind is not Kind.VECTOR:
        return {name: (0, 1)}
    direction = _vector(f"{name}.direction", DIRECTION)
    return _vector(name, 0) | direction | {f"{name}.length": (LENGTH, 1)}


def _parts(action: Action) -> dict[str, tuple[int, int]]:
    parts = _vector(action.name, 1) if action.kind is Kind.VECTOR else {action.name: (1, 1)}
    if name := gate(action):
        parts[name] = (0, 1)  # which is all there is to a boolean
    return parts


def _vector(name: str, offset: int) -> dict[str, tuple[int, int]]:
    return {name: (offset, 3)} | {f"{name}.{axis}": (offset + i, 1) for i, axis in enumerate("xyz")}
