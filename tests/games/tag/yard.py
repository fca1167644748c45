"""A match of tag in a walled yard, furnished by the test, where nobody moves unless told to."""

import tempfile
from pathlib import Path

import numpy as np

import sandbox
import worlds
from sandbox import PythonBrain
from sandbox.walking.state import Stance
from worlds.level import Box, Level, Prop, Room, Spawn

ME = 0
AHEAD = (1, 0, 0)


def block(low, high, kind="ledge"):
    low, high = np.array(low, float), np.array(high, float)
    return Box(kind, tuple((low + high) / 2), tuple((high - low) / 2))


def crate(x, y, z=0.0, half=0.4):
    return Prop("crate", (x, y, z + half), (half, half, half), 40.0)


def walls(half):
    a, b = half, half + 0.4
    corners = [((-b, -b), (-a, b)), ((a, -b), (b, b)), ((-a, -b), (a, -a)), ((-a, a), (a, b))]
    return [block((*low, 0), (*high, 6), "wall") for low, high in corners]


class Yard:
    """Seekers come first, and all face along +x."""

    def __init__(
        self, *things, seekers=((0, 0, 0),), runners=((-30, -30, 0),), half=40, seconds=60, **walker
    ):
        spawns = [Spawn(at, ("seeker",)) for at in seekers]
        spawns += [Spawn(at, ("runner",)) for at in runners]
        boxes = (*walls(half), *(thing for thing in things if isinstance(thing, Box)))
        props = tuple(thing for thing in things if isinstance(thing, Prop))
        room = Room("yard", (-half, -half, 0), (half, half, 6))
        teams = {"seekers": len(seekers), "runners": len(runners)}
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "yard.json")
            worlds.save(Level(0, (room,), (), boxes, props, tuple(spawns)), path)
            settings = {"world.levels": path, "teams": teams, "walker": walker}
            self.match = sandbox.new_match(
                "tag", "idle", "idle", seconds=seconds, settings=settings
            )
        self.state = self.match.rules.state[0]
        self.walkers = self.state["walkers"]
        self.walkers["heading"] = (1, 0)

    def order(self, agent=ME, **actions):
        self.match.set_brain(agent, PythonBrain(lambda _: actions, senses=()))

    def play(self, ticks, **actions):
        """The names of the events in the next ticks, in which the first seeker does that."""
        self.order(**actions)
        steps = (self.match.step() for _ in range(ticks) if not self.match.over)
        return [event.name for step in steps for event in step.events]

    def senses(self, agent=ME, **actions):
        sensed = {}
        self.match.set_brain(agent, PythonBrain(lambda senses: sensed.update(senses) or actions))
        self.match.step()
        return sensed

    def body(self, agent=ME):
        return self.state["bodies"][2 * agent + self.walkers["crouched"][agent]]

    @property
    def feet(self):
        return self.body()["position"] - (0, 0, self.body()["shape"]["half_extents"][2])

    @property
    def speed(self):
        return np.linalg.norm(self.body()["velocity"][:2])

    @property
    def stance(self):
        return Stance(self.walkers["stance"][ME]).name

    @property
    def props(self):
        return self.state["bodies"]["position"][self.state["props"][: self.state["prop_count"]]]
