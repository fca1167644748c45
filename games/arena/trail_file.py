"""The thesis's trails file: two counts, then x, y and z of each node, the main trail's first."""

import functools
import math
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.errors import InputError
from sandbox.shipping import local_copy
from sandbox.walking.levels import Venue, misplaced
from worlds.errors import WorldError
from worlds.reading import read_document

MAX_NODES = 10_000
_MAX_BYTES = 2_000_000


class Trails(NamedTuple):
    nodes: NDArray[np.float64]
    main_count: int
    lines: list[int]  # on which each node begins


def read_trails(name: str) -> Trails:
    try:
        return _read(name, local_copy(name), local_copy(name).stat().st_mtime_ns)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    except WorldError as error:
        raise InputError(str(error)) from None


def check_trails(name: str, venue: Venue) -> None:
    """That they belong to this level."""
    trails = read_trails(name)
    if fault := misplaced(venue, trails.nodes):
        node, cause = fault
        raise InputError(
            f"{name}, line {trails.lines[node]}: this node {cause}; a node is a place for the feet,"
            " in the level's metres"
        )


@functools.lru_cache(maxsize=8)
def _read(name: str, path: Path, _stamp: int) -> Trails:
    def fault(index: int, cause: str) -> InputError:
        return InputError(f"{name}, line {words[index][0] if words else 1}: {cause}")

    text = read_document(path, re.compile("\r\n|\r|\n").split, "text", _MAX_BYTES)
    words = [(line, word) for line, said in enumerate(text, 1) for word in said.split()]
    numbers = [_number(word) for _, word in words]
    for index, number in enumerate(numbers):
        if not math.isfinite(number):
            raise fault(index, f"{words[index][1]!r:.40} is not a number such as -2.5")
    if len(numbers) < 2:
        raise fault(-1, "it must begin with the number of main nodes, and of all nodes")
    main, total, *coordinates = numbers
    if not (main.is_integer() and 1 <= main <= MAX_NODES):
        raise fault(0, f"the main trail has a whole number of nodes, from 1 to {MAX_NODES:,}")
    if not (total.is_integer() and main <= total <= MAX_NODES):
        raise fault(1, f"all nodes come to a whole number, from {main:.0f} to {MAX_NODES:,}")
    if len(coordinates) != 3 * total:
        cause = f"{total:.0f} nodes need {3 * total:.0f} numbers, but it has {len(coordinates)}"
        raise fault(min(2 + 3 * int(total), len(words) - 1), cause)
    return Trails(np.reshape(coordinates, (-1, 3)), int(main), [line for line, _ in words[2::3]])


def _number(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        return math.nan
