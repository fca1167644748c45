"""The interpreter: one loop over EXEC, and the kernels through which Python reaches it.

Running a list visits its points in the order in which they are stored. So the loop just walks
along an item, and its remaining elements are put on EXEC only for an instruction that uses EXEC.
"""

from typing import Any

import numpy as np

from push_gp.chance import random_code
from push_gp.heap import end, make_room, point, stack_pending
from push_gp.instructions import OPERATIONS
from push_gp.instructions.registry import USES_EXEC
from push_gp.jit import inline, kernel, switch
from push_gp.splitmix import derive
from push_gp.state import EXEC_CAPACITY, NO_LOOP, Stack, State, pop, push

ALWAYS = -1  # in place of a job's gate

JOB = np.dtype(
    [
        ("row", "i8"),  # of the inputs and the outputs
        ("key", "u8"),  # with the epoch, fixes the job's random draws
        ("gate", "i8"),
        ("follows", "i8"),
        ("outputs_only", "i8"),
        ("prelude", "i8"),
        ("program", "i8"),
        ("prelude_steps", "i8"),
        ("max_steps", "i8"),
        ("max_stack", "i8"),
        ("max_exec", "i8"),
        ("max_points", "i8"),
        ("paused", "i8"),  # the host may set it between runs
        ("steps", "i8"),  # taken by the program in its latest run
    ]
)

_OPERATIONS = [OPERATIONS[op] for op in range(len(OPERATIONS))]
_NEEDS = np.array([operation.needs for operation in _OPERATIONS])
_BUILDS = np.array([operation.builds for operation in _OPERATIONS])


@inline
def _holds(stack: Stack, count: int) -> bool:
    return bool((count == 0) | (stack.depth >= count))  # so that a need of none compiles away


@inline
def _can_run(op: int, m: State) -> bool:
    needs = _NEEDS[op]
    has_arguments = (
        _holds(m.boolean, needs[0])
        & _holds(m.integer, needs[1])
        & _holds(m.float, needs[2])
        & _holds(m.vector, needs[3])
        & _holds(m.name, needs[4])
        & _holds(m.code, needs[5])
    )
    if has_arguments and USES_EXEC[op]:
        if op != m.loop_op:
            m.loop_body = NO_LOOP
        if m.next < m.stop:
            stack_pending(m)
    return has_arguments and _holds(m.exec, needs[6]) and (not _BUILDS[op] or make_room(m))


_perform = switch([operation.run for operation in _OPERATIONS], guard=_can_run)


@inline
def _clear(stack: Stack, limit: int) -> None:
    stack.depth, stack.limit = 0, limit


@inline
def _start(m: State, job: Any, epoch: int) -> None:
    _clear(m.boolean, job.max_stack)
    _clear(m.integer, job.max_stack)
    _clear(m.float, job.max_stack)
    _clear(m.vector, job.max_stack)
    _clear(m.name, job.max_stack)
    _clear(m.code, job.max_stack)
    _clear(m.bound_names, job.max_stack)
    _clear(m.bound_values, job.max_stack)
    _clear(m.exec, EXEC_CAPACITY)
    m.max_exec, m.max_points, m.used = job.max_exec, job.max_points, m.resident
    m.key, m.draws = derive(job.key, epoch), 0
    m.fresh_names, m.quoting, m.loop_body = 0, False, NO_LOOP
    m.outputs_only = job.outputs_only
    push(m.exec, job.program)
    m.next, m.stop = job.prelude, end(m, job.prelude)


@kernel
def run_jobs(state: Any, jobs: Any, inputs: Any, outputs: Any, epoch: int) -> None:
    """Run each job from empty stacks. The last one's stacks stay in the state."""
    m = state[0]
    for index in range(len(jobs)):
        job = jobs[index]
        row = job.row
        if job.paused or (job.gate != ALWAYS and inputs[row, job.gate] == 0.0):
            job.steps = 0
            continue
        _start(m, job, epoch)
        for slot in range(inputs.shape[1]):
            m.inputs[slot] = inputs[row, slot]
        for slot in range(outputs.shape[1]):
            m.outputs[slot] = outputs[row, slot] if job.follows else 0.0
        steps, max_steps = -job.prelude_steps, job.max_steps
        while steps < max_steps:
            at = m.next
            if at == m.stop:
                if not 0 < m.exec.depth <= m.max_exec:
                    break
                at = pop(m.exec)
                m.stop = end(m, at)
            m.next = at + 1
            _perform(point(m, at).op, (m, at))
            steps += 1
        job.steps = steps
        for slot in range(outputs.shape[1]):
            outputs[row, slot] = m.outputs[slot]


@kernel
def draw_code(state: Any, points: int, key: int) -> int:
    """Build random code of that many points, and return its place in the heap."""
    m = state[0]
    m.used, m.key, m.draws = m.resident, key, 0
    return random_code(m, points)
