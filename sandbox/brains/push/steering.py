"""Mutations that each make one small change to how a program behaves.

Atom by atom, a weighted pull or a condition takes several lucky mutations at once. These add, tune
or drop such a phrase whole. They know a game only by the types and scales of its signals.
"""

import math
from collections.abc import Mapping, Sequence
from random import Random

import push_gp
from push_gp import Program
from push_gp.variation import subtrees_of
from sandbox.game import Game
from sandbox.signals import Action, Kind, Sense

type Tokens = list[str]
type Ports = Mapping[Action, list[str]]  # the instructions that give each action

_AXES = ("1.0:0.0:0.0", "0.0:1.0:0.0", "0.0:0.0:1.0")
_FIRST_CHANGES = 4
_WEIGHTS = (0.05, 5.0)  # of a new pull, beside the object of interest
_THRESHOLDS = (0.1, 1.5)  # of a new condition, in units of its sense's scale
_CONDITION_SHARES = {Kind.BOOLEAN: 5, Kind.FLOAT: 3, Kind.VECTOR: 2}


class Steering:
    def __init__(
        self, game: Game, senses: Sequence[Sense], ports: Ports, functions: Sequence[str]
    ) -> None:
        """With no actions, as in a function, phrases shape the vector on the stack."""
        interest = game.object_of_interest
        self._functions, self._scale = functions, interest.scale
        self._senses = {kind: [s for s in senses if s.kind is kind] for kind in Kind}
        self._senses[Kind.VECTOR] = self._senses[Kind.VECTOR] or [interest]
        self._ports, self._actions = ports, list(ports)
        self._instincts = [action for action in ports if action.name in game.instincts]
        self._aimed = {name for a in ports if a.kind is Kind.VECTOR for name in ports[a]}
        with_effort = [a for a in ports if a.at_full_effort and a.name in ports[a]]
        self._paced = {name: action.name for action in with_effort for name in ports[action]}
        groups = [[sense.name for sense in each] for each in self._senses.values()]
        groups += ports.values()
        self._alike = {name: group for group in groups if len(group) > 1 for name in group}
        self._changes = {
            self._retune: 4,
            self._add_pull: 3,
            self._add_rule: 3,
            self._add_condition: 2,
            self._set_pace: 1,
            self._swap: 3,
            self._drop: 3,
        }

    def random(self, rng: Random, most_points: int) -> Program:
        """An empty program after a few mutations, which stop before it would be too large."""
        program = Program("( )")
        for _ in range(rng.randint(1, _FIRST_CHANGES)):
            if (child := self.mutate(program, rng)).points > most_points:
                break
            program = child
        return program

    def mutate(self, parent: Program, rng: Random) -> Program:
        tokens = parent.tokens if parent.text[0] == "(" else ["(", parent.text, ")"]
        if lacking := [a for a in self._instincts if not set(tokens) & set(self._ports[a])]:
            given = (token for action in lacking for token in self._giving(action, rng))
            return Program.of([*tokens[:-1], *given, ")"])
        [change] = rng.choices(list(self._changes), list(self._changes.values()))
        child = change(tokens, rng)
        return Program.of(child if child != tokens else self._add_pull(tokens, rng))

    def _retune(self, tokens: Tokens, rng: Random) -> Tokens:
        return push_gp.jitter(Program.of(tokens), rng, 0.4, 0.4, relative=True).tokens

    def _add_pull(self, tokens: Tokens, rng: Random) -> Tokens:
        places = [at for at, token in enumerate(tokens) if token in self._aimed]
        pull = self._pull(rng)
        pull = self._guarded(pull, rng) if rng.random() < 0.4 else pull
        at = rng.choice(places or [len(tokens) - 1])  # last, so that a seed fixes the pull
        return [*tokens[:at], *pull, *tokens[at:]]

    def _add_rule(self, tokens: Tokens, rng: Random) -> Tokens:
        """It goes last, and so overrules what comes before it while its condition holds."""
        if not self._actions:
            return tokens
        by_instinct = self._instincts and rng.random() < 0.5
        action = rng.choice(self._instincts if by_instinct else self._actions)
        rule = ["(", *self._giving(action, rng), ")"]
        if action.kind is not Kind.BOOLEAN:
            rule = self._guarded(rule, rng)
        return [*tokens[:-1], *rule, ")"]

    def _add_condition(self, tokens: Tokens, rng: Random) -> Tokens:
        actions = [(at, at + 1) for at, token in enumerate(tokens) if token in self._aimed]
        if not (places := _phrases(tokens) + actions):
            return tokens
        seed = rng.getrandbits(64)  # first, so that a seed fixes the condition
        start, stop = rng.choice(places)
        phrase = tokens[start:stop] if stop > start + 1 else ["(", tokens[start], ")"]
        return [*tokens[:start], *self._guarded(phrase, Random(seed)), *tokens[stop:]]

    def _set_pace(self, tokens: Tokens, rng: Random) -> Tokens:
        """Less than full effort, mostly under a condition, in an action that takes an effort."""
        pace = _resized(rng.uniform(0.2, 0.8))
        pace = self._guarded(pace, rng) if rng.random() < 0.7 else pace
        if not (places := [at for at, token in enumerate(tokens) if token in self._paced]):
            return tokens
        at = rng.choice(places)
        return [*tokens[:at], *pace, self._paced[tokens[at]], *tokens[at + 1 :]]

    def _swap(self, tokens: Tokens, rng: Random) -> Tokens:
        """One sense for another of its type, or an action for its variant."""
        if not (places := [at for at, token in enumerate(tokens) if token in self._alike]):
            return tokens
        at = rng.choice(places)
        return [*tokens[:at], rng.choice(self._alike[tokens[at]]), *tokens[at + 1 :]]

    def _drop(self, tokens: Tokens, rng: Random) -> Tokens:
        """A whole phrase goes; or if it is a branch, the condition around it."""
        if not (places := _phrases(tokens)):
            return tokens
        start, stop = rng.choice(places)
        if tokens[start - 1] != "EXEC.IF":
            return [*tokens[:start], *tokens[stop:]]
        first, last = min(
            ((a, b) for a, b, _ in subtrees_of(tokens) if a < start and b > stop),
            key=lambda span: span[1] - span[0],
        )
        return [*tokens[:first], *tokens[start:stop], *tokens[last:]]

    def _giving(self, action: Action, rng: Random) -> Tokens:
        """An action, and a value for it."""
        port = rng.choice(self._ports[action])
        if action.kind is Kind.BOOLEAN:
            return [*self._condition(rng), port]
        return [rng.choice([sense.name for sense in self._senses[action.kind]] or ["1.0"]), port]

    def _pull(self, rng: Random) -> Tokens:
        """A phrase that changes the vector on top of the stack."""
        draw, weight = rng.random(), self._scale * _between(*_WEIGHTS, rng)
        if draw < 0.05:  # so that the pulls so far count the same at any distance
            return _resized(weight)
        if draw < 0.25 and self._functions:
            return ["(", rng.choice(self._functions), ")"]
        sense = rng.choice(self._senses[Kind.VECTOR])
        if draw > 0.92:
            source = [rng.choice(_AXES)]
        elif draw > 0.7:
            source = [sense.name, "VECTOR.NORMALIZE"]
        else:
            source, weight = [sense.name], weight / sense.scale
        weight *= rng.choice((-1, 1))
        return ["(", *source, _number(weight), "VECTOR.SCALE", "VECTOR.+", ")"]

    def _guarded(self, phrase: Tokens, rng: Random) -> Tokens:
        return ["(", *self._condition(rng), "EXEC.IF", *phrase, "(", ")", ")"]

    def _condition(self, rng: Random) -> Tokens:
        shares = [_CONDITION_SHARES[kind] * bool(each) for kind, each in self._senses.items()]
        sense = rng.choice(rng.choices(list(self._senses.values()), shares)[0])
        if sense.kind is Kind.BOOLEAN:
            return [sense.name] if rng.random() < 0.6 else [sense.name, "BOOLEAN.NOT"]
        size = [sense.name, "VECTOR.LENGTH"] if sense.kind is Kind.VECTOR else [sense.name]
        threshold = _number(sense.scale * _between(*_THRESHOLDS, rng))
        return [*size, threshold, rng.choice(("FLOAT.<", "FLOAT.>"))]


def _phrases(tokens: Tokens) -> list[tuple[int, int]]:
    """Where each inner list that holds anything starts and stops."""
    return [(start, stop) for start, stop, points in subtrees_of(tokens)[:-1] if points > 1]


def _resized(length: float) -> Tokens:
    return ["(", "VECTOR.NORMALIZE", _number(length), "VECTOR.SCALE", ")"]


def _between(low: float, high: float, rng: Random) -> float:
    """Uniform in its logarithm."""
    return low * math.exp(rng.random() * math.log(high / low))


def _number(value: float) -> str:
    return repr(float(f"{value:.3g}"))
