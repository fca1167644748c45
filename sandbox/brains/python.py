"""A brain that is a plain Python function."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import numpy as np

from push_gp.limits import MAX_COMPONENT
from sandbox.brains.arrays import encoding
from sandbox.brains.base import Brain, Wiring
from sandbox.errors import InputError, unknown
from sandbox.game import Game
from sandbox.signals import Kind, Rows

_NUMBER = int | float


class ScriptedBrain(Brain):
    """One written in Python. Naming the `senses` that it reads saves computing the others."""

    def __init__(self, senses: Iterable[str] | None) -> None:
        self._senses = None if senses is None else tuple(senses)

    def reads(self, game: Game) -> Iterable[str]:
        return super().reads(game) if self._senses is None else self._senses


class PythonBrain(ScriptedBrain):
    """Calls `policy(senses)` on every tick, with senses by name, for its actions by name."""

    def __init__(self, policy: Callable[[Any], Any], senses: Iterable[str] | None = None) -> None:
        super().__init__(senses)
        self._policy = policy

    @classmethod
    def batch(cls, brains: Mapping[int, Self], wiring: Wiring) -> Callable[[int], None]:
        deciders = {agent: brain._decider(wiring.game) for agent, brain in brains.items()}

        def think(_tick: int) -> None:
            for agent, decide in deciders.items():
                wiring.actions[agent] = decide(wiring.senses[agent])

        return think

    def _decider(self, game: Game) -> Callable[[Rows], Any]:
        """A function from an agent's row of senses to its row of actions."""
        read = sense_reader(game, self.reads(game))
        return lambda row: action_row(game, self._policy(read(row)))


class ArrayBrain(PythonBrain):
    """Its policy takes the environment's observation, and gives the environment's action."""

    def _decider(self, game: Game) -> Callable[[Rows], Any]:
        arrays = encoding(game, tuple(self.reads(game)))

        def decide(row: Rows) -> Any:
            action = self._policy(arrays.observations(row[None])[0])
            return arrays.action_rows([action], ["the policy"])[0]

        return decide


def sense_reader(
    game: Game, names: Iterable[str], vector: Callable[[Rows], Any] = np.ndarray.copy
) -> Callable[[Rows], dict[str, Any]]:
    """A function from an agent's row to those senses by name. `vector` makes a vector's value."""
    game.senses.numbered(names := list(names))  # which refuses an unknown one
    types: dict[Kind, Any] = {Kind.BOOLEAN: bool, Kind.FLOAT: float, Kind.VECTOR: vector}
    layout = [
        (s.name, types[s.kind], slice(s.slot, s.slot + 3) if s.kind is Kind.VECTOR else s.slot)
        for s in (game.senses.by_name[name] for name in names)
    ]
    return lambda row: {name: make(row[where]) for name, make, where in layout}


def action_row(game: Game, given: object) -> list[float]:
    """From actions by name, which it checks."""
    if not isinstance(given, Mapping):
        raise InputError(f"a policy gives a dictionary of actions by name, not {given!r:.60}")
    row = [0.0] * game.actions.width
    for name, value in given.items():
        action = game.actions.by_name.get(name)
        if action is None:
            raise unknown("action", str(name), game.actions.by_name)
        if len(numbers := _finite_numbers(value)) != action.kind.width:
            raise InputError(f"{name} takes a finite {action.kind.value}, not {value!r:.100}")
        row[action.slot : action.slot + 1 + len(numbers)] = 1.0, *numbers
    return row


def _finite_numbers(value: Any) -> list[float]:
    """None at all, if it holds anything else."""
    try:
        numbers = [value] if type(value) in (bool, float) else np.asarray(value).ravel().tolist()
    except ValueError:  # lists of unequal lengths
        return []
    for number in numbers:
        if not (isinstance(number, _NUMBER) and abs(number) <= MAX_COMPONENT):
            return []
    return numbers
