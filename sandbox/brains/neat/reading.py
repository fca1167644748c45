"""Checking a network from a file, so that compiled code can trust it."""

import re
from collections.abc import Mapping

from sandbox.brains.neat.genome import (
    MAX_LINKS,
    MAX_NEURONS,
    MAX_WEIGHT,
    Genome,
    Link,
    is_neuron,
    neurons,
)
from sandbox.brains.neat.terminals import BIAS, inputs, outputs
from sandbox.errors import check_range, unknown
from sandbox.game import Game

_EXAMPLE = '"bias -> move.x 0.5"'
_NEURON = re.compile(r"\$[a-z0-9_-]{1,40}")


def read_genome(game: Game, value: object) -> Genome:
    """The genome that a list of links stands for. Raises ValueError with the cause."""
    if not isinstance(value, list):
        raise ValueError(f"a network is a list of links, such as [{_EXAMPLE}]")
    check_range("the number of links", len(value), 0, MAX_LINKS)
    sources = {BIAS: 1} | {name: end.width for name, end in inputs(game).items()}
    targets = {name: end.width for name, end in outputs(game).items()}
    weights: dict[Link, float] = {}
    for number, line in enumerate(value, 1):
        try:
            link, weight = _parse(line)
            if _width(link.source, "input", sources) != _width(link.target, "output", targets):
                raise ValueError(f"{link} joins a vector and a number; name an axis, such as .x")
            if link in weights:
                raise ValueError(f"{link} is given twice")
        except ValueError as error:
            raise ValueError(f"link {number}: {error}") from None
        weights[link] = weight
    check_range("the number of neurons", len(neurons(weights)), 0, MAX_NEURONS)
    return Genome.of(weights)


def _parse(line: object) -> tuple[Link, float]:
    match line.lower().replace("->", " -> ").split() if isinstance(line, str) else None:
        case [source, "->", target, number]:
            try:
                weight = float(number)
            except ValueError:
                raise ValueError(f"the weight must be a number, not {number!r:.40}") from None
            check_range("the weight", weight, -MAX_WEIGHT, MAX_WEIGHT)
            return Link(source, target), weight
    raise ValueError(f"write two ends and a weight, such as {_EXAMPLE}, not {line!r:.60}")


def _width(name: str, what: str, widths: Mapping[str, int]) -> int:
    if is_neuron(name):
        if not _NEURON.fullmatch(name):
            raise ValueError(f"a neuron is $ and 1 to 40 of a-z, 0-9, - and _, not {name!r:.60}")
        return 1
    if name not in widths:
        raise unknown(what, name, widths)
    return widths[name]
