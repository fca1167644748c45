"""ChicuxBot's operators on a network's genes."""

from random import Random

from pydantic import Field

from sandbox.brains.network.network import Network
from sandbox.settings import Section


class NetworkRunSettings(Section):
    mutation_rate: float = Field(0.02, ge=0, le=1)
    """The chance that each gene of a child is drawn afresh, in crossover too."""


class NetworkBreeder:
    def __init__(self, design: Network, settings: NetworkRunSettings) -> None:
        self._design, self._rate = design, settings.mutation_rate

    def random(self, rng: Random) -> Network:
        return self._design.with_genes(None for _ in self._design.genes).drawn(rng)

    def crossover(self, receiver: Network, donor: Network, rng: Random) -> Network:
        """Uniform. A donor of another form has nothing to give."""
        alike = donor.with_genes(()) == receiver.with_genes(())
        pairs = zip(receiver.genes, (donor if alike else receiver).genes, strict=True)
        return self._mutated(receiver.with_genes(map(rng.choice, pairs)), rng)

    def mutate(self, parent: Network, rng: Random) -> Network:
        return self._mutated(parent, rng, certain=rng.randrange(len(parent.genes)))

    def _mutated(self, network: Network, rng: Random, certain: int | None = None) -> Network:
        kept = (
            None if place == certain or rng.random() < self._rate else gene
            for place, gene in enumerate(network.genes)
        )
        return network.with_genes(kept).drawn(rng)
