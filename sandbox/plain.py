"""A game in plain Python and NumPy: all that its file imports, and the parts it need not write."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field

from sandbox.clock import TICK_SECONDS
from sandbox.errors import InputError, unknown
from sandbox.game import Agent, Game, Seat, Side
from sandbox.ledger import NOBODY, EventTypes, ledger_type, record
from sandbox.look import PlainLook
from sandbox.match import Match
from sandbox.modelling import ellipse
from sandbox.physics.bodies import BODY, Form, Shape, sphere
from sandbox.scene import Patch, Scene
from sandbox.seeds import derive_seed
from sandbox.settings import Section
from sandbox.signals import Actions, Kind, Rows, Senses

__all__ = [
    "TICK_SECONDS",
    "Actions",
    "Agent",
    "EventTypes",
    "Field",
    "Form",
    "Kind",
    "PlainRules",
    "PlainSenses",
    "Seat",
    "Section",
    "Shape",
    "Side",
    "plain_game",
    "sphere",
]


# Arrays that the match holds too, and that a new array of the same name would cut off from it.
_SHARED = {"force", "out", "position", "rewards", "score", "velocity"}


class PlainSenses(Senses):
    """Senses whose functions stay Python, and are given the rules and an agent."""

    def _prepare[F: Callable[..., Any]](self, function: F) -> F:
        return function

    def writer(self) -> Callable[..., None]:
        def write(rules: Any, wanted: Any, senses: Rows) -> None:
            for agent, number in wanted.tolist():
                sense, function = self._computed[number]
                value = function(rules, agent)
                # NumPy would store None as NaN, and one number in all three of a vector's slots.
                if value is None or np.shape(value) != ((3,) if sense.kind is Kind.VECTOR else ()):
                    code = function.__code__
                    raise InputError(
                        f"{code.co_filename}, line {code.co_firstlineno}: {function.__name__} is"
                        f" declared a {sense.kind.value}, but gave {value!r}"
                    )
                senses[agent, sense.slot : sense.slot + sense.kind.width] = value

        return write


class PlainRules(ABC):
    """One match. Write `set_up`, `act` and `referee`."""

    gravity = 0.0  # m/s², downward
    max_bodies: ClassVar[int] = 32  # Bullet is quickest with no more

    # A row for each body.
    position: Rows
    velocity: Rows
    force: Rows

    def __init__(self, game: Game, settings: Any, seed: int, limit: int, level: Any) -> None:
        self.settings, self.limit, self.level = settings, limit, level
        self.tick = 0  # how many have been played; in `referee`, that includes this one
        self.agents = game.agents(settings)
        self.rng = np.random.default_rng(derive_seed(seed, "rules"))
        self.bodies = np.zeros(self.max_bodies, BODY)
        self.ledger = np.zeros(1, ledger_type(len(self.agents), len(game.seats), game.events))
        self.score = self.ledger["score"][0]  # whole points, for each seat
        self.rewards = self.ledger["returns"][0]  # so far, for each agent
        self.out = np.zeros(len(self.agents), bool)
        self.ground: list[Patch] = []
        self._actions, self._write_senses = game.actions, game.senses.writer()
        self._show_bodies(0)
        self.set_up()

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _SHARED and name in vars(self):
            vars(self)[name][:] = value
        else:
            super().__setattr__(name, value)

    @abstractmethod
    def set_up(self) -> None:
        """Add the bodies: first one for each agent, in order. Draw chance from `self.rng`."""

    @abstractmethod
    def act(self, actions: Rows) -> None:
        """Turn actions into `self.force`, which acts until it is changed."""

    @abstractmethod
    def referee(self) -> bool:
        """Score what moved, and say whether the game has ended before its time."""

    def nudges(self) -> Sequence[float] | NDArray[np.float64]:
        """What each agent's fitness gains beside its rewards."""
        return [0.0] * len(self.agents)

    def sense(self, wanted: NDArray[np.int64], senses: Rows) -> None:
        self._write_senses(self, wanted, senses)

    def add_body(self, shape: Shape, at: ArrayLike, moving: ArrayLike = (0, 0, 0)) -> int:
        """Returns its row in `position`, `velocity` and `force`."""
        index = len(self.position)
        if index == self.max_bodies:
            raise InputError(f"there is room for {index} bodies; raise max_bodies in the class")
        self.bodies["shape"][index] = shape
        self.bodies["previous"][index] = at
        self._show_bodies(index + 1)
        self.place(index, at, moving)
        return index

    def place(self, body: int, at: ArrayLike, moving: ArrayLike = (0, 0, 0)) -> None:
        """Move a body. `position` and `velocity` are read-only, as Bullet would miss a write."""
        bodies = self.bodies[: len(self.position)]
        bodies["position"][body], bodies["velocity"][body] = at, moving
        bodies["placed"][body] = True

    def given(self, actions: Rows, name: str) -> NDArray[Any]:
        """For each agent, an action's vector, number or truth: zero if it is out or gave none."""
        if (action := self._actions.by_name.get(name)) is None:
            raise unknown("action", name, self._actions.by_name)
        values = actions[:, action.slot + 1 : action.slot + 1 + action.kind.width].copy()
        values[self.out] = 0.0
        if action.kind is Kind.VECTOR:
            return values
        return values[:, 0] != 0 if action.kind is Kind.BOOLEAN else values[:, 0]

    def record(self, event: int, agent: int, other: int = NOBODY) -> None:
        """Note an event, to the credit of that agent's seat."""
        uncompiled = record.py_func  # type: ignore[attr-defined]
        uncompiled(self.ledger.view(np.recarray)[0], event, self.agents[agent].seat, agent, other)

    def mark(self, centre: ArrayLike, radius: float, colour: str = "#f5d547") -> None:
        """Paint a disc on the ground, for the viewer and the report's maps."""
        x, y = np.asarray(centre, float)[:2].tolist()
        disc = ellipse(radius, radius, colour)
        self.ground.append(Patch(colour, tuple((x + a, y + b) for a, b in disc.strip)))

    def _show_bodies(self, count: int) -> None:
        shown = {name: self.bodies[name][:count] for name in ("position", "velocity", "force")}
        shown["position"].flags.writeable = shown["velocity"].flags.writeable = False
        vars(self).update(shown)


class MarkedLook(PlainLook):
    """The plain look, with what the rules have painted on the ground."""

    def scene(self) -> Scene:
        marks: list[Patch] = self._match.rules.ground  # type: ignore[attr-defined]
        for mark in marks:
            self._take_in(np.pad(mark.strip, [(0, 0), (0, 1)]))
        scene = super().scene()
        return replace(scene, ground=(*scene.ground, *marks))


def plain_game(
    rules: type[PlainRules], *, look: Callable[[Match], Any] = MarkedLook, **fields: Any
) -> Game:
    """A game played by those rules. The other fields are those of `Game`."""
    if missing := sorted(rules.__abstractmethods__):
        raise InputError(f"{rules.__name__} needs a method called {missing[0]}")
    if not isinstance(fields.get("senses"), PlainSenses) and rules.sense is PlainRules.sense:
        raise InputError("a plain game needs senses=PlainSenses(), or a sense method of its own")

    class Timed(rules):  # type: ignore[misc, valid-type]
        def referee(self) -> bool:
            self.tick += 1
            return bool(super().referee())

    Timed.__name__ = rules.__name__  # which errors give

    def start(*how: Any) -> PlainRules:
        return Timed(game, *how)

    game = Game(start=start, look=look, **fields)
    return game
