"""The instructions that every type has."""

from push_gp.heap import same
from push_gp.instructions.registry import instruction
from push_gp.jit import inline
from push_gp.state import STACKS, Stack, State, item, pop, pop_two, push, set_item, top


@inline
def _pop_index(m: State, stack: Stack) -> int:
    """Pop a distance from the top of `stack`, clamp it, and return it as an index."""
    distance = pop(m.integer)
    return stack.depth - 1 - max(0, min(distance, stack.depth - 1))


@inline
def _lift(stack: Stack, index: int) -> None:
    lifted = item(stack, index)
    for place in range(index, stack.depth - 1):
        set_item(stack, place, item(stack, place + 1))
    set_item(stack, stack.depth - 1, lifted)


@inline
def _sink(stack: Stack, index: int) -> None:
    sunk = top(stack)
    for place in range(stack.depth - 1, index, -1):
        set_item(stack, place, item(stack, place - 1))
    set_item(stack, index, sunk)


def _define_for(kind: str) -> None:
    name, one = kind.upper(), f"{kind} "

    @instruction(f"{name}.DUP", one)
    def dup(m: State) -> None:
        push(m[kind], top(m[kind]))

    @instruction(f"{name}.POP", one)
    def discard(m: State) -> None:
        m[kind].depth -= 1

    @instruction(f"{name}.SWAP", one * 2)
    def swap(m: State) -> None:
        _lift(m[kind], m[kind].depth - 2)

    @instruction(f"{name}.ROT", one * 3)
    def rot(m: State) -> None:
        _lift(m[kind], m[kind].depth - 3)

    @instruction(f"{name}.FLUSH")
    def flush(m: State) -> None:
        m[kind].depth = 0

    @instruction(f"{name}.STACKDEPTH")
    def stack_depth(m: State) -> None:
        push(m.integer, m[kind].depth)

    @instruction(f"{name}.YANK", one + "integer")
    def yank(m: State) -> None:
        _lift(m[kind], _pop_index(m, m[kind]))

    @instruction(f"{name}.YANKDUP", one + "integer")
    def yank_dup(m: State) -> None:
        push(m[kind], item(m[kind], _pop_index(m, m[kind])))

    @instruction(f"{name}.SHOVE", one + "integer")
    def shove(m: State) -> None:
        _sink(m[kind], _pop_index(m, m[kind]))

    def equal_values(m: State) -> None:
        a, b = pop_two(m[kind])
        push(m.boolean, a == b)

    def equal_code(m: State) -> None:
        a, b = pop_two(m[kind])
        push(m.boolean, same(m, a, b))

    instruction(f"{name}.=", one * 2)(equal_code if kind in ("code", "exec") else equal_values)


for _kind in STACKS:
    _define_for(_kind)
