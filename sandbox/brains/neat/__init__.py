"""NEAT brains: recurrent networks whose links and neurons are added by evolution."""

from collections.abc import Hashable

from sandbox.brains.base import Evidence, Speciation
from sandbox.brains.neat.brain import NeatBrain
from sandbox.brains.neat.breeder import NeatBreeder, distance
from sandbox.brains.neat.genome import Genome
from sandbox.brains.neat.pruning import pruned
from sandbox.brains.neat.reading import read_genome
from sandbox.brains.neat.settings import NeatRunSettings, NeatSettings
from sandbox.game import Game
from sandbox.settings import Section


class NeatKind:
    name = "neat"
    table = "networks"
    settings: type[Section] = NeatSettings
    run_settings: type[Section] = NeatRunSettings

    def read(self, game: Game, value: object) -> Genome:
        return read_genome(game, value)

    def write(self, genome: Genome) -> list[str]:
        return genome.text.splitlines()

    def size(self, genome: Genome) -> int:
        return len(genome.weights)

    def genes(self, genome: Genome) -> set[Hashable]:
        """Each link without its weight and with it, so that a retuned link is half shared."""
        return {*genome.weights, *genome.weights.items()}

    def effort(self, genome: Genome, settings: NeatSettings) -> int:
        return self.size(genome)

    def simplified(
        self, game: Game, genome: Genome, settings: NeatSettings, evidence: Evidence
    ) -> Genome:
        return Genome.of(pruned(game, genome.weights))

    def brain(self, genome: Genome, settings: NeatSettings) -> NeatBrain:
        return NeatBrain(genome)

    def breeder(self, game: Game, role: str, run_settings: NeatRunSettings) -> NeatBreeder:
        return NeatBreeder(game, role, run_settings)

    def speciation(self, run_settings: NeatRunSettings) -> Speciation[Genome]:
        return Speciation(distance, run_settings.species_radius, run_settings.species)
