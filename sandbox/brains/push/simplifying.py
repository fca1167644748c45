"""Stripping a program of the code that makes no difference to its actions.

The search tries its many candidates on a few situations, the witnesses. Only its result is tried
on all the evidence, and a situation in which that fails is a witness in the next search.
"""

import dataclasses
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import push_gp
from push_gp import Machine, Program
from sandbox.brains.base import Evidence, Situation
from sandbox.brains.push.brain import PushBrain
from sandbox.brains.push.vocabulary import vocabulary
from sandbox.game import Game
from sandbox.signals import Rows

_FIRST_WITNESSES = 16
_SEARCHES = 16
_ROWS_AT_ONCE = 256
_RANDOM_PASSES = 16  # over the evidence, each with other draws, for a program that makes any

# Work is counted in steps, not seconds, so that the result is the same on any machine.
_SEARCH_STEPS = 600_000_000
_CHECK_STEPS = 600_000_000
_STEPS_TO_LOAD_A_POINT = 200


def simplified(game: Game, brain: PushBrain, evidence: Evidence) -> Program:
    """A program that acts alike on all the evidence; the same one if work runs out first."""
    searching, checking = _Bench(game, brain, _SEARCH_STEPS), _Bench(game, brain, _CHECK_STEPS)
    senses = evidence.senses()
    if gate := brain.gate(game):
        senses = senses[senses[:, game.senses.by_name[gate].slot] != 0]
        if not len(senses):
            return brain.program
    witnesses = [Situation(row, 0, agent, 0) for agent, row in enumerate(senses[:_FIRST_WITNESSES])]
    witnesses += evidence.counterexamples
    for _ in range(_SEARCHES):
        candidate = searching.smallest(witnesses)
        if candidate == brain.program:
            break
        failure = checking.first_difference(candidate, senses)
        if checking.spent:
            break
        if failure is None:
            return candidate
        witnesses.append(failure)
    return brain.program


class _Bench:
    """Runs programs in place of a brain's own, as a match would, within a budget of steps."""

    def __init__(self, game: Game, brain: PushBrain, steps: int) -> None:
        self._game, self._brain, self._steps = game, brain, steps
        text = " ".join([brain.program.text, *(body.text for _, body in brain.functions)])
        self._is_random = ".RAND" in text or "CODE.INSTRUCTIONS" in text

    @property
    def spent(self) -> bool:
        return self._steps <= 0

    def smallest(self, witnesses: Sequence[Situation]) -> Program:
        expected = self._actions(self._brain.program, witnesses)
        latest = slice(0, 1)  # the witness that refuted a candidate last, and may well do so again

        def acts_alike(program: Program) -> bool:
            nonlocal latest
            self._steps -= program.points * _STEPS_TO_LOAD_A_POINT
            if self.spent or (self._actions(program, witnesses[latest]) != expected[latest]).any():
                return False
            refuting = (self._actions(program, witnesses) != expected).any(axis=1)
            if refuting.any():
                latest = slice(refuting.argmax(), refuting.argmax() + 1)
            return not refuting.any()

        return push_gp.simplify(self._brain.program, acts_alike)

    def first_difference(self, program: Program, senses: Rows) -> Situation | None:
        """A situation in which it acts otherwise, unless there is none or the budget is spent."""
        places = [Situation(row, 0, agent, 0) for agent, row in enumerate(senses[:_ROWS_AT_ONCE])]
        old, new = self._load(self._brain.program, places), self._load(program, places)
        starts = range(0, len(senses), len(places))
        for tick, start in enumerate([*starts] * (_RANDOM_PASSES if self._is_random else 1)):
            if self.spent:
                break
            rows = senses[start : start + len(places)]
            old.inputs[: len(rows)] = new.inputs[: len(rows)] = rows
            # Bit for bit, since even the sign of a zero can turn a walker the other way.
            differs = self._run(old, tick).view(np.int64) != self._run(new, tick).view(np.int64)
            if differs.any():
                agent = int(differs.any(axis=1).argmax())
                return Situation(old.inputs[agent].copy(), 0, agent, tick)
        return None

    def _actions(self, program: Program, situations: Sequence[Situation]) -> NDArray[np.int64]:
        """Their bits. A machine runs at one tick at a time, on which only random draws depend."""
        machine = self._load(program, situations)
        if not self._is_random:
            return self._run(machine, 0).view(np.int64)
        ticks, actions = np.array([s.tick for s in situations]), np.zeros_like(machine.outputs)
        for tick in np.unique(ticks):
            actions[ticks == tick] = self._run(machine, tick)[ticks == tick]
        return actions.view(np.int64)

    def _load(self, program: Program, situations: Sequence[Situation]) -> Machine:
        game, brain = self._game, dataclasses.replace(self._brain, program=program)
        jobs = [brain.job(game, s.seed, s.agent, row) for row, s in enumerate(situations)]
        senses = np.array([situation.senses for situation in situations])
        return Machine(jobs, vocabulary(game), senses, np.zeros((len(jobs), game.actions.width)))

    def _run(self, machine: Machine, tick: int) -> Rows:
        machine.run(tick)
        self._steps -= int(machine.steps.sum())
        return machine.outputs
