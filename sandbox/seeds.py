"""Seeds for named places, so that no draw depends on the order in which work is done."""

import hashlib
import random
from collections.abc import Iterator
from contextlib import contextmanager

MAX_SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exactly


def derive_seed(seed: int, *place: str | int) -> int:
    """The seed of a place such as `("generation", 3, "match", 12)` under a parent seed."""
    name = "/".join(map(str, (seed, *place)))
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest()) & MAX_SEED


@contextmanager
def seeded_globally(seed: int) -> Iterator[None]:
    """Seed the global `random`, from which DEAP draws, and then put it back as it was."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
