"""The numbers in the rules of tag."""

from pydantic import Field

from sandbox.faculties import Talk
from sandbox.settings import Section
from sandbox.walking.settings import Walker, World


class Teams(Section):
    seekers: int = Field(4, ge=1, le=16)
    """The number of seekers. A level needs a spawn for each."""
    runners: int = Field(4, ge=1, le=16)
    """The number of runners. A level needs a spawn for each."""

    @property
    def by_tag(self) -> dict[str, int]:
        """How many start at the spawns with each tag."""
        return {"seeker": self.seekers, "runner": self.runners}


class Fitness(Section):
    nudges: float = Field(0.9, ge=0, lt=1)
    """The most that an agent gains beside the 1 for each catch, or for escaping."""


class Settings(Section):
    teams: Teams = Teams()
    world: World = World()
    walker: Walker = Walker()
    talk: Talk = Talk()
    fitness: Fitness = Fitness()
