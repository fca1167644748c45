"""BOOLEAN, INTEGER and FLOAT. Arithmetic saturates, and division by zero does nothing."""

import math
from collections.abc import Callable
from typing import Any

from push_gp.chance import random_below, random_float, random_integer
from push_gp.instructions.registry import instruction
from push_gp.jit import inline
from push_gp.limits import MAX_FLOAT, MAX_INTEGER
from push_gp.state import State, pop, pop_two, push, saturate, top


def unary(name: str, takes: str, gives: str, function: Callable[[Any], Any]) -> None:
    """Define an instruction that replaces one item by a function of it."""
    compute = inline(function)

    @instruction(name, takes)
    def apply(m: State) -> None:
        push(m[gives], compute(pop(m[takes])))


def binary(name: str, takes: str, gives: str, function: Callable[[Any, Any], Any]) -> None:
    """Define an instruction that replaces two items of one stack by a function of them."""
    compute = inline(function)

    @instruction(name, f"{takes} {takes}")
    def apply(m: State) -> None:
        a, b = pop_two(m[takes])
        push(m[gives], compute(a, b))


def _division(name: str, kind: str, function: Callable[[Any, Any], Any]) -> None:
    compute = inline(function)

    @instruction(name, f"{kind} {kind}")
    def apply(m: State) -> None:
        if top(m[kind]) != 0:
            a, b = pop_two(m[kind])
            push(m[kind], compute(a, b))


@inline
def _sum(a: int, b: int) -> int:
    return min(a, MAX_INTEGER - b) + b if b > 0 else max(a, -MAX_INTEGER - b) + b


def _product(a: int, b: int) -> int:
    if abs(float(a) * b) < 1e18 or abs(a) <= MAX_INTEGER // abs(b):
        return a * b
    return MAX_INTEGER if (a < 0) == (b < 0) else -MAX_INTEGER


def _quotient(a: int, b: int) -> int:
    """Rounded toward zero, although the remainder is floored."""
    whole = abs(a) // abs(b)
    return whole if (a < 0) == (b < 0) else -whole


def _truncated(x: float) -> int:
    if abs(x) < 2.0**63:
        return int(x)
    return MAX_INTEGER if x > 0 else -MAX_INTEGER


binary("BOOLEAN.AND", "boolean", "boolean", lambda a, b: a & b)
binary("BOOLEAN.OR", "boolean", "boolean", lambda a, b: a | b)
unary("BOOLEAN.NOT", "boolean", "boolean", lambda a: not a)
unary("BOOLEAN.FROMINTEGER", "integer", "boolean", lambda a: a != 0)
unary("BOOLEAN.FROMFLOAT", "float", "boolean", lambda a: a != 0)

binary("INTEGER.+", "integer", "integer", lambda a, b: _sum(a, b))
binary("INTEGER.-", "integer", "integer", lambda a, b: _sum(a, -b))
binary("INTEGER.*", "integer", "integer", _product)
_division("INTEGER./", "integer", _quotient)
unary("INTEGER.FROMBOOLEAN", "boolean", "integer", lambda a: 1 if a else 0)
unary("INTEGER.FROMFLOAT", "float", "integer", _truncated)

binary("FLOAT.+", "float", "float", lambda a, b: saturate(a + b, MAX_FLOAT))
binary("FLOAT.-", "float", "float", lambda a, b: saturate(a - b, MAX_FLOAT))
binary("FLOAT.*", "float", "float", lambda a, b: saturate(a * b, MAX_FLOAT))
_division("FLOAT./", "float", lambda a, b: saturate(a / b, MAX_FLOAT))
unary("FLOAT.SIN", "float", "float", lambda a: math.sin(a))
unary("FLOAT.COS", "float", "float", lambda a: math.cos(a))
unary("FLOAT.TAN", "float", "float", lambda a: math.tan(a))
unary("FLOAT.FROMBOOLEAN", "boolean", "float", lambda a: 1.0 if a else 0.0)
unary("FLOAT.FROMINTEGER", "integer", "float", lambda a: float(a))

for _kind in ("integer", "float"):
    _division(f"{_kind.upper()}.%", _kind, lambda a, b: a % b)
    binary(f"{_kind.upper()}.<", _kind, "boolean", lambda a, b: a < b)
    binary(f"{_kind.upper()}.>", _kind, "boolean", lambda a, b: a > b)
    binary(f"{_kind.upper()}.MIN", _kind, _kind, lambda a, b: min(a, b))
    binary(f"{_kind.upper()}.MAX", _kind, _kind, lambda a, b: max(a, b))


@instruction("BOOLEAN.RAND")
def boolean_rand(m: State) -> None:
    push(m.boolean, random_below(m, 2) == 1)


@instruction("INTEGER.RAND")
def integer_rand(m: State) -> None:
    push(m.integer, random_integer(m))


@instruction("FLOAT.RAND")
def float_rand(m: State) -> None:
    push(m.float, random_float(m))
