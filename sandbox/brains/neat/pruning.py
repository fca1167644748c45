"""Finding the links that can have no effect on any action."""

from collections import defaultdict
from collections.abc import Iterable

from sandbox.brains.neat.genome import Link, Weights, is_neuron
from sandbox.brains.neat.terminals import gate, outputs
from sandbox.game import Game


def pruned(game: Game, weights: Weights) -> dict[Link, float]:
    """The links that lie on a path of non-zero weights from an input to an action."""
    links = [link for link, weight in weights.items() if weight]
    fed = _reached((source for source, _ in links if not is_neuron(source)), links)
    backwards = ((target, source) for source, target in links)
    heard = _reached(open_outputs(game, fed), backwards)
    return {link: weights[link] for link in links if link.source in fed and link.target in heard}


def open_outputs(game: Game, fed: Iterable[str]) -> list[str]:
    """All but the values of actions whose gates are not among the ends that are fed."""
    gates = {None, *fed}
    return [n for n, end in outputs(game).items() if not end.offset or gate(end.action) in gates]


def _reached(starts: Iterable[str], steps: Iterable[tuple[str, str]]) -> set[str]:
    onward = defaultdict(list)
    for here, there in steps:
        onward[here].append(there)
    reached, waiting = set(), list(starts)
    while waiting:
        here = waiting.pop()
        reached.add(here)
        waiting += onward.pop(here, [])
    return reached
