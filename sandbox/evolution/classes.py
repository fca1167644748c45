"""A population for each class: the members of one role are judged and bred apart from the rest.

The populations are kept side by side, as teams, so each plays with whoever shares its index.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

from sandbox.brains.base import Part
from sandbox.evolution.fitness import Appearance
from sandbox.game import Agent, Game, Side
from sandbox.teams import Team


@dataclass(frozen=True)
class Squad(Team):
    """A team that is a parent for one class. Only that class's part of its child is kept."""

    role: str

    @classmethod
    def of(cls, team: Team, role: str) -> Squad:
        return cls(team.game, team.side, team.brain, team.settings, team.genomes, role)


def classes_of(side: Side) -> list[str]:
    """None for a side with one role, whose teams are that class already."""
    roles = list(dict.fromkeys(side.members.values()))
    return roles if len(roles) > 1 else []


def combined(by_role: Mapping[str, Team], parts: Mapping[str, Part]) -> Team:
    """Each class from its own team, and what belongs to none from the first."""
    first = next(iter(by_role.values()))
    others = {name: genome for team in by_role.values() for name, genome in team.genomes.items()}
    genomes = {name: by_role[part.role].genomes[name] for name, part in parts.items()}
    genomes = {**others, **first.genomes, **genomes}
    return Team(first.game, first.side, first.brain, first.settings, genomes)


class ClassViews:
    """Narrows a team's games to what the agents of one role earned in them."""

    def __init__(self, game: Game, agents: Sequence[Agent]) -> None:
        self._roles = [
            [seat.side.members[agent.member] for agent in agents if agent.seat == number]
            for number, seat in enumerate(game.seats)
        ]

    def __call__(self, games: Sequence[Appearance], role: str) -> Sequence[Appearance]:
        """A team that shared a seat may have supplied no such agent, and is judged whole."""
        if any(len(game.earned) < len(self._roles[game.seat]) for game in games):
            return games
        narrowed = (
            game._replace(earned=[*compress(game.earned, self._playing(game.seat, role))])
            for game in games
        )
        return [game for game in narrowed if game.earned] or games

    def _playing(self, seat: int, role: str) -> Iterator[bool]:
        return (each == role for each in self._roles[seat])
