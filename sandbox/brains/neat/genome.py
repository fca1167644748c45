"""A network's genes: weighted links, each known by the names of its two ends."""

import functools
import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple, Self

MAX_NEURONS = 500
MAX_LINKS = 2000
MAX_WEIGHT = 100.0


class Link(NamedTuple):
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source} -> {self.target}"


type Weights = Mapping[Link, float]


@dataclass(frozen=True)
class Genome:
    """Held as text, which is the cheapest form to hash, to compare and to send to a worker."""

    text: str  # a line for each link, in order

    @classmethod
    def of(cls, weights: Weights) -> Self:
        return cls("\n".join(f"{link} {float(w)}" for link, w in sorted(weights.items())))

    @functools.cached_property
    def weights(self) -> Weights:
        lines = map(str.split, self.text.splitlines())
        return MappingProxyType({Link(source, target): float(w) for source, _, target, w in lines})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text,)


def is_neuron(name: str) -> bool:
    return name.startswith("$")


def neurons(links: Iterable[Link]) -> list[str]:
    """The hidden neurons, which exist by being linked."""
    return sorted({end for link in links for end in link if is_neuron(end)})


def neuron_splitting(link: Link) -> str:
    """Lineages that split the same link get the same neuron, with no register of innovations."""
    return "$" + hashlib.blake2b(str(link).encode(), digest_size=3).hexdigest()
