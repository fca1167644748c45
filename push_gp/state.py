"""The machine's whole state as one NumPy record, and the primitives that reach its stacks.

Code is a run of points in the heap, in prefix order, and each point knows the size of the subtree
that it starts. An item on CODE or EXEC is the index of its first point.
"""

import math
from enum import IntEnum
from typing import Any

import numpy as np
from numba.extending import overload

from push_gp.jit import OPTIONS, inline, usually
from push_gp.limits import MAX_CODE_POINTS, MAX_COMPONENT, MAX_FLOAT, MAX_PROGRAM_POINTS, MAX_STACK
from push_gp.splitmix import derive
from push_gp.vectors import Vec

type State = Any  # a record of STATE
type Stack = Any  # one of its stacks

STACKS = ("boolean", "integer", "float", "vector", "name", "code", "exec")

RESIDENT_POINTS = 2**18  # heap for the programs that a machine holds
WORKING_POINTS = 2**18  # heap for the code that one run builds
MAX_PRELUDE_POINTS = 5 * MAX_STACK + 2 * MAX_CODE_POINTS  # enough to fill the stacks
# EXEC may hold a prelude and a program beyond its limit, and then overflow by one more program.
EXEC_CAPACITY = MAX_STACK + MAX_PRELUDE_POINTS + 3 * MAX_PROGRAM_POINTS
MAX_ALPHABET = 4096
MAX_SLOTS = 1024  # inputs, and outputs
NO_LOOP = -1


class Atom(IntEnum):
    """The operations that carry data. Instructions are numbered after them."""

    LIST = 0  # `number` is its count of elements
    BOOLEAN = 1
    INTEGER = 2
    FLOAT = 3
    VECTOR = 4
    NAME = 5
    # Ports join a program to its host; `number` is a slot of the inputs or the outputs.
    READ_BOOLEAN = 6
    READ_FLOAT = 7
    READ_VECTOR = 8
    WRITE_BOOLEAN = 9  # the writes come last
    WRITE_FLOAT = 10
    WRITE_VECTOR = 11
    WRITE_DIRECTION = 12
    WRITE_VECTOR_OR_ZERO = 13


# Every index is signed: Numba makes a float of the sum of a signed and an unsigned integer.
POINT = np.dtype(
    [("op", "i4"), ("size", "i4"), ("number", "i8"), ("x", "f8"), ("y", "f8"), ("z", "f8")]
)


def _stack(item: Any, shape: int | tuple[int, int] = MAX_STACK) -> np.dtype[np.void]:
    fields = [("depth", "i8"), ("limit", "i8"), ("items", item, shape)]
    return np.dtype(fields, align=True)


STATE = np.dtype(
    [
        ("max_points", "i8"),
        ("max_exec", "i8"),  # a program stops once EXEC is deeper than this
        ("key", "u8"),
        ("draws", "i8"),
        ("fresh_names", "i8"),
        ("quoting", "?"),
        ("outputs_only", "?"),  # nobody will look at the stacks
        ("resident", "i8"),  # the heap below this index outlasts a run
        ("used", "i8"),
        ("next", "i8"),  # the points from here to `stop` are the top of EXEC, not yet stacked
        ("stop", "i8"),
        ("loop_op", "i8"),  # of the latest loop that was put on EXEC
        ("loop_body", "i8"),  # in that loop; NO_LOOP once the loop may be shared or moved
        ("inputs", "f8", (MAX_SLOTS,)),
        ("outputs", "f8", (MAX_SLOTS,)),
        ("boolean", _stack("u1")),
        ("integer", _stack("i8")),
        ("float", _stack("f8")),
        # A row for each axis: a processor stalls if it reads at once what was just written singly.
        ("vector", _stack("f8", (3, MAX_STACK))),
        ("name", _stack("i8")),
        ("code", _stack("i8")),
        ("exec", _stack("i8", EXEC_CAPACITY)),
        ("bound_names", _stack("i8")),
        ("bound_values", _stack("i8")),
        ("alphabet", _stack(POINT, MAX_ALPHABET)),  # what random code is drawn from
        ("heap", POINT, (RESIDENT_POINTS + WORKING_POINTS,)),
        ("scratch", "i4", (RESIDENT_POINTS + WORKING_POINTS,)),
    ],
    align=True,
)


def item(stack: Stack, index: int) -> Any:
    """The item `index` places above the bottom; a Vec on the vector stack."""


def set_item(stack: Stack, index: int, value: Any) -> None:
    """Replace that item."""


@overload(item, jit_options={**OPTIONS, "forceinline": True}, strict=False)
def _item(stack: Any, index: Any) -> Any:
    def vector(stack: Stack, index: int) -> Vec:
        at = np.uintp(index)
        return Vec(stack.items[0, at], stack.items[1, at], stack.items[2, at])

    def scalar(stack: Stack, index: int) -> Any:
        return stack.items[np.uintp(index)]

    return vector if stack.typeof("items").ndim == 2 else scalar


@overload(set_item, jit_options={**OPTIONS, "forceinline": True}, strict=False)
def _set_item(stack: Any, index: Any, value: Any) -> Any:
    def vector(stack: Stack, index: int, value: Any) -> None:
        at = np.uintp(index)
        stack.items[0, at], stack.items[1, at], stack.items[2, at] = value

    def scalar(stack: Stack, index: int, value: Any) -> None:
        stack.items[np.uintp(index)] = value

    return vector if stack.typeof("items").ndim == 2 else scalar


@inline
def push(stack: Stack, value: Any) -> None:
    """A value pushed on a full stack is dropped."""
    depth = stack.depth
    if depth < stack.limit:
        set_item(stack, depth, value)
        stack.depth = depth + 1


@inline
def pop(stack: Stack) -> Any:
    depth = stack.depth - 1
    stack.depth = depth
    return item(stack, depth)


@inline
def pop_two(stack: Stack) -> tuple[Any, Any]:
    """The top two items, the deeper one first."""
    depth = stack.depth - 2
    stack.depth = depth
    return item(stack, depth), item(stack, depth + 1)


@inline
def top(stack: Stack) -> Any:
    return item(stack, stack.depth - 1)


@inline
def second(stack: Stack) -> Any:
    return item(stack, stack.depth - 2)


@inline
def halt(m: State) -> None:
    """Stop the program once it has finished the code in hand."""
    m.max_exec = 0


@inline
def saturate(value: float, bound: float) -> float:
    if usually(abs(value) <= bound):
        return value
    return 0.0 if math.isnan(value) else math.copysign(bound, value)


@inline
def push_float(m: State, value: float) -> None:
    push(m.float, saturate(value, MAX_FLOAT))


@inline
def push_vector(m: State, v: Vec) -> None:
    bound = MAX_COMPONENT
    if not usually(abs(v.x) + abs(v.y) + abs(v.z) <= bound):
        v = Vec(saturate(v.x, bound), saturate(v.y, bound), saturate(v.z, bound))
    push(m.vector, v)


@inline
def random_bits(m: State) -> np.uint64:
    m.draws += 1
    return derive(m.key, m.draws)
