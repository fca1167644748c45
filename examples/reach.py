"""Reach: skate to a marked area, and stay in it. The ice is slippery, so one must brake in time.

    evopitch evolve examples/reach.py --generations 15 --out runs/reach
    evopitch watch runs/reach

Getting to an area was the first task in Mossi Milla and Sundaram's "Tag AI-Sandbox".
"""

import numpy as np
from numpy.linalg import norm

from sandbox import plain
from sandbox.plain import Kind, Seat, Side

SKATER = plain.sphere(radius=0.4, mass=60, drag=0.05)
THRUST = 300  # newtons
LEVEL = (1, 1, 0)  # keeps the part of a vector that lies along the ice

SENSES, ACTIONS, EVENTS = plain.PlainSenses(), plain.Actions(), plain.EventTypes()
ACTIONS.declare("move", Kind.VECTOR, "Push along the ice, with the vector's length as effort.")
ARRIVAL = EVENTS.declare("arrives", "arrivals", "The skater came into the area.")


class Settings(plain.Section):
    radius: float = plain.Field(1.5, gt=0, le=5)
    """Of the area, in metres. It lies at the origin."""


class Reach(plain.PlainRules):
    def set_up(self):
        bearing, distance = self.rng.uniform(0, 2 * np.pi), self.rng.uniform(6, 12)
        start = distance * np.cos(bearing), distance * np.sin(bearing), 0.4
        self.add_body(SKATER, at=start, moving=self.rng.normal(0, 2, size=3) * LEVEL)
        self.mark(centre=(0, 0), radius=self.settings.radius)
        self.nearest, self.was_inside = distance, False

    @SENSES.declare("area", Kind.VECTOR, scale=5)
    def area(self, me):
        """The offset to the middle of the area."""
        return -self.position[me] * LEVEL

    @SENSES.declare("my-velocity", Kind.VECTOR, scale=5)
    def my_velocity(self, me):
        """My velocity."""
        return self.velocity[me]

    @SENSES.declare("inside", Kind.BOOLEAN)
    def inside(self, me):
        """Whether I am in the area."""
        return norm(self.area(me)) < self.settings.radius

    def act(self, actions):
        effort = self.given(actions, "move")[0] * LEVEL
        self.force[0] = THRUST * effort / max(norm(effort), 1)

    def referee(self):
        """A point for each tick inside, and a reward that would add up to 1 over a whole game."""
        inside = self.inside(0)
        if inside:
            self.score[0] += 1
            self.rewards[0] += 1 / self.limit
            if not self.was_inside:
                self.record(ARRIVAL, agent=0)
        self.nearest, self.was_inside = min(self.nearest, norm(self.area(0))), inside
        return False  # it never ends early

    def nudges(self):
        """Of those that never arrive, the nearest miss is the fittest."""
        return [0.05 / (1 + self.nearest)]


GAME = plain.plain_game(
    Reach,
    name="reach",
    seats=(Seat(Side("skaters", members={"skater": "skater"})),),
    senses=SENSES,
    actions=ACTIONS,
    events=EVENTS,
    settings=Settings,
    seconds=8,
)
