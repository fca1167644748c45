"""The figures that sum a generation up: its row of generations.csv."""

import statistics
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from random import Random

from sandbox.brains import KINDS
from sandbox.clock import TICKS_PER_SECOND, ticks_in
from sandbox.evolution.generation import Generation
from sandbox.teams import Team

_DIVERSITY_SAMPLE = 260  # teams; while more were counted, a cluster would wait


def summarise(generation: Generation, seconds: float) -> dict[str, float]:
    results = [result for _, result in generation.outcomes] + [*generation.hall_results]
    row: dict[str, float] = {
        "generation": generation.number,
        "game_seconds": ticks_in(seconds) / TICKS_PER_SECOND,
        "games": len(results),
        "ticks": sum(result.ticks for result in results),
        "ticks_so_far": generation.ticks_so_far,
    }
    for side, teams in generation.teams.items():
        sizes = [size for team in teams for size in team.sizes().values()]
        row[f"{side}_best_fitness"] = max(generation.fitness[side])
        row[f"{side}_mean_fitness"] = statistics.fmean(generation.fitness[side])
        row[f"{side}_mean_size"] = statistics.fmean(sizes)
        row[f"{side}_diversity"] = diversity(teams)
    for name in results[0].stats:
        row[f"{name}_per_game"] = statistics.fmean(sum(result.stats[name]) for result in results)
    return {name: round(value, 6) for name, value in row.items()}


def diversity(teams: Sequence[Team]) -> float:
    """The chance that another team's member lacks a given gene of the same member of one team."""
    if len(teams) > _DIVERSITY_SAMPLE:
        teams = Random(0).sample(teams, _DIVERSITY_SAMPLE)
    genes = KINDS[teams[0].brain].genes
    return statistics.fmean(
        _unshared((genes(team.genomes[member]) for team in teams), len(teams))
        for member in teams[0].genomes
        if all(member in team.genomes for team in teams)
    )


def _unshared(genomes: Iterable[Collection[Hashable]], count: int) -> float:
    """Counting each gene's carriers covers every pair of genomes without visiting the pairs."""
    carriers: Counter[Hashable] = Counter()
    for genes in genomes:
        carriers.update(genes)
    comparisons = carriers.total() * (count - 1)
    return sum(n * (count - n) for n in carriers.values()) / comparisons if comparisons else 0.0
