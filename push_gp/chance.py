"""The machine's random values and random code, as the Push 3 description draws them."""

from push_gp.heap import point, set_point
from push_gp.jit import helper, inline
from push_gp.limits import RANDOM_FLOAT, RANDOM_INTEGER, RANDOM_NAMES
from push_gp.splitmix import below
from push_gp.state import Atom, State, random_bits
from push_gp.vectors import ZERO, Vec

_FLOAT_STEPS = 1000  # three decimals keep evolved programs readable
_NAME_COUNT = len(RANDOM_NAMES)


@inline
def random_below(m: State, count: int) -> int:
    return below(random_bits(m), count)


@inline
def random_integer(m: State) -> int:
    return random_below(m, 2 * RANDOM_INTEGER + 1) - RANDOM_INTEGER


@inline
def random_float(m: State) -> float:
    return RANDOM_FLOAT * (random_below(m, 2 * _FLOAT_STEPS + 1) - _FLOAT_STEPS) / _FLOAT_STEPS


@helper
def random_vector(m: State) -> Vec:
    return Vec(random_float(m), random_float(m), random_float(m))


@helper
def random_code(m: State, points: int) -> int:
    """Append code of exactly that many points."""
    root = m.used
    m.used = root + points
    point(m, root).size = points
    for at in range(root, root + points):
        if point(m, at).size == 1:
            _draw_atom(m, at)
        else:
            _divide_list(m, at)
    return root


@helper
def _draw_atom(m: State, at: int) -> None:
    """A literal in the alphabet stands for a fresh constant of its type."""
    entry = m.alphabet.items[random_below(m, m.alphabet.depth)]
    number, v = entry.number, ZERO
    if entry.op == Atom.BOOLEAN:
        number = random_below(m, 2)
    elif entry.op == Atom.INTEGER:
        number = random_integer(m)
    elif entry.op == Atom.FLOAT:
        v = Vec(random_float(m), 0.0, 0.0)
    elif entry.op == Atom.VECTOR:
        v = random_vector(m)
    elif entry.op == Atom.NAME:
        number = random_below(m, _NAME_COUNT)
    set_point(m, at, entry.op, number, v)


@helper
def _divide_list(m: State, at: int) -> None:
    """Share a list's points among its elements, and leave each one's size at its place."""
    points, parts = point(m, at).size, m.scratch
    count, left = 0, points - 1
    while left > 0:
        part = 1 + random_below(m, left - 1)
        place = random_below(m, count + 1)  # shuffled as they are made
        parts[count] = parts[place]
        parts[place] = part
        count, left = count + 1, left - part
    set_point(m, at, Atom.LIST.value, count, ZERO)
    point(m, at).size = points
    element = at + 1
    for index in range(count):
        point(m, element).size = parts[index]
        element += parts[index]
