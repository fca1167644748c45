"""Symbolic regression with push_gp and DEAP alone: find x³ - 2x² - x from twenty of its points.

Run it as `python examples/regression.py [SEED]`.
"""

import functools
import random
import sys
from typing import NamedTuple

import numpy as np
from deap import base, tools
from numpy.typing import NDArray

import push_gp
from push_gp import Atom, Job, Limits, Machine, Port, Program, RandomCode, Vocabulary

POPULATION, GENERATIONS, MAX_POINTS = 300, 100, 40
TOLERANCE = 1e-6
NO_ANSWER = 1e6  # the error of a program that gives none, and the most that any can have
LIMITS = Limits(steps=100, stack=20)

WORDS = Vocabulary([Port("x", Atom.READ_FLOAT, 0), Port("answer", Atom.WRITE_FLOAT, 0)])
ALPHABET = ["x", "x", "x", "FLOAT.+", "FLOAT.-", "FLOAT.*", "FLOAT./", "FLOAT.DUP", "FLOAT.SWAP"]
TRAINING, TEST = np.linspace(-2, 3, 20), np.linspace(-10, 10, 101)


class Errors(NamedTuple):
    """All that lexicase selection reads. DEAP's own Fitness rebuilds its values at every look."""

    values: list[float]  # one for each case
    weights: tuple[float, ...] = (-1.0,) * len(TRAINING)


class Individual(NamedTuple):
    program: Program
    fitness: Errors


def target(x: NDArray[np.float64]) -> NDArray[np.float64]:
    return x**3 - 2 * x**2 - x


def errors(program: Program, cases: NDArray[np.float64]) -> NDArray[np.float64]:
    """The answer is the top FLOAT when the program ends. One compiled call runs every case."""
    answering = Program.of(["(", *program.tokens, "answer", ")"])
    jobs = [Job(answering, row, LIMITS) for row in range(len(cases))]
    outputs = np.zeros((len(cases), 2))
    Machine(jobs, WORDS, cases.reshape(-1, 1), outputs).run(0)
    given, answers = outputs.T
    return np.where(given, np.minimum(abs(answers - target(cases)), NO_ANSWER), NO_ANSWER)


def solves(program: Program, cases: NDArray[np.float64] = TRAINING) -> bool:
    return bool(errors(program, cases).max() < TOLERANCE)


@functools.cache  # many children are the same as a parent
def evaluate(program: Program) -> Individual:
    return Individual(program, Errors(errors(program, TRAINING).tolist()))


def make_toolbox(rng: random.Random) -> base.Toolbox:
    code, toolbox = RandomCode(ALPHABET, WORDS), base.Toolbox()
    toolbox.register("program", code.program, rng, MAX_POINTS)
    toolbox.register("select", tools.selLexicase)
    toolbox.register("mate", push_gp.crossover, rng=rng, max_points=MAX_POINTS)
    toolbox.register("mutate", push_gp.umad, code=code, rng=rng, max_points=MAX_POINTS)
    return toolbox


def evolve(seed: int) -> Program:
    """The first program that fits every case, or else the best of the last generation."""
    random.seed(seed)  # DEAP's selection draws from the global generator
    rng = random.Random(random.getrandbits(64))
    toolbox = make_toolbox(rng)
    programs = [toolbox.program() for _ in range(POPULATION)]
    for generation in range(GENERATIONS):
        population = [evaluate(program) for program in programs]
        best = min(population, key=lambda each: sum(each.fitness.values))
        print(f"generation {generation}: error {sum(best.fitness.values):.3g}", file=sys.stderr)
        if solves(best.program):
            break
        parents = [each.program for each in toolbox.select(population, POPULATION)]
        programs = [
            toolbox.mate(each, rng.choice(parents)) if rng.random() < 0.3 else toolbox.mutate(each)
            for each in parents
        ]
    return best.program


def main(seed: int = 0) -> int:
    program = evolve(seed)
    if not solves(program):
        print(f"No solution in {GENERATIONS} generations. The best: {program}")
        return 1
    program = push_gp.simplify(program, solves)
    print(program)
    print(f"Largest error on {len(TEST)} unseen points: {errors(program, TEST).max():.2g}")
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))
