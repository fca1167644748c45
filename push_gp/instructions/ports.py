"""Reading the host's inputs and writing its outputs.

An output takes one slot that says it was given, then its value. The last write of a run counts.
"""

from push_gp.heap import point
from push_gp.instructions.registry import instruction
from push_gp.jit import inline
from push_gp.state import MAX_SLOTS, Atom, State, pop, push, push_float, push_vector
from push_gp.vectors import ZERO, load, store, unit


@inline
def _slot(m: State, at: int) -> int:
    """The remainder changes none. It shows the compiler that none counts from the end."""
    return point(m, at).number % MAX_SLOTS


@instruction(Atom.READ_BOOLEAN)
def read_boolean(m: State, at: int) -> None:
    push(m.boolean, m.inputs[_slot(m, at)] != 0.0)


@instruction(Atom.READ_FLOAT)
def read_float(m: State, at: int) -> None:
    push_float(m, m.inputs[_slot(m, at)])


@instruction(Atom.READ_VECTOR)
def read_vector(m: State, at: int) -> None:
    push_vector(m, load(m.inputs, _slot(m, at)))


@inline
def _give(m: State, at: int) -> int:
    """Mark the port's output as given, and return the slot of its value."""
    slot = _slot(m, at)
    m.outputs[slot] = 1.0
    return slot + 1


@instruction(Atom.WRITE_BOOLEAN, "boolean")
def write_boolean(m: State, at: int) -> None:
    m.outputs[_give(m, at)] = pop(m.boolean)


@instruction(Atom.WRITE_FLOAT, "float")
def write_float(m: State, at: int) -> None:
    m.outputs[_give(m, at)] = pop(m.float)


@instruction(Atom.WRITE_VECTOR, "vector")
def write_vector(m: State, at: int) -> None:
    store(m.outputs, pop(m.vector), _give(m, at))


@instruction(Atom.WRITE_DIRECTION, "vector")
def write_direction(m: State, at: int) -> None:
    store(m.outputs, unit(pop(m.vector)), _give(m, at))


@instruction(Atom.WRITE_VECTOR_OR_ZERO)
def write_vector_or_zero(m: State, at: int) -> None:
    store(m.outputs, pop(m.vector) if m.vector.depth else ZERO, _give(m, at))
