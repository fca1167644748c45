"""A brain that lets another do its thinking, and shows what was sensed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from sandbox.brains.base import Brain, Wiring
from sandbox.game import Game
from sandbox.signals import Rows

type Listener = Callable[[int, Rows], object]


@dataclass(frozen=True)
class Tap(Brain):
    """It reads every sense. Each listener is called once a tick, with the tick and all the rows."""

    brain: Brain
    listener: Listener

    def reads(self, game: Game) -> Iterable[str]:
        return game.senses.by_name

    @classmethod
    def batch(cls, brains: Mapping[int, Self], wiring: Wiring) -> Callable[[int], None]:
        kinds: dict[type[Brain], dict[int, Brain]] = {}
        for agent, tap in brains.items():
            kinds.setdefault(type(tap.brain), {})[agent] = tap.brain
        batches = [kind.batch(inner, wiring) for kind, inner in kinds.items()]
        listeners = dict.fromkeys(tap.listener for tap in brains.values())

        def think(tick: int) -> None:
            for listener in listeners:
                listener(tick, wiring.senses)
            for batch in batches:
                batch(tick)

        return think
