"""Every bound on a Push program: those that are settings, and the ceilings above them."""

from dataclasses import dataclass

MAX_STEPS = 1_000_000
MAX_STACK = 10_000
MAX_CODE_POINTS = 1_000

MAX_PROGRAM_POINTS = 10_000
MAX_PROGRAM_CHARACTERS = 1_000_000

# Numbers saturate. A vector's bound leaves room for its square, so no product overflows.
MAX_INTEGER = 2**63 - 1
MAX_FLOAT = 1.7976931348623157e308
MAX_COMPONENT = 1e100

RANDOM_INTEGER = 10  # random integers lie within plus and minus this
RANDOM_FLOAT = 1.0  # likewise floats, and the components of vectors
RANDOM_CODE_POINTS = 25  # the most that CODE.RAND makes
RANDOM_NAMES = ("a", "b", "c", "d")  # few, so that random code uses a name more than once


@dataclass(frozen=True)
class Limits:
    """What one run of a program may use."""

    steps: int = 1000  # items taken from EXEC
    stack: int = 1000  # items on each stack
    points: int = 100  # the size of an item on CODE

    def __post_init__(self) -> None:
        ceilings = {"steps": MAX_STEPS, "stack": MAX_STACK, "points": MAX_CODE_POINTS}
        for name, ceiling in ceilings.items():
            value = getattr(self, name)
            if not isinstance(value, int) or not 1 <= value <= ceiling:
                raise ValueError(f"{name} must be a whole number from 1 to {ceiling:,}: {value!r}")
