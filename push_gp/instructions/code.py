"""CODE as data. An instruction whose result would be too large does nothing."""

from push_gp.chance import random_below, random_code
from push_gp.heap import (
    append_atom,
    append_copy,
    append_elements,
    append_range,
    close_list,
    element_count,
    end,
    find,
    first_element,
    is_list,
    nth_element,
    open_list,
    point,
    replaced,
    same,
    size,
)
from push_gp.instructions.registry import instruction
from push_gp.jit import helper, inline
from push_gp.limits import RANDOM_CODE_POINTS
from push_gp.state import Atom, State, item, pop, pop_two, push, second, top


@helper
def _replace_arguments(m: State, count: int, result: int) -> bool:
    """Put `result` in the place of the top `count` items of CODE, unless it is too large."""
    if size(m, result) > m.max_points:
        return False
    m.code.depth -= count
    push(m.code, result)
    return True


@inline
def _pop_index(m: State, count: int) -> int:
    n = pop(m.integer)
    return abs(n) % count if count else 0


@helper
def _tail(m: State, whole: int, skipped: int) -> int:
    rest = open_list(m)
    append_range(m, nth_element(m, whole, skipped), end(m, whole))
    return close_list(m, rest)


@helper
def _position(m: State, wanted: int, whole: int) -> int:
    element = first_element(m, whole)
    for position in range(element_count(m, whole)):
        if same(m, element, wanted):
            return position
        element = end(m, element)
    return -1


@instruction("CODE.ATOM", "code")
def atom(m: State) -> None:
    push(m.boolean, not is_list(m, pop(m.code)))


@instruction("CODE.NULL", "code")
def null(m: State) -> None:
    push(m.boolean, element_count(m, pop(m.code)) == 0)


@instruction("CODE.LENGTH", "code")
def length(m: State) -> None:
    push(m.integer, element_count(m, pop(m.code)))


@instruction("CODE.SIZE", "code")
def points(m: State) -> None:
    push(m.integer, size(m, pop(m.code)))


@instruction("CODE.CAR", "code")
def car(m: State) -> None:
    if element_count(m, top(m.code)):
        push(m.code, first_element(m, pop(m.code)))


@instruction("CODE.CDR", "code", builds=True)
def cdr(m: State) -> None:
    if element_count(m, top(m.code)):
        push(m.code, _tail(m, pop(m.code), 1))


@instruction("CODE.NTH", "code integer")
def nth(m: State) -> None:
    count = element_count(m, top(m.code))
    n = _pop_index(m, count)
    if count:
        push(m.code, nth_element(m, pop(m.code), n))


@instruction("CODE.NTHCDR", "code integer", builds=True)
def nth_cdr(m: State) -> None:
    count = element_count(m, top(m.code))
    if _replace_arguments(m, 1, _tail(m, top(m.code), abs(top(m.integer)) % max(count, 1))):
        pop(m.integer)


@instruction("CODE.CONS", "code code", builds=True)
def cons(m: State) -> None:
    joined = open_list(m)
    append_copy(m, second(m.code))
    append_elements(m, top(m.code))
    _replace_arguments(m, 2, close_list(m, joined))


@instruction("CODE.LIST", "code code", builds=True)
def pair(m: State) -> None:
    joined = open_list(m)
    append_copy(m, second(m.code))
    append_copy(m, top(m.code))
    _replace_arguments(m, 2, close_list(m, joined))


@instruction("CODE.APPEND", "code code", builds=True)
def append(m: State) -> None:
    """The top item's elements come first, as in Clojush and the C++ interpreter."""
    joined = open_list(m)
    append_elements(m, top(m.code))
    append_elements(m, second(m.code))
    _replace_arguments(m, 2, close_list(m, joined))


@instruction("CODE.MEMBER", "code code")
def member(m: State) -> None:
    wanted, whole = pop_two(m.code)
    push(m.boolean, _position(m, wanted, whole) >= 0)


@instruction("CODE.POSITION", "code code")
def position(m: State) -> None:
    wanted, whole = pop_two(m.code)
    push(m.integer, _position(m, wanted, whole))


@instruction("CODE.CONTAINS", "code code")
def contains(m: State) -> None:
    whole, wanted = pop_two(m.code)
    push(m.boolean, find(m, wanted, whole, end(m, whole)) >= 0)


@instruction("CODE.CONTAINER", "code code", builds=True)
def container(m: State) -> None:
    wanted, whole = pop_two(m.code)
    found = find(m, wanted, whole + 1, end(m, whole))
    if found < 0:
        push(m.code, open_list(m))
        return
    parent = found - 1
    while end(m, parent) <= found:
        parent -= 1
    push(m.code, parent)


@instruction("CODE.EXTRACT", "code integer")
def extract(m: State) -> None:
    whole = pop(m.code)
    push(m.code, whole + _pop_index(m, size(m, whole)))


@instruction("CODE.INSERT", "code code integer", builds=True)
def insert(m: State) -> None:
    whole = top(m.code)
    part = whole + abs(top(m.integer)) % size(m, whole)
    if _replace_arguments(m, 2, replaced(m, whole, part, second(m.code))):
        pop(m.integer)


@instruction("CODE.SUBST", "code code code", builds=True)
def substitute(m: State) -> None:
    new, old, whole = item(m.code, m.code.depth - 3), second(m.code), top(m.code)
    copy, at = m.used, whole
    while at < end(m, whole):
        if m.used - copy > m.max_points:
            return
        if same(m, at, old):
            append_copy(m, new)
            at = end(m, at)
        else:
            append_range(m, at, at + 1)
            at += 1
    # Every list kept its count of elements, from which its size follows, innermost first.
    for at in range(m.used - 1, copy - 1, -1):
        if is_list(m, at):
            point(m, at).size = nth_element(m, at, element_count(m, at)) - at
    _replace_arguments(m, 3, copy)


@instruction("CODE.DISCREPANCY", "code code")
def discrepancy(m: State) -> None:
    """How many subtrees of either item are left when equal ones are paired off."""
    a, b = pop_two(m.code)
    unpaired, left = m.scratch, size(m, b)
    for index in range(left):
        unpaired[index] = b + index
    for at in range(a, end(m, a)):
        for index in range(left):
            if same(m, at, unpaired[index]):
                left -= 1
                unpaired[index] = unpaired[left]
                break
    push(m.integer, size(m, a) - size(m, b) + 2 * left)


@instruction("CODE.RAND", "integer", builds=True)
def rand(m: State) -> None:
    most = min(abs(pop(m.integer)) % RANDOM_CODE_POINTS, m.max_points)
    if most:
        push(m.code, random_code(m, 1 + random_below(m, most)))


@instruction("CODE.INSTRUCTIONS", builds=True)
def instructions(m: State) -> None:
    if m.alphabet.depth - Atom.NAME.value < m.max_points:  # all but the five kinds of constant
        listed = open_list(m)
        for index in range(m.alphabet.depth):
            entry = m.alphabet.items[index]
            if entry.op > Atom.NAME:
                append_atom(m, entry.op, entry.number)
        push(m.code, close_list(m, listed))
