"""Reading, building and collecting the code in a machine's heap."""

from typing import Any

import numpy as np

from push_gp.jit import helper, inline
from push_gp.limits import MAX_PROGRAM_POINTS
from push_gp.state import NO_LOOP, WORKING_POINTS, Atom, Stack, State, halt, set_item
from push_gp.vectors import ZERO, Vec

# No instruction builds more than a program's worth of code, with a few points around it.
_HEADROOM = 2 * MAX_PROGRAM_POINTS


@inline
def point(m: State, at: int) -> Any:
    return m.heap[np.uintp(at)]


@inline
def size(m: State, at: int) -> int:
    return point(m, at).size


@inline
def end(m: State, at: int) -> int:
    """The index just past the code at `at`, which is where its next sibling starts."""
    return at + size(m, at)


@inline
def is_list(m: State, at: int) -> bool:
    return point(m, at).op == Atom.LIST


@inline
def first_element(m: State, at: int) -> int:
    """Where the elements of `at` start. An atom counts as a list of itself."""
    return at + is_list(m, at)


@inline
def element_count(m: State, at: int) -> int:
    return point(m, at).number if is_list(m, at) else 1


@helper
def nth_element(m: State, at: int, n: int) -> int:
    element = first_element(m, at)
    for _ in range(n):
        element = end(m, element)
    return element


@helper
def same(m: State, a: int, b: int) -> bool:
    for offset in range(size(m, a)):
        p, q = point(m, a + offset), point(m, b + offset)
        if p.op != q.op or p.size != q.size or p.number != q.number:
            return False
        if p.x != q.x or p.y != q.y or p.z != q.z:
            return False
    return True


@helper
def find(m: State, wanted: int, start: int, stop: int) -> int:
    """The first subtree in a range of the heap that equals `wanted`, or -1."""
    for at in range(start, stop):
        if same(m, at, wanted):
            return at
    return -1


@inline
def set_point(m: State, at: int, op: int, number: int, v: Vec) -> None:
    p = point(m, at)
    p.op, p.size, p.number = op, 1, number
    p.x, p.y, p.z = v


@helper
def append_point(m: State, op: int, number: int, v: Vec) -> int:
    at = m.used
    set_point(m, at, op, number, v)
    m.used = at + 1
    return at


@inline
def append_atom(m: State, op: int, number: int) -> int:
    return append_point(m, op, number, ZERO)


@helper
def append_range(m: State, start: int, stop: int) -> None:
    used = m.used
    for offset in range(stop - start):
        m.heap[np.uintp(used + offset)] = point(m, start + offset)
    m.used = used + stop - start


@inline
def append_copy(m: State, at: int) -> None:
    append_range(m, at, end(m, at))


@inline
def append_elements(m: State, at: int) -> None:
    append_range(m, first_element(m, at), end(m, at))


@inline
def open_list(m: State) -> int:
    """Start a list, whose elements are what is appended until it is closed."""
    return append_atom(m, Atom.LIST.value, 0)


@helper
def close_list(m: State, at: int) -> int:
    count, element = 0, at + 1
    while element < m.used:
        count, element = count + 1, end(m, element)
    point(m, at).size, point(m, at).number = m.used - at, count
    return at


@helper
def replaced(m: State, whole: int, part: int, new: int) -> int:
    """A copy of `whole` with `new` in the place of its subtree at `part`."""
    copy = m.used
    append_range(m, whole, part)
    append_copy(m, new)
    append_range(m, end(m, part), end(m, whole))
    for ancestor in range(whole, part):
        if end(m, ancestor) > part:
            point(m, copy + ancestor - whole).size += size(m, new) - size(m, part)
    return copy


@helper
def stack_pending(m: State) -> None:
    """Put the rest of the code in hand on EXEC, item by item, with the first on top."""
    first, stop = m.next, m.stop
    place, at = m.exec.depth, first
    while at < stop:
        place, at = place + 1, end(m, at)
    m.exec.depth, m.stop, at = place, first, first
    while at < stop:
        place -= 1
        set_item(m.exec, place, at)
        at = end(m, at)


@inline
def make_room(m: State) -> bool:
    """Whether an instruction may build code. No index into the heap may be held across this."""
    return m.used - m.resident < WORKING_POINTS - _HEADROOM or _collect(m)


@helper
def _collect(m: State) -> bool:
    """Slide the code that is still reachable down the heap, keeping what items share."""
    stack_pending(m)
    m.loop_body = NO_LOOP
    for at in range(m.resident, m.used):
        m.scratch[at] = 0
    _mark(m, m.code)
    _mark(m, m.exec)
    _mark(m, m.bound_values)
    kept, live_until = m.resident, 0
    for at in range(m.resident, m.used):
        live_until = max(live_until, m.scratch[at])
        if at < live_until:
            m.heap[kept] = m.heap[at]
            m.scratch[at] = kept
            kept += 1
    m.used = kept
    _forward(m, m.code)
    _forward(m, m.exec)
    _forward(m, m.bound_values)
    if kept - m.resident > WORKING_POINTS // 2:
        halt(m)  # out of memory, or it would collect again at every step
    return kept - m.resident <= WORKING_POINTS // 2


@helper
def _mark(m: State, roots: Stack) -> None:
    for index in range(roots.depth):
        m.scratch[roots.items[index]] = end(m, roots.items[index])


@helper
def _forward(m: State, roots: Stack) -> None:
    for index in range(roots.depth):
        if roots.items[index] >= m.resident:
            roots.items[index] = m.scratch[roots.items[index]]
