"""Push steps a second against pyshgp, on the same 200 random loop-free programs."""

import collections
import collections.abc
import statistics
import time
import warnings
from pathlib import Path
from random import Random

import push_gp
from push_gp import Job, Machine, Program, RandomCode
from push_gp.program import read_literal

PROGRAMS = 200
ROUNDS = 5

_TYPES = {"BOOLEAN": "bool", "INTEGER": "int", "FLOAT": "float", "EXEC": "exec", "CODE": "code"}
_WORDS = {
    **{"+": "add", "-": "sub", "*": "mult", "/": "div", "%": "mod", "<": "lt", ">": "gt"},
    **{"=": "eq", "STACKDEPTH": "stack_depth", "YANKDUP": "yank_dup", "QUOTE": "from_exec"},
    **{"FROMBOOLEAN": "from_bool", "FROMINTEGER": "from_int", "FROMFLOAT": "from_float"},
    **{"CAR": "first", "CDR": "rest"},
}
# These can repeat code, or end a program early.
_LEFT_OUT = ("CODE.DO", "CODE.IF", "EXEC.DUP", "EXEC.YANKDUP", "EXEC.FLUSH")


def main(_scratch: Path) -> None:
    for name in collections.abc.__all__:  # pyshgp imports these from where they were before 3.10
        setattr(collections, name, getattr(collections.abc, name))
    warnings.simplefilter("ignore")
    from pyshgp.push.interpreter import PushInterpreter

    peer = PushInterpreter()
    names = {name: _their_name(name) for name in push_gp.STANDARD.instructions}
    shared = [n for n in names if names[n] in peer.instruction_set and n not in _LEFT_OUT]
    code, rng = RandomCode(shared + ["<boolean>", "<integer>", "<float>"] * 10), Random(0)
    programs = [code.program(rng, 100, 50) for _ in range(PROGRAMS)]
    machine = Machine([Job(program) for program in programs])
    translated = [_translate(program, peer) for program in programs]
    their_steps = _count_steps(peer, translated)
    machine.run(0)

    rates = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        for program in translated:
            peer.run(program, [])
        halfway = time.perf_counter()
        for epoch in range(1000):
            machine.run(epoch)
        ours = 1000 * machine.steps.sum() / (time.perf_counter() - halfway)
        rates.append((ours, their_steps / (halfway - started)))
    ours, theirs = (statistics.median(column) for column in zip(*rates, strict=True))
    print(
        f"{len(shared)} shared instructions: {ours / 1e6:.0f} M steps a second against pyshgp's"
        f" {theirs / 1e6:.3f} M, {ours / theirs:.0f} times as fast"
    )


def _their_name(name: str) -> str:
    kind, _, word = name.partition(".")
    return f"{_TYPES.get(kind)}_{_WORDS.get(word, word.lower())}"


def _translate(program: Program, peer):
    from pyshgp.push import atoms, config
    from pyshgp.push import program as their

    lists: list[list] = [[]]
    for token in program.tokens:
        if token == "(":
            lists.append([])
        elif token == ")":
            finished = atoms.CodeBlock(lists.pop())
            lists[-1].append(finished)
        elif (value := read_literal(token)) is not None:
            push_type = peer.type_library[type(value).__name__]
            lists[-1].append(atoms.Literal(value=value, push_type=push_type))
        else:
            lists[-1].append(peer.instruction_set[_their_name(token)].meta())
    limits = config.PushConfig(step_limit=1000)
    signature = their.ProgramSignature(arity=0, output_stacks=[], push_config=limits)
    return their.Program(code=lists[0][0], signature=signature)


def _count_steps(peer, programs: list) -> int:
    """In a pass of its own, so that counting does not slow the timed ones."""
    evaluate, atoms = peer.evaluate_atom, []
    peer.evaluate_atom = lambda atom, config: (atoms.append(atom), evaluate(atom, config))
    for program in programs:
        peer.run(program, [])
    del peer.evaluate_atom
    return len(atoms)
