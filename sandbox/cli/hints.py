"""Command lines that are suggested to the user, who can paste them into a shell."""

import shlex
from pathlib import Path

from sandbox.game import Game, game_names


def command(*words: object) -> str:
    return shlex.join(["evopitch", *map(str, words)])


def as_argument(path: Path, game: Game) -> str:
    """A path, written so that it cannot be taken for an option, a game or a built-in team."""
    teams = (name for side in game.sides.values() for name in game.built_in_teams(side))
    taken = str(path).startswith("-") or str(path).lower() in (*game_names(), *teams)
    return f"./{path}" if taken else str(path)
