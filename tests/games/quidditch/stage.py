"""A match in which nobody moves unless told to, and bodies can be put anywhere."""

import numpy as np
from hypothesis import strategies as st

import sandbox
from games.quidditch.cast import AGENTS, QUAFFLE
from sandbox import PythonBrain
from tests.helpers import team_of

IDLE = team_of("players"), team_of("players"), team_of("balls")


def agent(member, seat=0):
    return AGENTS.index((seat, member))


CHASER, MATE, BEATER, SEEKER = map(agent, ["chaser1", "chaser2", "beater1", "seeker"])
RIVAL, BLUDGER = agent("chaser1", 1), agent("bludger1", 2)
CLEAR_SKY = np.array([30.0, 0.0, 20.0])

directions = (
    st.tuples(*[st.floats(-1, 1)] * 3)
    .map(np.array)
    .filter(lambda v: np.linalg.norm(v) > 0.1)
    .map(lambda v: v / np.linalg.norm(v))
)


class Stage:
    def __init__(self, seed=0, **settings):
        quiet = {"radar": {"noise": 0}} | settings
        self.match = sandbox.new_match("quidditch", *IDLE, seed=seed, settings=quiet)
        self.bodies = self.match.rules.bodies
        self.position, self.velocity = self.bodies["position"], self.bodies["velocity"]

    def put(self, body, at, moving=(0, 0, 0)):
        self.position[body], self.velocity[body], self.bodies["placed"][body] = at, moving, True

    def hand_quaffle_to(self, chaser, at=CLEAR_SKY):
        self.put(chaser, at)
        self.put(QUAFFLE, at)
        assert self.play(1) == ["grip"]

    def order(self, agent, **actions):
        self.match.set_brain(agent, PythonBrain(lambda _: actions, senses=()))

    def play(self, ticks):
        """The names of the events in the next ticks."""
        return [event.name for _ in range(ticks) for event in self.match.step().events]

    def senses(self, agent):
        """What an agent senses now. This plays a tick."""
        return self.senses_of_all()[agent]

    def senses_of_all(self):
        sensed = [{} for _ in AGENTS]
        for agent, found in enumerate(sensed):
            self.match.set_brain(agent, PythonBrain(lambda s, found=found: found.update(s) or {}))
        self.match.step()
        return [dict(found) for found in sensed]

    @property
    def score(self):
        return self.match.result().score
