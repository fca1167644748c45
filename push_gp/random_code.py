"""Random programs, drawn by the same code that CODE.RAND runs."""

from collections.abc import Iterable
from random import Random

from push_gp.interpreter import draw_code
from push_gp.limits import MAX_PROGRAM_POINTS
from push_gp.machine import new_state
from push_gp.program import Program
from push_gp.vocabulary import STANDARD, Names, Vocabulary


class RandomCode:
    """Draws programs from an alphabet of instructions and constants such as `<integer>`.

    An entry that is listed twice is drawn twice as often. The default is the whole vocabulary.
    """

    def __init__(
        self, alphabet: Iterable[str] | None = None, vocabulary: Vocabulary = STANDARD
    ) -> None:
        self._vocabulary = vocabulary
        self._state = new_state(
            vocabulary.full_alphabet if alphabet is None else vocabulary.alphabet(alphabet)
        )
        self._heap = self._state["heap"][0]
        self._names = Names()

    def program(self, rng: Random, max_points: int, min_points: int = 1) -> Program:
        """A program whose size is uniform over that range."""
        if not 1 <= min_points <= max_points <= MAX_PROGRAM_POINTS:
            raise ValueError(f"sizes run from 1 to {MAX_PROGRAM_POINTS:,} points, smallest first")
        at = draw_code(self._state, rng.randint(min_points, max_points), rng.getrandbits(63))
        return self._vocabulary.decode(self._heap, at, self._names)
