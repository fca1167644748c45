"""Making new programs from old ones. No child exceeds `max_points` unless its parent did."""

import math
import re
from difflib import SequenceMatcher
from random import Random

from push_gp.program import Program, read_literal, write_literal
from push_gp.random_code import RandomCode

# The start and stop of its tokens, and its points. Named tuples would double the cost of breeding.
type Subtree = tuple[int, int, int]

_FLOAT = re.compile(r"(?<= )-?[0-9]+\.[0-9]+(?= )")


def crossover(receiver: Program, donor: Program, rng: Random, max_points: int) -> Program:
    """`receiver` with one of its subtrees replaced by one of `donor`'s that fits."""
    tokens, given = receiver.tokens, donor.tokens
    start, stop, points = rng.choice(subtrees_of(tokens))
    room = _room(receiver, points, max_points)
    first, last, _ = rng.choice([(a, b, size) for a, b, size in subtrees_of(given) if size <= room])
    tokens[start:stop] = given[first:last]
    return Program.of(tokens)


def aligned_crossover(one: Program, other: Program, rng: Random, max_points: int) -> Program:
    """Line up the elements of two relatives, and where they differ take either's by a coin.

    Elements that differ only in their floats line up. Unlike a swap of subtrees, this breaks
    nothing that the parents agree on.
    """
    if one == other:
        return one
    ours, theirs = _elements(one), _elements(other)
    first, second = ([_FLOAT.sub("", element) for element in each] for each in (ours, theirs))
    child: list[str] = []
    for _, a, b, c, d in SequenceMatcher(None, first, second, autojunk=False).get_opcodes():
        if b - a == d - c:
            child += [rng.choice(pair) for pair in zip(ours[a:b], theirs[c:d], strict=True)]
        else:
            child += rng.choice((ours[a:b], theirs[c:d]))
    program = Program.of(["(", *child, ")"])
    return program if program.points <= max_points else one


def _elements(program: Program) -> list[str]:
    tokens = program.tokens
    elements, start, depth = [], 1, 0
    for at in range(1, len(tokens) - 1):
        depth += (tokens[at] == "(") - (tokens[at] == ")")
        if not depth:
            elements.append(" ".join(tokens[start : at + 1]))
            start = at + 1
    return elements if tokens[0] == "(" else tokens


def mutate(
    parent: Program, code: RandomCode, rng: Random, max_points: int, new_points: int = 20
) -> Program:
    """`parent` with one of its subtrees replaced by at most `new_points` of random code."""
    tokens = parent.tokens
    start, stop, points = rng.choice(subtrees_of(tokens))
    tokens[start:stop] = code.program(
        rng, min(new_points, _room(parent, points, max_points))
    ).tokens
    return Program.of(tokens)


def umad(
    parent: Program, code: RandomCode, rng: Random, max_points: int, rate: float = 0.1
) -> Program:
    """Uniform mutation by addition and deletion (Helmuth, McPhee and Spector, 2018).

    Each atom gains a random neighbour with probability `rate`. Then each is deleted with
    probability `rate / (1 + rate)`, which leaves the expected size as it was. Lists stay.
    """
    tokens = parent.tokens if parent.text[0] == "(" else ["(", parent.text, ")"]
    child: list[str] = []
    draw, deletion_rate = rng.random, rate / (1 + rate)
    for token in tokens:
        if token in ("(", ")"):
            child.append(token)
        elif draw() < rate:
            pair = [token]
            pair.insert(rng.randrange(2), code.program(rng, 1).text)
            child += [atom for atom in pair if draw() >= deletion_rate]
        elif draw() >= deletion_rate:
            child.append(token)
    program = Program.of(child)
    return program if program.points <= max_points else parent


def jitter(
    parent: Program, rng: Random, step: float = 0.3, rate: float = 0.5, *, relative: bool = False
) -> Program:
    """`parent` with Gaussian noise added to each FLOAT literal, with probability `rate`.

    If `relative`, the noise is added to its logarithm, which suits numbers of any size.
    """
    tokens = parent.tokens
    for at, value in enumerate(map(read_literal, tokens)):
        if isinstance(value, float) and rng.random() < rate:
            noise = rng.gauss(0.0, step)
            scaled = float(f"{value * math.exp(noise):.3g}") if relative else math.inf
            tokens[at] = write_literal(scaled if math.isfinite(scaled) else round(value + noise, 3))
    return Program.of(tokens)


def _room(parent: Program, cut: int, max_points: int) -> int:
    return max(1, max_points - parent.points + cut)


def subtrees_of(tokens: list[str]) -> list[Subtree]:
    """Every atom and list, each list after its elements."""
    subtrees: list[Subtree] = []
    unclosed: list[tuple[int, int]] = []  # where a list starts, and the subtrees ended before it
    for at, token in enumerate(tokens):
        if token == "(":
            unclosed.append((at, len(subtrees)))
        elif token == ")":
            start, before = unclosed.pop()
            subtrees.append((start, at + 1, len(subtrees) - before + 1))
        else:
            subtrees.append((at, at + 1, 1))
    return subtrees
