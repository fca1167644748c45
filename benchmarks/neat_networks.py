"""Network evaluations a second against neat-python, on the same networks and the same senses."""

import statistics
import time
from pathlib import Path
from random import Random

import numpy as np
from neat.aggregations import sum_aggregation
from neat.nn import RecurrentNetwork

import sandbox
from sandbox.brains.base import Wiring
from sandbox.brains.neat import Genome, NeatBrain, NeatBreeder, NeatRunSettings
from sandbox.brains.neat.genome import neurons
from sandbox.brains.neat.terminals import BIAS, inputs, outputs
from sandbox.game import Game
from sandbox.signals import Kind

AGENTS = 8
ROUNDS = 25


def main(_scratch: Path) -> None:
    game, rng = sandbox.find_game("quidditch"), Random(0)
    senses = np.random.default_rng(0).normal(0, 20, (AGENTS, game.senses.width))
    for size in (3, NeatRunSettings().neurons):
        wiring = Wiring(game, 0, senses, np.zeros((AGENTS, game.actions.width)))
        genomes = [grown(game, size, rng) for _ in range(AGENTS)]
        think = NeatBrain.batch(dict(enumerate(map(NeatBrain, genomes))), wiring)
        peers = [Peer(game, genome) for genome in genomes]
        # Ours also scales the senses and writes the actions; neat-python is spared both.
        jobs = [(p.network.activate, p.readings(row)) for p, row in zip(peers, senses, strict=True)]
        think(0)
        rates = []
        for _ in range(ROUNDS):
            started = time.process_time()
            for _ in range(100):
                for activate, readings in jobs:
                    activate(readings)
            halfway = time.process_time()
            for tick in range(5000):
                think(tick)
            rates.append((5000 / (time.process_time() - halfway), 100 / (halfway - started)))
        ours, theirs = (AGENTS * statistics.median(column) for column in zip(*rates, strict=True))
        links = statistics.fmean(len(genome.weights) for genome in genomes)
        print(
            f"{size} neurons, {links:.0f} links: {ours / 1e6:.2f} M evaluations a second against"
            f" neat-python's {theirs / 1e6:.3f} M, {ours / theirs:.0f} times as fast"
        )


def grown(game: Game, size: int, rng: Random) -> Genome:
    """A Chaser's network, mutated until it has that many neurons."""
    settings = NeatRunSettings(neurons=size, add_neuron=0.3, remove_link=0, weight_rate=0)
    breeder = NeatBreeder(game, "chaser", settings)
    genome = breeder.random(rng)
    while len(neurons(genome.weights)) < size:
        genome = breeder.mutate(genome, rng)
    return genome


class Peer:
    """A genome as neat-python's network, with just the inputs that it links to."""

    def __init__(self, game: Game, genome: Genome) -> None:
        self._game = game
        incoming: dict[str, list[tuple[str, float]]] = {}
        for (source, target), weight in genome.weights.items():
            vector = target in outputs(game) and outputs(game)[target].width == 3
            for axis in (".x", ".y", ".z") if vector else ("",):
                incoming.setdefault(target + axis, []).append((source + axis, weight))
        sources = {source for links in incoming.values() for source, _ in links}
        self._inputs = sorted(sources & {BIAS, *inputs(game)})
        self.outputs = sorted(incoming.keys() & outputs(game).keys())
        nodes = [
            (name, float if name in self.outputs else _softsign, sum_aggregation, 0.0, 1.0, links)
            for name, links in incoming.items()
        ]
        self.network = RecurrentNetwork(self._inputs, self.outputs, nodes)

    def readings(self, row: np.ndarray) -> list[float]:
        """Its inputs, from a row of senses."""
        named = {BIAS: 1.0}
        for sense in self._game.senses:
            value = row[sense.slot : sense.slot + sense.kind.width] / sense.scale
            if sense.kind is not Kind.VECTOR:
                named[sense.name] = value[0]
                continue
            length = named[f"{sense.name}.length"] = np.linalg.norm(value)
            for axis, part in zip("xyz", value, strict=True):
                named[f"{sense.name}.{axis}"] = part
                named[f"{sense.name}.direction.{axis}"] = part / length if length else 0.0
        return [float(named[name]) for name in self._inputs]


def _softsign(value: float) -> float:
    return value / (1.0 + abs(value))
