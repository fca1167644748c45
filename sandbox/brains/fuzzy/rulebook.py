"""A fuzzy bot as data: its inputs and their sets, its states, and its rules."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from push_gp import Program
from sandbox.brains.arbiter import Arbiter
from sandbox.brains.fuzzy.inference import MIND, membership, select_states
from sandbox.brains.lines import joined, written
from sandbox.game import Game

type Trapezoid = tuple[float, ...]  # the x of its four corners, from the left


class Input(NamedTuple):
    name: str
    sense: str
    low: float  # what is sensed is held within this range
    high: float
    sets: tuple[str, ...] = ()
    shapes: tuple[Trapezoid, ...] = ()  # one for each

    def gap(self) -> float | None:
        """A value in its range that belongs to no set."""
        corners = sorted({self.low, self.high, *itertools.chain(*self.shapes)})
        between = ((a + b) / 2 for a, b in itertools.pairwise(corners))
        for x in (*corners, *between):
            if not any(membership(x, *shape) for shape in self.shapes):
                return x
        return None


class State(NamedTuple):
    name: str
    body: tuple[Program, ...] = ()


class Clause(NamedTuple):
    input: int
    set: int  # of that input
    negated: bool


class Rule(NamedTuple):
    clauses: tuple[Clause, ...]
    either: bool  # whether they are joined by OR
    state: int
    value: float


@dataclass(frozen=True)
class Rulebook(Arbiter):
    period: int  # ticks between readings of the rules
    inputs: tuple[Input, ...]
    states: tuple[State, ...]  # the first is the default
    rules: tuple[Rule, ...]

    choose = select_states

    @property
    def programs(self) -> list[Program]:
        return [joined(state.body) for state in self.states]

    @property
    def senses(self) -> list[str]:
        return [each.sense for each in self.inputs]

    def numbers(self) -> list[object]:
        return [*(s for each in self.inputs for s in each.shapes), *(r.value for r in self.rules)]

    def with_genes(self, shapes: Iterable[Iterable[Trapezoid]], values: Iterable[float]) -> Self:
        """`shapes` are each input's. One whose range they would not cover keeps its own."""
        shaped = (i._replace(shapes=tuple(s)) for i, s in zip(self.inputs, shapes, strict=True))
        inputs = zip(shaped, self.inputs, strict=True)
        return replace(
            self,
            inputs=tuple(new if new.gap() is None else old for new, old in inputs),
            rules=tuple(r._replace(value=v) for r, v in zip(self.rules, values, strict=True)),
        )

    def mind(self, game: Game, seed: int, agent: int) -> NDArray[np.void]:
        mind, sets, firsts = (record := np.zeros(1, MIND))[0], list[object](), []
        for each in self.inputs:
            sense = game.senses.by_name[each.sense]
            firsts.append(len(sets))
            sets += [(sense.slot, sense.kind.width, each.low, each.high, s, 0) for s in each.shapes]
        mind["set_count"], mind["rule_count"] = len(sets), len(self.rules)
        mind["period"], mind["state_count"] = self.period, len(self.states)
        if sets:
            mind["sets"][: len(sets)] = sets
        for row, rule in zip(mind["rules"], self.rules, strict=False):
            clauses = [(firsts[c.input] + c.set, c.negated) for c in rule.clauses]
            row["state"], row["either"], row["value"] = rule.state, rule.either, rule.value
            row["clause_count"], row["clauses"][: len(clauses)] = len(clauses), clauses
        return record

    def lines(self) -> list[str]:
        lines = [f"every {self.period} ticks"]
        for name, sense, low, high, sets, shapes in self.inputs:
            lines.append(f"input {name} reads {sense} from {written(low)} to {written(high)}")
            for each, shape in zip(sets, shapes, strict=True):
                lines.append(f"  set {each} {' '.join(map(written, shape))}")
        for name, body in self.states:
            lines += [f"state {name.upper()}", *(f"  does {part}" for part in body)]
        for clauses, either, state, value in self.rules:
            condition = (" OR " if either else " AND ").join(map(self._clause, clauses))
            then = f"{self.states[state].name.upper()} IS {written(value)}"
            lines.append(f"IF {condition} THEN ({then})")
        return lines

    def _clause(self, clause: Clause) -> str:
        of = self.inputs[clause.input]
        return f"({of.name} IS {'NOT ' * clause.negated}{of.sets[clause.set]})"
