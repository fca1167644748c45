"""Senses and actions as the flat arrays of numbers near 1 that reinforcement learners use."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.errors import InputError
from sandbox.faculties import SOURCES
from sandbox.game import Game
from sandbox.signals import Kind, Rows, Signal

MAX_OBSERVATION = 1000.0  # in units of a sense's scale


class Encoding:
    """An observation holds each sense over its scale. An action holds numbers from -1 to 1."""

    def __init__(self, game: Game, senses: Sequence[str]) -> None:
        self.sense_numbers = game.senses.numbered(senses)
        answered = {SOURCES.get(name) for name in senses}  # whoever hears may also say
        chosen = [game.senses.by_name[name] for name in senses]
        self.observation_names = [name for sense in chosen for name in _components(sense)]
        cells = [(sense, axis) for sense in chosen for axis in range(sense.kind.width)]
        self._columns = np.array([sense.slot + axis for sense, axis in cells], np.intp)
        self._scales = np.array([1 if s.kind is Kind.BOOLEAN else s.scale for s, _ in cells], float)
        self.booleans = np.array([sense.kind is Kind.BOOLEAN for sense, _ in cells], bool)

        # Each slot in a row of actions is a number (or 1), times a scale, times a switch (or 1).
        self.action_names: list[str] = []
        slots: list[tuple[int, float, int]] = []
        for action in game.actions.by_name.values():
            if action.extra and action.name not in answered:
                slots += [(_ONE, 0.0, _ONE)] * (1 + action.kind.width)
                continue
            switch, is_boolean = _ONE, action.kind is Kind.BOOLEAN
            if is_boolean or action.optional or action.extra:
                switch = len(self.action_names)
                self.action_names.append(action.name if is_boolean else f"{action.name}.gate")
            slots += [(_ONE, 1.0, switch)] * (1 + is_boolean)
            for name in [] if is_boolean else _components(action):
                slots.append((len(self.action_names), action.scale, switch))
                self.action_names.append(name)
        self._numbers, self._sizes, self._switches = map(np.array, zip(*slots, strict=True))

    def observations(self, senses: Rows) -> NDArray[np.float32]:
        scaled = senses.take(self._columns, axis=1) / self._scales
        return scaled.clip(-MAX_OBSERVATION, MAX_OBSERVATION).astype(np.float32)

    def action_rows(self, actions: Sequence[Any], actors: Sequence[str]) -> Rows:
        """`actors` are for the error that says whose action is wrong."""
        if (given := self._finite_table(actions)) is None:
            pairs = zip(actors, actions, strict=True)
            actor, action = next(pair for pair in pairs if self._finite_table(pair[1:]) is None)
            raise InputError(
                f"{actor}: an action is {len(self.action_names)} finite numbers"
                f" ({', '.join(self.action_names)}), not {action!r:.200}"
            )
        padded = np.ones((len(given), given.shape[1] + 1))
        padded[:, :_ONE] = given.clip(-1.0, 1.0)
        switched_on = padded.take(self._switches, axis=1) > 0
        return np.where(switched_on, padded.take(self._numbers, axis=1) * self._sizes, 0.0)

    def _finite_table(self, actions: Sequence[Any]) -> NDArray[Any] | None:
        try:
            table = np.array(actions)
        except TypeError, ValueError:
            return None
        fits = table.shape == (len(actions), len(self.action_names)) and table.dtype.kind in "biuf"
        return table if fits and np.isfinite(table).all() else None


_ONE = -1  # the column of ones that follows an action's numbers


@functools.lru_cache(maxsize=64)
def encoding(game: Game, senses: tuple[str, ...]) -> Encoding:
    return Encoding(game, senses)


def _components(signal: Signal) -> list[str]:
    is_vector = signal.kind is Kind.VECTOR
    return [f"{signal.name}.{axis}" for axis in "xyz"] if is_vector else [signal.name]
