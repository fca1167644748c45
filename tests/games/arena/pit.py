"""A deathmatch in a walled pit, furnished by the test, where nobody moves unless told to."""

import tempfile
from pathlib import Path

import sandbox
import worlds
from games.arena.state import WEAPONS
from sandbox import PythonBrain
from tests.games.tag.yard import walls
from worlds.level import Level, Room, Spawn

HALF = 20
SPAWNS = [Spawn((x, -18.0, 0.0), ()) for x in (-15.0, -12.0, 12.0, 15.0)]


def pit_level(*boxes, items=None):
    things = [Spawn(at, (tag,)) for tag, at in (items or {"ammo": (18, 18, 0)}).items()]
    room = Room("pit", (-HALF, -HALF, 0), (HALF, HALF, 6))
    return Level(0, (room,), (), (*walls(HALF), *boxes), (), (*SPAWNS, *things))


class Pit:
    """Half the places are each seat's. All face along +x."""

    def __init__(self, *places, boxes=(), items=None, **settings):
        with tempfile.TemporaryDirectory() as folder:
            worlds.save(pit_level(*boxes, items=items), path := Path(folder, "pit.json"))
            rules = {"world.levels": path, "teams.bots": len(places) // 2, **settings}
            self.match = sandbox.new_match("arena", "idle", "idle", seconds=200, settings=rules)
        self.state = self.match.rules.state[0]
        self.bots, self.walkers = self.state["bots"], self.state["walkers"]
        for agent, (x, y, *z) in enumerate(places):
            body = self.state["bodies"][2 * agent]
            body["position"], body["placed"] = (x, y, 0.9 + sum(z)), True
        self.walkers["heading"] = (1, 0)

    def arm(self, weapon, agent=0):
        self.bots["weapon"][agent] = WEAPONS.index(weapon)

    def order(self, agent, **actions):
        self.match.set_brain(agent, PythonBrain(lambda _: actions, senses=()))

    def play(self, ticks, **actions):
        """The names of the events in the next ticks, in which the first bot does that."""
        self.order(0, **actions)
        return [event.name for _ in range(ticks) for event in self.match.step().events]

    def shoot(self, **actions):
        """One shot, and its flight."""
        return self.play(1, fire=True, **actions) + self.play(25)

    def senses(self, agent=0):
        sensed = {}
        self.match.set_brain(agent, PythonBrain(lambda senses: sensed.update(senses) or {}))
        self.match.step()
        return sensed

    @property
    def health(self):
        return self.bots["health"][: len(self.match.agents)].round(6).tolist()

    @property
    def score(self):
        return self.match.result().score

    def place(self, agent=0):
        return self.match.rules.agent_places()[agent]
