"""Policies whose annotations cannot be evaluated, or imported by a worker."""

import dataclasses
import functools
from typing import TYPE_CHECKING, NamedTuple

import pytest

import sandbox
from sandbox.pickling import pickle_by_value

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence


def create_function():
    def move(senses: Mapping[str, float]) -> Mapping:
        return {"move": senses["open-way"]}

    return move


def create_decorated_function():
    function = create_function()
    return functools.wraps(function)(lambda senses: function(senses))


def create_function_with_aliases():
    type Senses = dict[str, float]
    type Actions[T] = dict[str, T]

    def move(senses: Senses | None) -> Actions[float]:
        return {"move": senses["open-way"]}

    return move


def create_function_with_invalid_annotation():
    def move(senses: functools.NoSuchType):
        return {"move": senses["open-way"]}

    return move


def create_class():
    class Parameters(NamedTuple):
        gains: Sequence[float]

    @dataclasses.dataclass
    class Mover:
        parameters: Sequence[Sequence[float]] | None = Parameters((1.0,))

        def __call__(self, senses: Mapping) -> Mapping:
            return {"move": self.parameters.gains[0] * senses["open-way"]}

    return Mover


@pytest.mark.parametrize(
    "create_policy",
    [
        create_function,
        create_decorated_function,
        create_function_with_aliases,
        create_function_with_invalid_annotation,
        create_class,
    ],
)
def test_a_policy_with_deferred_annotations_reaches_the_workers(create_policy):
    policy = create_policy()
    actual, expected = (sandbox.play("tag", policy, games=2, seconds=2, workers=n) for n in (2, 1))
    assert actual == expected


def test_pickling_leaves_the_annotations_deferred():
    def move(senses: Later):
        pass

    pickle_by_value(move)

    class Later:
        pass

    assert move.__annotations__ == {"senses": Later}
