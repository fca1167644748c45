"""Each game as a PettingZoo parallel environment."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sandbox.errors import require_extra
from sandbox.game import find_game
from sandbox.lookup import TeamSpec

if TYPE_CHECKING:
    from sandbox.env.parallel import GameEnv

__all__ = ["parallel_env"]


def parallel_env(
    game: str | Path,
    *teams: TeamSpec | None,
    senses: Iterable[str] | None = None,
    seconds: float | None = None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    training: bool = True,
    nudges: bool = False,
) -> "GameEnv":
    """Teams are in seat order, with None for a seat whose agents are the caller's.

    A seat left out is the caller's if it scores, and otherwise gets its default team. `senses`
    are those to observe. `training` chooses evolution's levels, and not those of `play`. With
    `nudges`, an agent's last reward includes what evolution would add to its fitness.
    """
    require_extra("rl", "an environment", "pettingzoo", "gymnasium")
    from sandbox.env.parallel import GameEnv
    from sandbox.env.seats import open_fixture

    found = find_game(game)
    fixture = open_fixture(found, teams, seconds, config, settings)
    if training:
        fixture = fixture._replace(levels=found.levels(fixture.settings, True))
    usual = found.offering(fixture.settings).senses.offered
    return GameEnv(fixture, tuple(usual if senses is None else senses), nudges)
