"""A machine loaded with programs, which it runs together in one compiled call."""

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from push_gp.interpreter import ALWAYS, JOB, run_jobs
from push_gp.jit import blank_record, bound
from push_gp.limits import MAX_PROGRAM_POINTS, Limits
from push_gp.program import Program
from push_gp.state import MAX_ALPHABET, MAX_PRELUDE_POINTS, MAX_SLOTS, RESIDENT_POINTS, STATE
from push_gp.vocabulary import STANDARD, Names, Points, Vocabulary


class Prelude(NamedTuple):
    """Code that fills the stacks before a program runs, and the steps it takes, which are free."""

    code: Program = Program("( )")
    steps: int = 1


class Job(NamedTuple):
    """A program, with the row of the inputs that it reads and of the outputs that it writes."""

    program: Program
    row: int = 0
    limits: Limits = Limits()
    seed: int = 0
    prelude: Prelude = Prelude()
    gate: int = ALWAYS  # or else the slot of an input, and it is skipped while that is zero
    follows: bool = False  # whether it starts from the row's outputs, and not from zeros
    outputs_only: bool = False  # whether it may stop early, once it can write nothing more


@dataclass(frozen=True)
class _Image:
    """A prelude and a program, encoded one after the other."""

    points: bytes
    prelude_size: int
    size: int
    names: Names


class Machine:
    """Runs jobs over arrays of inputs and outputs, which it keeps and changes in place."""

    def __init__(
        self,
        jobs: Sequence[Job],
        vocabulary: Vocabulary = STANDARD,
        inputs: NDArray[np.float64] | None = None,
        outputs: NDArray[np.float64] | None = None,
    ) -> None:
        rows = [job.row for job in jobs]
        self.inputs = _checked(inputs, rows, vocabulary.input_slots)
        self.outputs = _checked(outputs, rows, vocabulary.output_slots)
        self.state = new_state(vocabulary.full_alphabet)
        images: dict[tuple[Program, Program], int] = {}
        heap, used, table = bytearray(), 0, []
        for program, row, limits, seed, prelude, gate, *switches in jobs:
            if not ALWAYS <= gate < self.inputs.shape[1]:
                raise ValueError(f"a job's gate must be a slot of the inputs, not {gate}")
            image = _image(vocabulary, prelude.code, program)
            at = images.setdefault((prelude.code, program), used)
            if at == used:
                heap += image.points
                used += image.size
                if used > RESIDENT_POINTS:
                    raise ValueError(f"a machine holds at most {RESIDENT_POINTS:,} points")
            places = (at, at + image.prelude_size, prelude.steps)
            bounds = (limits.steps, limits.stack, limits.stack + image.size, limits.points)
            table.append((row, seed % 2**64, gate, *switches, *places, *bounds, False, 0))
            self.names = image.names  # of the last job, whose stacks stay in the state
        self.state["heap"][0, :used].view(np.uint8)[:] = np.frombuffer(heap, np.uint8)
        self.state["resident"] = used
        self._jobs = np.array(table, dtype=JOB)
        self._run = bound(run_jobs, self.state, self._jobs, self.inputs, self.outputs, then=[0])

    def run(self, epoch: int) -> None:
        """Run every job once. Each epoch gives the programs other random draws."""
        self._run(operator.index(epoch))

    @property
    def paused(self) -> NDArray[np.int64]:
        """A switch for each job, which is skipped while its switch is set to 1."""
        return self._jobs["paused"]

    @property
    def steps(self) -> NDArray[np.int64]:
        """The steps that each job took in the latest run."""
        return self._jobs["steps"]


def new_state(alphabet: Points) -> NDArray[np.void]:
    """An empty machine that draws random code from that alphabet."""
    if not 1 <= len(alphabet) <= MAX_ALPHABET:
        raise ValueError(f"an alphabet has from 1 to {MAX_ALPHABET} entries, not {len(alphabet)}")
    state = blank_record(STATE)
    state["alphabet"]["depth"] = len(alphabet)
    state["alphabet"]["items"][0, : len(alphabet)] = alphabet
    return state


@functools.lru_cache(maxsize=4096)
def _image(vocabulary: Vocabulary, prelude: Program, program: Program) -> _Image:
    names = Names()
    before, code = vocabulary.encode(prelude, names), vocabulary.encode(program, names)
    if len(code) > MAX_PROGRAM_POINTS or len(before) > MAX_PRELUDE_POINTS:
        raise ValueError(f"a program may have at most {MAX_PROGRAM_POINTS:,} points")
    return _Image(before.tobytes() + code.tobytes(), len(before), len(before) + len(code), names)


def _checked(
    array: NDArray[np.float64] | None, rows: Sequence[int], slots: int
) -> NDArray[np.float64]:
    """Compiled code does not check its indices, so everything is checked here."""
    if array is None:
        array = np.zeros((max(rows, default=0) + 1, slots))
    if array.dtype != np.float64 or array.ndim != 2 or not array.flags.c_contiguous:
        raise ValueError("inputs and outputs must be contiguous 2-D arrays of float64")
    if not slots <= array.shape[1] <= MAX_SLOTS:
        raise ValueError(f"these ports need from {slots} to {MAX_SLOTS} columns")
    if rows and not 0 <= min(rows) <= max(rows) < len(array):
        raise ValueError(f"a job's row must be from 0 to {len(array) - 1}")
    return array
