"""A generation that has been played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sandbox.evolution.breeding import Birth, Individual
from sandbox.evolution.classes import Squad
from sandbox.evolution.fitness import Values
from sandbox.evolution.pools import Pairing
from sandbox.match import Result
from sandbox.teams import Team

type Populations = Mapping[str, Sequence[Team]]  # by side


class Outcome(NamedTuple):
    pairing: Pairing
    result: Result


@dataclass(frozen=True)
class Generation:
    """Each mapping is by side, and has an entry for each of that side's teams."""

    number: int
    teams: Populations
    fitness: Mapping[str, Sequence[float]]
    ticks_so_far: int  # played in training, to the end of this generation
    objectives: Mapping[str, Sequence[Values]]  # beyond fitness, for a side that has any
    # With `evolution.classes`, the fitness and objectives of each role.
    classes: Mapping[str, Mapping[str, Sequence[Values]]] = field(default_factory=dict)
    hall: Populations = field(default_factory=dict)  # of fame, in the latest play-off's order
    # A checkpoint does not keep these three, which breeding does not need.
    births: Mapping[str, Sequence[Birth]] = field(default_factory=dict)
    outcomes: Sequence[Outcome] = ()
    hall_results: Sequence[Result] = ()  # of the trials against the hall, and of any play-off

    def champion(self, side: str) -> Team:
        if self.hall:
            return self.hall[side][0]
        fitness = self.fitness[side]
        return self.teams[side][fitness.index(max(fitness))]

    def individuals(self, side: str, role: str = "") -> list[Individual]:
        """Whole teams, or with a role, those teams as parents of that class."""
        if role:
            judged = enumerate(zip(self.teams[side], self.classes[side][role], strict=True))
            return [Individual.judged(i, Squad.of(team, role), each) for i, (team, each) in judged]
        further = self.objectives.get(side) or [()] * len(self.teams[side])
        rows = enumerate(zip(self.teams[side], self.fitness[side], further, strict=True))
        return [Individual.judged(i, team, (value, *rest)) for i, (team, value, rest) in rows]
