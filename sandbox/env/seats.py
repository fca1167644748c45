"""The seats that an environment leaves to its caller, and the names of their agents."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from sandbox.brains.base import Brain, Wiring
from sandbox.errors import InputError
from sandbox.game import Game
from sandbox.lookup import TeamSpec
from sandbox.match import Fixture
from sandbox.series import arrange
from sandbox.settings import Section
from sandbox.teams import Team


class _Puppet(Brain):
    """It leaves its row of actions as the environment wrote it, and has the match relay them."""

    def reads(self, game: Game) -> Iterable[str]:
        return [name for name in game.senses.by_name if name not in game.senses.numbers]

    @classmethod
    def batch(cls, brains: Mapping[int, Self], wiring: Wiring) -> Callable[[int], None]:
        return lambda _tick: None


class _Puppets(Team):
    def brain_of(self, member: str) -> Brain:
        return _Puppet()


def open_fixture(
    game: Game,
    teams: Sequence[TeamSpec | None],
    seconds: float | None,
    config: str | Path | None,
    settings: Mapping[str, Any] | None,
) -> Fixture:
    rest = [None if scores else side.default_team for side, scores in game.seats[len(teams) :]]
    specs: list[Any] = [*teams, *rest]
    for index, ((side, _), spec) in enumerate(zip(game.seats, specs, strict=False)):
        if spec is None:
            specs[index] = _Puppets(game.name, side.name, "", Section(), {})
    fixture = arrange(game, specs, 0, seconds, config, settings)
    if not open_agents(game, fixture):
        raise InputError("every seat has a team; put None in those that are yours")
    return fixture


def open_agents(game: Game, fixture: Fixture) -> dict[str, int]:
    """The caller's agents, by names such as `runner_2`, which do not depend on who else is its."""
    counted, found = Counter[str](), {}
    for number, (seat, member) in enumerate(game.agents(fixture.settings)):
        role = game.seats[seat].side.members[member]
        if isinstance(fixture.teams[seat][0], _Puppets):
            found[f"{role}_{counted[role]}"] = number
        counted[role] += 1
    return found
