"""VECTOR: three floats. Arguments are consumed, as they are for every other type."""

from push_gp.chance import random_vector
from push_gp.instructions.numbers import binary, unary
from push_gp.instructions.registry import instruction
from push_gp.state import State, pop, pop_two, push, push_vector, top
from push_gp.vectors import Vec, cross, dot, length, unit

binary("VECTOR.DOT", "vector", "float", lambda a, b: dot(a, b))
binary("VECTOR.DISTANCE", "vector", "float", lambda a, b: length(a - b))
binary("VECTOR.MIDPOINT", "vector", "vector", lambda a, b: (a + b) * 0.5)
unary("VECTOR.LENGTH", "vector", "float", lambda v: length(v))
unary("VECTOR.NORMALIZE", "vector", "vector", lambda v: unit(v))
unary("VECTOR.NEGATE", "vector", "vector", lambda v: v * -1.0)
unary("VECTOR.X", "vector", "float", lambda v: v.x)
unary("VECTOR.Y", "vector", "float", lambda v: v.y)
unary("VECTOR.Z", "vector", "float", lambda v: v.z)


@instruction("VECTOR.+", "vector vector")
def add(m: State) -> None:
    a, b = pop_two(m.vector)
    push_vector(m, a + b)


@instruction("VECTOR.-", "vector vector")
def subtract(m: State) -> None:
    a, b = pop_two(m.vector)
    push_vector(m, a - b)


@instruction("VECTOR.CROSS", "vector vector")
def cross_product(m: State) -> None:
    a, b = pop_two(m.vector)
    push_vector(m, cross(a, b))


@instruction("VECTOR.SCALE", "vector float")
def scale(m: State) -> None:
    push_vector(m, pop(m.vector) * pop(m.float))


@instruction("VECTOR./", "vector float")
def divide(m: State) -> None:
    if top(m.float) != 0.0:
        push_vector(m, pop(m.vector) / pop(m.float))


@instruction("VECTOR.FROMFLOAT", "float")
def from_float(m: State) -> None:
    x = pop(m.float)
    push_vector(m, Vec(x, x, x))


@instruction("VECTOR.FROMFLOATS", "float float float")
def from_floats(m: State) -> None:
    y, z = pop_two(m.float)
    push_vector(m, Vec(pop(m.float), y, z))


@instruction("VECTOR.SPLIT", "vector")
def split(m: State) -> None:
    for component in pop(m.vector):
        push(m.float, component)


@instruction("VECTOR.RAND")
def rand(m: State) -> None:
    push(m.vector, random_vector(m))


def _define_setter(axis: int) -> None:
    @instruction(f"VECTOR.SET{'XYZ'[axis]}", "vector float")
    def set_component(m: State) -> None:
        v, new = pop(m.vector), pop(m.float)
        push_vector(
            m, Vec(new if axis == 0 else v.x, new if axis == 1 else v.y, new if axis == 2 else v.z)
        )


for _axis in range(3):
    _define_setter(_axis)
