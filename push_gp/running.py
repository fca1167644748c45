"""Running one program and reading its stacks."""

import builtins
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from push_gp.limits import Limits
from push_gp.machine import Job, Machine, Prelude
from push_gp.program import Program, write_literal
from push_gp.vocabulary import STANDARD

_DEFAULT_LIMITS = Limits()


@dataclass(frozen=True)
class Result:
    """The stacks when a program stopped, each from bottom to top."""

    integer: list[int]
    float: list[builtins.float]
    boolean: list[bool]
    name: list[str]
    vector: list[tuple[builtins.float, ...]]
    code: list[str]
    steps: int


def parse(text: str) -> Program:
    """Parse standard Push, in which any word that is not an instruction or a literal is a NAME."""
    return STANDARD.parse(text, bare_names=True)


def run(
    text: str | Program,
    *,
    integer: Iterable[int] = (),
    float: Iterable[builtins.float] = (),
    boolean: Iterable[bool] = (),
    name: Iterable[str] = (),
    vector: Iterable[Sequence[builtins.float]] = (),
    limits: Limits = _DEFAULT_LIMITS,
    seed: int = 0,
) -> Result:
    """Run a program on the given stacks, bottom first. The program itself starts on CODE."""
    program = parse(text) if isinstance(text, str) else text
    stacks = [
        [write_literal(operator.index(value)) for value in integer],
        [write_literal(builtins.float(value)) for value in float],
        [write_literal(bool(value)) for value in boolean],
        [_name_token(value) for value in name],
        [_vector_token(value) for value in vector],
    ]
    if max(map(len, stacks)) > limits.stack:
        raise ValueError(f"a stack holds at most {limits.stack:,} items; raise Limits.stack")
    items = [token for stack in stacks for token in stack]
    quoted = ["CODE.QUOTE", program.text] if program.points <= limits.points else []
    prelude = Prelude(Program.of(["(", *items, *quoted, ")"]), 1 + len(items) + bool(quoted))
    machine = Machine([Job(program, limits=limits, seed=seed, prelude=prelude)])
    machine.run(0)
    state, names = machine.state[0], machine.names

    def stack(kind: str) -> Any:
        return state[kind]["items"].T[: state[kind]["depth"]].tolist()

    return Result(
        integer=stack("integer"),
        float=stack("float"),
        boolean=[bool(value) for value in stack("boolean")],
        name=[names.text(number) for number in stack("name")],
        vector=[tuple(components) for components in stack("vector")],
        code=[STANDARD.bare(STANDARD.decode(state["heap"], at, names)) for at in stack("code")],
        steps=int(machine.steps[0]),
    )


def _name_token(name: str) -> str:
    if name.split() != [name] or "(" in name or ")" in name:
        raise ValueError(f"a name is one word without parentheses: {name!r}")
    return f"${name}"


def _vector_token(components: Sequence[float]) -> str:
    x, y, z = map(float, components)
    return write_literal((x, y, z))
