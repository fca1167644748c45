"""Random networks, mutation, crossover, and how far apart two networks are."""

from random import Random

from sandbox.arithmetic import sum_in_order
from sandbox.brains.neat.genome import (
    MAX_WEIGHT,
    Genome,
    Link,
    is_neuron,
    neuron_splitting,
    neurons,
)
from sandbox.brains.neat.pruning import open_outputs, pruned
from sandbox.brains.neat.settings import NeatRunSettings
from sandbox.brains.neat.terminals import BIAS, gate, inputs, outputs
from sandbox.game import Game
from sandbox.signals import Kind

_DECIMALS = 2  # a weight that rounds to zero is pruned
_BIAS_SHARE = 0.15  # of the sources of new links
_NEURON_SHARE = 0.25  # likewise, in a network that has neurons
_LOOP_SHARE = 0.2  # of new links into a neuron: from itself, which is the simplest memory
_DONATION_RATE = 0.25  # the chance that a child gets a link that only the less fit parent has
_UNLIKE_WEIGHTS = 4.0  # a link whose weights are this far apart counts as not shared

type _Genes = dict[Link, float]


class NeatBreeder:
    def __init__(self, game: Game, role: str, settings: NeatRunSettings) -> None:
        self._game, self._settings = game, settings
        senses = [sense for sense in game.senses if sense.serves(role)]
        actions = [action for action in game.actions if action.serves(role)]
        sources = {name: end for name, end in inputs(game).items() if end.sense in senses}
        self._vectors = [name for name, end in sources.items() if end.width == 3]
        # By sense, so that a vector with its seven readings is no likelier than a boolean.
        self._readings = [
            [name for name, end in sources.items() if end.sense is sense and end.width == 1]
            for sense in senses
        ]
        self._outputs = {n: end for n, end in outputs(game).items() if end.action in actions}

    def random(self, rng: Random) -> Genome:
        """It heads toward or away from its object of interest, and gives no boolean action."""
        genes: _Genes = {}
        for action in self._game.actions:
            if action.name not in self._outputs or action.kind is Kind.BOOLEAN or action.extra:
                continue
            if gate(action) or action.kind is Kind.FLOAT:
                target = gate(action) or action.name
                self._add(genes, Link(self._source(genes, rng), target), rng.gauss())
            elif not self._vectors:
                for axis in "xyz":
                    link = Link(self._source(genes, rng), f"{action.name}.{axis}")
                    self._add(genes, link, rng.gauss())
            else:
                pull = rng.choice((-1, 1)) * rng.uniform(1.0, 2.0)
                self._add(
                    genes,
                    Link(f"{self._game.object_of_interest.name}.direction", action.name),
                    pull,
                )
                for _ in range(rng.randint(0, self._settings.initial_links)):
                    source = rng.choice(self._vectors)
                    self._add(genes, Link(source, action.name), rng.gauss(0.0, 0.5))
        return self._genome(genes)

    def mutate(self, parent: Genome, rng: Random) -> Genome:
        settings, genes = self._settings, dict(parent.weights)
        for link in genes:
            if rng.random() < settings.weight_rate:
                genes[link] += rng.gauss(0.0, settings.weight_step)
        for chance, change in (
            (settings.remove_link, self._remove_link),
            (settings.add_neuron, self._add_neuron),
            (settings.add_link, self._add_link),
            (settings.add_vector_link, self._add_vector_link),
        ):
            if rng.random() < chance:
                change(genes, rng)
        return self._genome(genes)

    def crossover(self, receiver: Genome, donor: Genome, rng: Random) -> Genome:
        """The receiver's links, with either weight where both have one, and some of the donor's."""
        genes, own_neurons = dict(receiver.weights), set(neurons(receiver.weights))
        for link, weight in donor.weights.items():
            if link in genes:
                genes[link] = rng.choice((genes[link], weight))
            elif rng.random() < _DONATION_RATE and own_neurons.issuperset(neurons([link])):
                self._add(genes, link, weight)
        return self._genome(genes)

    def _remove_link(self, genes: _Genes, rng: Random) -> None:
        if len(genes) > 1:
            del genes[rng.choice(list(genes))]

    def _add_neuron(self, genes: _Genes, rng: Random) -> None:
        present = neurons(genes)
        ends = {*present, *self._targets(genes, width=1)}
        links = [k for k in genes if k.target in ends and neuron_splitting(k) not in ends]
        if links and len(present) < self._settings.neurons and len(genes) < self._settings.links:
            link = rng.choice(links)
            neuron = neuron_splitting(link)
            genes[Link(link.source, neuron)] = 1.0
            genes[Link(neuron, link.target)] = genes.pop(link)

    def _add_link(self, genes: _Genes, rng: Random) -> None:
        if targets := self._targets(genes, width=1) + neurons(genes):
            target = rng.choice(targets)
            loop = is_neuron(target) and rng.random() < _LOOP_SHARE
            source = target if loop else self._source(genes, rng)
            self._add(genes, Link(source, target), rng.gauss())

    def _add_vector_link(self, genes: _Genes, rng: Random) -> None:
        if self._vectors and (targets := self._targets(genes, width=3)):
            self._add(genes, Link(rng.choice(self._vectors), rng.choice(targets)), rng.gauss())

    def _add(self, genes: _Genes, link: Link, weight: float) -> None:
        if len(genes) < self._settings.links:
            genes.setdefault(link, weight)

    def _source(self, genes: _Genes, rng: Random) -> str:
        present, draw = neurons(genes), rng.random()
        if present and draw > 1 - _NEURON_SHARE:
            return rng.choice(present)
        if draw < _BIAS_SHARE:
            return BIAS
        return rng.choice(rng.choice(self._readings))

    def _targets(self, genes: _Genes, width: int) -> list[str]:
        """The role's outputs at which a new link would have an effect."""
        names = open_outputs(self._game, (link.target for link in genes))
        return [n for n in names if n in self._outputs and self._outputs[n].width == width]

    def _genome(self, genes: _Genes) -> Genome:
        tidy = {k: round(max(-MAX_WEIGHT, min(w, MAX_WEIGHT)), _DECIMALS) for k, w in genes.items()}
        return Genome.of(pruned(self._game, tidy))


def distance(first: Genome, second: Genome) -> float:
    """From 0, for equal networks, to 1, for those that share no link."""
    ours, theirs = first.weights, second.weights
    gaps = [abs(weight - theirs[link]) for link, weight in ours.items() if link in theirs]
    links = len(ours) + len(theirs) - len(gaps)
    similarity = sum_in_order(max(0.0, 1 - gap / _UNLIKE_WEIGHTS) for gap in gaps)
    return 1 - similarity / links if links else 0.0
