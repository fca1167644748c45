"""The paper's operators: they tune the sets and the rules' values, and keep every range covered."""

from random import Random

from pydantic import Field

from sandbox.brains.fuzzy.rulebook import Input, Rulebook, Trapezoid
from sandbox.settings import Section

_TRIES = 20  # at moving a set without leaving a gap
_DIGITS = 4


class FuzzyRunSettings(Section):
    mutation_rate: float = Field(0.15, ge=0, le=1)
    """A mutation moves one set or rule's value, and each other one with this chance."""
    mutation_step: float = Field(0.15, gt=0, le=1)
    """The standard deviation of such a move, as a share of the range."""


class FuzzyBreeder:
    def __init__(self, design: Rulebook, settings: FuzzyRunSettings) -> None:
        self._design, self._settings = design, settings

    def random(self, rng: Random) -> Rulebook:
        shapes = [self._shapes(each, [True] * len(each.sets), rng) for each in self._design.inputs]
        values = [round(rng.random(), _DIGITS) for _ in self._design.rules]
        return self._design.with_genes(shapes, values)

    def crossover(self, receiver: Rulebook, donor: Rulebook, rng: Random) -> Rulebook:
        """Uniform. A donor of another form has nothing to give."""
        if _form(donor) != _form(receiver):
            return receiver
        inputs = zip(receiver.inputs, donor.inputs, strict=True)
        shapes = [[*map(rng.choice, zip(a.shapes, b.shapes, strict=True))] for a, b in inputs]
        rules = zip(receiver.rules, donor.rules, strict=True)
        return receiver.with_genes(shapes, [rng.choice(pair).value for pair in rules])

    def mutate(self, parent: Rulebook, rng: Random) -> Rulebook:
        count, rate = len(parent.numbers()), self._settings.mutation_rate
        certain = rng.randrange(count)
        moves = iter([gene == certain or rng.random() < rate for gene in range(count)])
        shapes = [self._shapes(i, [next(moves) for _ in i.sets], rng) for i in parent.inputs]
        values = [
            self._moved(rule.value, 0.0, 1.0, rng) if next(moves) else rule.value
            for rule in parent.rules
        ]
        return parent.with_genes(shapes, values)

    def _shapes(self, of: Input, moves: list[bool], rng: Random) -> tuple[Trapezoid, ...]:
        for place in (place for place, move in enumerate(moves) if move):
            for _ in range(_TRIES):
                shapes = list(of.shapes)
                shapes[place] = self._moved_shape(shapes[place], of, rng)
                if (moved := of._replace(shapes=tuple(shapes))).gap() is None:
                    of = moved
                    break
        return of.shapes

    def _moved_shape(self, shape: Trapezoid, of: Input, rng: Random) -> Trapezoid:
        return tuple(sorted(self._moved(x, of.low, of.high, rng) for x in shape))

    def _moved(self, x: float, low: float, high: float, rng: Random) -> float:
        step = rng.gauss(0.0, self._settings.mutation_step * (high - low))
        return min(max(float(f"{x + step:.{_DIGITS}g}"), low), high)


def _form(rulebook: Rulebook) -> tuple[object, ...]:
    inputs = [each._replace(shapes=()) for each in rulebook.inputs]
    return inputs, rulebook.states, [rule._replace(value=0.0) for rule in rulebook.rules]
