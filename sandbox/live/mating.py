"""ChicuxBot's mating season, as one bot keeps it. All that it knows of the others is their chat."""

import math
from collections.abc import Callable
from random import Random

from sandbox.brains.network import Network, NetworkBreeder, NetworkRunSettings
from sandbox.brains.network.reading import MAX_GENE
from sandbox.errors import InputError
from sandbox.evolution.fitness import roulette_shares
from sandbox.live.protocol import MAX_CHAT

CALL = "mateSeason"
STEP_SECONDS = 1.0  # for which it listens for frags, and then again for genes


class Mating:
    def __init__(
        self,
        network: Network,
        rng: Random,
        period: float | None,
        say: Callable[[str], None],
        born: Callable[[Network, str], None],
    ) -> None:
        """It calls a season itself after each `period` of seconds. `born` hears of each child."""
        if len(_dna(network.with_genes(MAX_GENE for _ in network.genes))) > MAX_CHAT:
            raise InputError(f"{len(network.genes)} genes do not fit in a line of chat")
        self.network, self.generation, self.frags = network.drawn(rng), 0, 0.0
        self._rng, self._period, self._say, self._born = rng, period, say, born
        self._breeder = NetworkBreeder(network, NetworkRunSettings())
        self._step: Callable[[float], None] | None = None  # the next of a season that has begun
        self._due: float | None = None  # for that, or for calling a season
        self._frags_of: dict[str | None, float] = {}  # by name; its own are under None
        self._genes_of: dict[str | None, Network] = {}

    def hear(self, name: str, line: str, now: float) -> None:
        """A line from somebody else."""
        word, *numbers = line.lower().split()
        if word == CALL.lower() and not numbers and self._step is None:
            self._announce(now)
        elif self._step is None or not all(n.removeprefix("-").isdecimal() for n in numbers):
            return
        elif word == "frags" and len(numbers) == 1 and len(numbers[0]) < 10:
            self._frags_of.setdefault(name, int(numbers[0]))
        elif word == "dna" and self._fits(genes := [*map(int, numbers)]):
            self._genes_of.setdefault(name, self.network.with_genes(genes))

    def pass_time(self, now: float) -> None:
        if self._due is None:
            self._due = now + (self._period or math.inf)
        elif now >= self._due and self._step is not None:
            self._step(now)
        elif now >= self._due:
            self._say(CALL)
            self._announce(now)

    def _fits(self, genes: list[int]) -> bool:
        return len(genes) == len(self.network.genes) and all(1 <= g <= MAX_GENE for g in genes)

    def _announce(self, now: float) -> None:
        self._frags_of, self._genes_of = {None: round(self.frags)}, {None: self.network}
        self._say(f"frags {round(self.frags)}")
        self._step, self._due = self._offer, now + STEP_SECONDS

    def _offer(self, now: float) -> None:
        self._say(_dna(self.network))
        self._step, self._due = self._mate, now + STEP_SECONDS

    def _mate(self, _now: float) -> None:
        """The roulette has those who gave both frags and genes, so none is chosen in vain."""
        names = [name for name in self._frags_of if name in self._genes_of]
        [mate] = self._rng.choices(names, roulette_shares([self._frags_of[n] for n in names]))
        self.network = self._breeder.crossover(self.network, self._genes_of[mate], self._rng)
        self.generation, self._step, self._due = self.generation + 1, None, None
        self._born(
            self.network,
            f"Generation {self.generation}: with {self._frags_of[None]} frags among {len(names)}"
            f" bots, it mated with {mate or 'itself'}. Its genes: {_dna(self.network)[4:]}",
        )
        self.frags = 0.0


def _dna(network: Network) -> str:
    return " ".join(["dna", *map(str, network.genes)])
