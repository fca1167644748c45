"""What lists and literals do when they are taken from EXEC."""

from push_gp.heap import point
from push_gp.instructions.registry import instruction
from push_gp.state import Atom, State, push
from push_gp.vectors import Vec


@instruction(Atom.LIST)
def enter(m: State) -> None:
    """Its elements are the points that come next anyway."""


@instruction(Atom.BOOLEAN)
def boolean(m: State, at: int) -> None:
    push(m.boolean, point(m, at).number != 0)


@instruction(Atom.INTEGER)
def integer(m: State, at: int) -> None:
    push(m.integer, point(m, at).number)


@instruction(Atom.FLOAT)
def real(m: State, at: int) -> None:
    push(m.float, point(m, at).x)


@instruction(Atom.VECTOR)
def vector(m: State, at: int) -> None:
    p = point(m, at)
    push(m.vector, Vec(p.x, p.y, p.z))
