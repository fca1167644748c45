"""One brain of the arena, given its senses by the test."""

import numpy as np

import sandbox
from sandbox.brains import KINDS
from sandbox.brains.base import Wiring

ARENA = sandbox.find_game("arena")


class Bench:
    def __init__(self, kind, text, seed=0):
        self.brain = KINDS[kind].read(ARENA, text)
        rows = (np.zeros((1, table.width)) for table in (ARENA.senses, ARENA.actions))
        self._wiring, self._tick = Wiring(ARENA, seed, *rows), 0
        self._think = self.brain.batch({0: self.brain}, self._wiring)
        self.mind = self._wiring.minds[0][0]

    def tick(self, **senses):
        """The names of the actions that it gives."""
        self._wiring.senses[:] = 0
        for name, value in senses.items():
            self._wiring.senses[0, ARENA.senses.by_name[name.replace("_", "-")].slot] = value
        self._think(self._tick)
        self._tick += 1
        return {action.name for action in ARENA.actions if self._wiring.actions[0, action.slot]}


def team_file(kind, text):
    heading = f'# bot = this\nformat = 1\ngame = "arena"\nside = "bots"\nbrain = "{kind}"\n'
    return f'{heading}[{KINDS[kind].table}]\nbot = """\n{text}"""\n'  # the text begins on line 8
