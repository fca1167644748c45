"""One match of tag: where everyone starts, and the order in which its rules apply."""

import math
from random import Random
from typing import Any

import numpy as np

from games.tag.catching import referee_runners
from games.tag.nudges import SAMPLE_TICKS, nudges, take_sample
from games.tag.senses import SENSES
from games.tag.settings import Settings
from games.tag.state import RUNNERS, STATE
from push_gp.jit import KernelMethod, blank_record, kernel
from sandbox.game import LevelName
from sandbox.seeds import derive_seed
from sandbox.settings import record_values
from sandbox.signals import Rows
from sandbox.walking.actions import act
from sandbox.walking.levels import spawn_places, venue
from sandbox.walking.presence import enter, settle
from sandbox.walking.state import GRAVITY, places

_write_senses = SENSES.writer()


@kernel
def _sense(state: Any, wanted: Any, senses: Rows) -> None:
    _write_senses(state[0], wanted, senses)


@kernel
def _act(state: Any, actions: Rows) -> None:
    act(state[0], actions)


@kernel
def _referee(state: Any) -> bool:
    s = state[0]
    settle(s)
    if s.tick % SAMPLE_TICKS == 0:
        take_sample(s)
    return referee_runners(s)


class Tag:
    gravity = GRAVITY
    sense, act, referee = KernelMethod(_sense), KernelMethod(_act), KernelMethod(_referee)

    def __init__(self, settings: Settings, seed: int, limit: int, level: LevelName) -> None:
        blocks, bounds, _ = venue(settings.world, level)
        rng, teams = Random(derive_seed(seed, "spawns")), settings.teams
        by_side = spawn_places(settings.world, level, teams.by_tag)
        starts = [
            (*at, rng.random() * math.tau)
            for spawns, count in zip(by_side, teams.by_tag.values(), strict=True)
            for at in rng.sample(spawns, count)
        ]
        self.state = blank_record(STATE)
        self.state["walking"] = record_values(settings.walker)
        self.bodies, self.ledger = self.state["bodies"][0], self.state["ledger"]
        self.out = self.state["walkers"][0]["out"][: len(starts)]
        self._nudge_weight = settings.fitness.nudges
        _start(self.state, blocks, bounds, np.array(starts), teams.seekers, limit)

    def agent_places(self) -> Rows:
        return places(self.state[0])

    def nudges(self) -> list[float]:
        return nudges(self.state[0], self._nudge_weight)


@kernel
def _start(state: Any, blocks: Any, bounds: Any, starts: Any, seekers: int, limit: int) -> None:
    s = state[0]
    enter(s, blocks, bounds, starts)
    s.limit, s.seeker_count, s.ledger.score[RUNNERS] = limit, seekers, len(starts) - seekers
    for me in range(len(starts)):
        s.nearest_miss[me] = math.inf
    take_sample(s)
