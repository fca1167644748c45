"""NAME, the bindings that DEFINE makes, and turning a value into code to bind or to keep."""

from collections.abc import Callable
from typing import Any

from push_gp.chance import random_below
from push_gp.heap import append_atom, append_point, point, size, stack_pending
from push_gp.instructions.registry import instruction
from push_gp.jit import helper, inline
from push_gp.state import Atom, State, item, pop, push, set_item, top
from push_gp.vectors import Vec


@inline
def _binding(m: State, name: int) -> int:
    """The place of a name among the bound ones, or -1."""
    for place in range(m.bound_names.depth):
        if item(m.bound_names, place) == name:
            return place
    return -1


@helper
def _bind(m: State, name: int, code: int) -> None:
    place = _binding(m, name)
    if place >= 0:
        set_item(m.bound_values, place, code)
    else:
        push(m.bound_names, name)
        push(m.bound_values, code)


@instruction(Atom.NAME)
def mention(m: State, at: int) -> None:
    name = point(m, at).number
    place = -1 if m.quoting else _binding(m, name)
    m.quoting = False
    if place >= 0:
        stack_pending(m)
        push(m.exec, item(m.bound_values, place))
    else:
        push(m.name, name)


@instruction("NAME.QUOTE")
def quote(m: State) -> None:
    m.quoting = True


@instruction("NAME.RAND")
def fresh_name(m: State) -> None:
    m.fresh_names += 1
    push(m.name, -m.fresh_names)  # the names in a program are numbered from zero up


@instruction("NAME.RANDBOUNDNAME")
def bound_name(m: State) -> None:
    if m.bound_names.depth:
        push(m.name, item(m.bound_names, random_below(m, m.bound_names.depth)))


@instruction("CODE.DEFINITION", "name")
def definition(m: State) -> None:
    place = _binding(m, top(m.name))
    if place < 0:
        pop(m.name)
    elif size(m, item(m.bound_values, place)) <= m.max_points:
        pop(m.name)
        push(m.code, item(m.bound_values, place))


def _define_for(kind: str, to_code: Callable[[State, Any], int]) -> None:
    as_code = inline(to_code)

    if kind != "name":

        @instruction(f"{kind.upper()}.DEFINE", f"name {kind}", builds=True)
        def define(m: State) -> None:
            _bind(m, pop(m.name), as_code(m, pop(m[kind])))

    if kind not in ("code", "exec"):

        @instruction(f"CODE.FROM{kind.upper()}", kind, builds=True)
        def code_from(m: State) -> None:
            push(m.code, as_code(m, pop(m[kind])))


_define_for("boolean", lambda m, value: append_atom(m, Atom.BOOLEAN.value, int(value)))
_define_for("integer", lambda m, value: append_atom(m, Atom.INTEGER.value, value))
_define_for("float", lambda m, value: append_point(m, Atom.FLOAT.value, 0, Vec(value, 0.0, 0.0)))
_define_for("vector", lambda m, value: append_point(m, Atom.VECTOR.value, 0, value))
_define_for("name", lambda m, value: append_atom(m, Atom.NAME.value, value))
_define_for("code", lambda m, value: value)
_define_for("exec", lambda m, value: value)
