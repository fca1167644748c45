"""Branches, loops and combinators, on EXEC and on CODE.

A loop puts itself back on EXEC for its next turn. While only its own instruction has used EXEC,
nothing else can refer to it, so it is used again and not copied. The interpreter sees to it that
`loop_body` names such a loop's body, or else is NO_LOOP.
"""

from push_gp.heap import (
    append_atom,
    append_copy,
    append_elements,
    close_list,
    end,
    is_list,
    open_list,
    point,
    size,
)
from push_gp.instructions.registry import USES_EXEC, instruction, opcode
from push_gp.jit import helper, inline, usually
from push_gp.limits import MAX_PROGRAM_POINTS
from push_gp.state import Atom, State, halt, item, pop, pop_two, push, second, top

_CODE_POP = opcode("CODE.POP")
_CODE_QUOTE = opcode("CODE.QUOTE")
_CODE_RANGE = opcode("CODE.DO*RANGE")
_EXEC_RANGE = opcode("EXEC.DO*RANGE")
_EXEC_Y = opcode("EXEC.Y")
_INTEGER_POP = opcode("INTEGER.POP")

_FIRST_INSTRUCTION = len(Atom)
_Y_HEAD, _RANGE_HEAD = 2, 4  # the points of a loop that come before its body


@instruction("EXEC.IF", "exec exec boolean")
def exec_if(m: State) -> None:
    otherwise, then = pop_two(m.exec)
    push(m.exec, then if pop(m.boolean) else otherwise)


@instruction("EXEC.K", "exec exec")
def k(m: State) -> None:
    _, kept = pop_two(m.exec)
    push(m.exec, kept)


@instruction("EXEC.S", "exec exec exec", builds=True)
def s(m: State) -> None:
    if 1 + size(m, second(m.exec)) + size(m, item(m.exec, m.exec.depth - 3)) <= m.max_points:
        b, a = pop_two(m.exec)
        c = pop(m.exec)
        pair = open_list(m)
        append_copy(m, b)
        append_copy(m, c)
        push(m.exec, close_list(m, pair))
        push(m.exec, c)
        push(m.exec, a)


@instruction("EXEC.Y", "exec", builds=True)
def y(m: State) -> None:
    if 2 + size(m, top(m.exec)) <= m.max_points:
        body = pop(m.exec)
        push(m.exec, body - _Y_HEAD if usually(body == m.loop_body) else _build_y(m, body))
        push(m.exec, body)


@helper
def _build_y(m: State, body: int) -> int:
    """`( EXEC.Y body )`."""
    if m.outputs_only and _is_mute(m, body):
        halt(m)  # it would turn in vain until its steps ran out
    loop = open_list(m)
    _append_turn(m, _EXEC_Y, body)
    return close_list(m, loop)


@inline
def _is_mute(m: State, body: int) -> bool:
    """Whether it can neither write an output nor reach any code but its own."""
    for at in range(body, end(m, body)):
        op = point(m, at).op
        if USES_EXEC[op] or op == Atom.NAME or Atom.WRITE_BOOLEAN <= op < _FIRST_INSTRUCTION:
            return False
    return True


@inline
def _append_turn(m: State, op: int, body: int) -> None:
    append_atom(m, op, 0)
    m.loop_op, m.loop_body = op, m.used
    append_copy(m, body)


@instruction("CODE.NOOP")
def noop(m: State) -> None:
    pass


@instruction("CODE.QUOTE", "exec")
def quote(m: State) -> None:
    if size(m, top(m.exec)) <= m.max_points:
        push(m.code, pop(m.exec))


@instruction("CODE.DO", "code", builds=True, schedules=True)
def do(m: State) -> None:
    push(m.exec, append_atom(m, _CODE_POP, 0))
    push(m.exec, top(m.code))


@instruction("CODE.DO*", "code", schedules=True)
def do_popped(m: State) -> None:
    push(m.exec, pop(m.code))


@instruction("CODE.IF", "code code boolean", schedules=True)
def code_if(m: State) -> None:
    then, otherwise = pop_two(m.code)
    push(m.exec, then if pop(m.boolean) else otherwise)


@inline
def _schedule_range(m: State, index: int, last: int, body: int, quoted: bool) -> None:
    """Put on EXEC the loop that runs `body` for each index up to the last."""
    loop = body - _RANGE_HEAD if usually(body == m.loop_body) else _build_range(m, body, quoted)
    point(m, loop + 1).number, point(m, loop + 2).number = index, last
    push(m.exec, loop)


@helper
def _build_range(m: State, body: int, quoted: bool) -> int:
    """`( 0 0 EXEC.DO*RANGE body )`, or `( 0 0 CODE.QUOTE body CODE.DO*RANGE )`."""
    loop = open_list(m)
    append_atom(m, Atom.INTEGER.value, 0)
    append_atom(m, Atom.INTEGER.value, 0)
    if quoted:
        append_atom(m, _CODE_QUOTE, 0)
        append_copy(m, body)
        append_atom(m, _CODE_RANGE, 0)
    else:
        _append_turn(m, _EXEC_RANGE, body)
    return close_list(m, loop)


def _define_loops(kind: str) -> None:
    quoted = kind == "code"

    @inline
    def fits(m: State, extra: int) -> bool:
        """A body on CODE must stay quotable, and one on EXEC within what the heap keeps free."""
        return size(m, top(m[kind])) + extra <= (m.max_points if quoted else MAX_PROGRAM_POINTS)

    @instruction(f"{kind.upper()}.DO*RANGE", f"{kind} integer integer", builds=True, schedules=True)
    def do_range(m: State) -> None:
        if fits(m, 0):
            index, last = pop_two(m.integer)
            body = pop(m[kind])
            if index != last:
                _schedule_range(m, index + (1 if index < last else -1), last, body, quoted)
            push(m.integer, index)
            push(m.exec, body)

    @instruction(f"{kind.upper()}.DO*COUNT", f"{kind} integer", builds=True, schedules=True)
    def do_count(m: State) -> None:
        if top(m.integer) > 0 and fits(m, 0):
            _schedule_range(m, 0, pop(m.integer) - 1, pop(m[kind]), quoted)

    @instruction(f"{kind.upper()}.DO*TIMES", f"{kind} integer", builds=True, schedules=True)
    def do_times(m: State) -> None:
        if top(m.integer) > 0 and fits(m, 2 - is_list(m, top(m[kind]))):
            body = open_list(m)
            append_atom(m, _INTEGER_POP, 0)
            append_elements(m, pop(m[kind]))
            _schedule_range(m, 0, pop(m.integer) - 1, close_list(m, body), quoted)


_define_loops("exec")
_define_loops("code")
