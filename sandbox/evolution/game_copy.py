"""The copy of a game's file that a run keeps, so that later edits cannot change the run."""

import os
import shlex
from pathlib import Path

from sandbox.errors import InputError
from sandbox.game import Game, load_game
from sandbox.scripts import Script
from sandbox.trust import is_trusted

_NAME, _FOLDER = "game.py", "game"
KEPT_NAMES = {_NAME, _FOLDER}


def keep_game(game: Game, run: Path) -> None:
    """With its built-in teams. An installed game needs no copy."""
    if game.script is None:
        return
    _keep(run / _NAME, game.script.text)
    for side in game.sides.values():
        for file in filter(None, game.built_in_teams(side).values()):
            _keep(run / _FOLDER / "teams" / side.name / file.name, file.read_bytes())


def kept_game(run: Path) -> Game | None:
    """It is run only if this user has at some time named a file with the very same text."""
    if not (path := run / _NAME).is_file():
        return None
    if not is_trusted(script := Script.read(path)):
        raise InputError(
            f"{path}: this run's game is Python code that you have not run before. Read it, and if"
            f" you trust it, name it once: evopitch check {shlex.quote(str(path))}"
        )
    return load_game(script)


def _keep(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
