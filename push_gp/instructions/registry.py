"""The table of operations, from which the interpreter's dispatch and the vocabulary are made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from push_gp.jit import helper
from push_gp.state import STACKS, Atom


@dataclass(frozen=True)
class Operation:
    name: str
    run: Any  # compiled: takes the machine and, if it wants it, the index of its own point
    needs: tuple[int, ...]  # items on each of STACKS; with fewer, the operation does nothing
    builds: bool  # whether it appends to the heap


OPERATIONS: dict[int, Operation] = {}
USES_EXEC = np.zeros(256, bool)  # by operation; complete by the time that anything is compiled
_OPCODES: dict[str, int] = {}


def opcode(name: str) -> int:
    """An instruction's number. It may be asked for before the instruction is defined."""
    return _OPCODES.setdefault(name, len(Atom) + len(_OPCODES))


def instruction[F: Callable[..., Any]](
    name: str | Atom, needs: str = "", *, builds: bool = False, schedules: bool = False
) -> Callable[[F], F]:
    """Define an instruction. `needs` lists its arguments by stack: `"code code boolean"`.

    Say `builds` if it appends to the heap, and `schedules` if it pushes on EXEC.
    """

    def register(function: F) -> F:
        op, text = (name.value, name.name) if isinstance(name, Atom) else (opcode(name), name)
        counts = tuple(needs.split().count(stack) for stack in STACKS)
        assert op not in OPERATIONS and sum(counts) == len(needs.split()), text
        USES_EXEC[op] = schedules or "exec" in needs or text.startswith("EXEC.")
        OPERATIONS[op] = Operation(text, helper(function), counts, builds)
        return function

    return register
