"""One match of quidditch: the order in which its rules apply."""

from typing import Any

import numpy as np

from games.quidditch.actions import perform
from games.quidditch.bludgers import referee_bludgers
from games.quidditch.bubble import keep_inside
from games.quidditch.credit import count_guards
from games.quidditch.kickoff import line_up, release_balls
from games.quidditch.nudges import SAMPLE_TICKS, nudges, take_sample
from games.quidditch.quaffle import referee_quaffle
from games.quidditch.settings import Settings
from games.quidditch.snitch import referee_snitch
from games.quidditch.state import STATE
from games.quidditch.tactical_senses import SENSES
from push_gp.jit import KernelMethod, kernel
from sandbox.clock import TICKS_PER_SECOND
from sandbox.seeds import derive_seed
from sandbox.signals import Rows

_write_senses = SENSES.writer()


@kernel
def _sense(state: Any, wanted: Any, senses: Rows) -> None:
    _write_senses(state[0], wanted, senses)


@kernel
def _act(state: Any, actions: Rows) -> None:
    perform(state[0], actions)


@kernel
def _referee(state: Any) -> bool:
    s = state[0]
    s.tick += 1
    keep_inside(s)
    referee_quaffle(s)
    caught = referee_snitch(s)
    if referee_bludgers(s):
        keep_inside(s)  # a Bludger is put beside the player it met, who may be at the edge
    if s.tick % SAMPLE_TICKS == 0:
        take_sample(s)
    if s.tick % TICKS_PER_SECOND == 0:
        count_guards(s)
    return caught


class Quidditch:
    gravity = 0.0  # brooms hover, and the Quaffle's weight is a force
    sense, act, referee = KernelMethod(_sense), KernelMethod(_act), KernelMethod(_referee)

    def __init__(self, settings: Settings, seed: int, limit: int, _level: None) -> None:
        self.state = np.frombuffer(bytearray(line_up(settings)), STATE)
        self.bodies, self.ledger = self.state["bodies"][0], self.state["ledger"]
        self._fitness = settings.fitness
        _start(self.state, derive_seed(seed, "quidditch"), limit)

    def nudges(self) -> list[float]:
        return nudges(self.state[0], self._fitness)


@kernel
def _start(state: Any, key: int, limit: int) -> None:
    s = state[0]
    s.key, s.limit = key, limit
    release_balls(s)
