"""Islands: slices of each population that play and breed apart, and swap a few teams."""

import itertools

from sandbox.config import Config
from sandbox.evolution.breeding import Birth, Child
from sandbox.evolution.fitness import best
from sandbox.evolution.generation import Generation


def islands(config: Config) -> list[range]:
    """The indices of each one's teams."""
    size, larger = divmod(config.evolution.population, config.islands.count)
    firsts = [island * size + min(island, larger) for island in range(config.islands.count + 1)]
    return [range(first, stop) for first, stop in itertools.pairwise(firsts)]


def immigrants(parents: Generation, side: str, source: range, config: Config) -> list[Child]:
    """Copies of the best teams of another island, if it is time for that."""
    if config.islands.count == 1 or (parents.number + 1) % config.islands.interval:
        return []
    fittest = best(parents.fitness[side][source.start : source.stop], config.islands.migrants)
    return [(parents.teams[side][source[i]], Birth("migrant", (source[i],))) for i in fittest]
