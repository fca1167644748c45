"""The run folder. A generation is finished once the checkpoint that holds it is in place."""

import functools
import logging
import os
import platform
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import tomli_w

from sandbox.config import FORMAT, Config, configure, file_layer, is_run
from sandbox.errors import InputError, unknown
from sandbox.evolution.checkpoint import (
    Damaged,
    binding_settings,
    checkpoint_text,
    founders_text,
    read_checkpoint,
    read_founders,
)
from sandbox.evolution.game_copy import KEPT_NAMES, keep_game, kept_game
from sandbox.evolution.generation import Generation, Populations
from sandbox.evolution.log import append_row, read_log, rewind
from sandbox.files import flatten, read_toml, write_whole
from sandbox.game import Game, find_game, game_names
from sandbox.settings import fields
from sandbox.teams import Team, read_team

_LIBRARIES = ("evopitch", "pybullet", "numba", "llvmlite", "numpy", "deap")

logger = logging.getLogger(__name__)


class RunFolder:
    """A run on disk, finished or not."""

    def __init__(self, path: str | os.PathLike[str], game: Game | None = None) -> None:
        """If it is a run of a game with the name of `game`, it is read as a run of that."""
        self.path, self._read_as = Path(path), game
        self.config_path = self.path / "config.toml"
        self._checkpoint_path = self.path / "checkpoint.json"
        self._spare_path = self.path / "checkpoint-previous.json"
        self._damaged_path = self.path / "checkpoint-damaged.json"
        self._log_path = self.path / "generations.csv"
        self._versions_path = self.path / "versions.toml"
        if not self.config_path.is_file():
            cause = "it has no config.toml" if self.path.is_dir() else "no such folder"
            raise InputError(f"{self.path}: not a run: {cause}")

    def __repr__(self) -> str:
        return f"RunFolder({str(self.path)!r})"

    def __fspath__(self) -> str:
        return str(self.path)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without its game, whose functions cannot be pickled."""
        return RunFolder, (self.path,)

    @classmethod
    def of(cls, game: Game, path: str | os.PathLike[str]) -> RunFolder:
        """One that must be a run of that game."""
        run = cls(path, game)
        if run.game_name != game.name:
            raise InputError(f"{run.path}: is a run of {run.game_name}, not {game.name}")
        return run

    @classmethod
    def create(
        cls, path: Path | None, game: Game, config: Config, founders: Populations
    ) -> RunFolder:
        """A new run in an empty folder, by default the first free `runs/GAME-N`."""
        try:
            path = path or _free_folder(game)
            path.mkdir(parents=True, exist_ok=True)
            _check_unused(path)
        except FileExistsError:
            advice = ", or continue that run with resume" if path and is_run(path) else ""
            raise InputError(f"{path}: already in use; choose another --out{advice}") from None
        except (PermissionError, NotADirectoryError, FileNotFoundError) as error:
            raise InputError(f"{error.filename}: {error.strerror}") from None
        with _locked(path):
            if is_run(path):
                raise InputError(f"{path}: another process has just begun a run here")
            (path / "champions").mkdir(exist_ok=True)
            write_whole(
                path / "versions.toml", tomli_w.dumps({"format": FORMAT, **_versions(game)})
            )
            if founders:
                write_whole(path / "founders.json", founders_text(founders))
            keep_game(game, path)
            _write_config(path, game, config)  # last, since this makes it a run
        return cls(path)

    @functools.cached_property
    def game_name(self) -> str:
        return str(read_toml(self.config_path).get("game", "")).lower()

    @functools.cached_property
    def game(self) -> Game:
        name = self.game_name
        if self._read_as and self._read_as.name == name:
            return self._read_as
        if name not in game_names() and (kept := kept_game(self.path)):
            return kept
        if name not in game_names():
            raise unknown("game", name, game_names(), self.config_path)
        return find_game(name)

    @property
    def config(self) -> Config:
        return configure(self.game, [file_layer(self.game, self.config_path)])

    @config.setter
    def config(self, config: Config) -> None:
        if config != self.config:
            _write_config(self.path, self.game, config)

    def champion_path(self, side: str, generation: int | None = None) -> Path:
        """Where a side's champion of a generation is; by default of the latest."""
        if generation is not None and (path := self._champion_file(side, generation)).exists():
            return path
        paths = self._champions(side)
        if not paths:
            raise InputError(f"{self.path}: has no champion of {side} yet")
        if generation is not None and generation not in paths:
            raise InputError(
                f"{self.path}: has no generation {generation}; it has {min(paths)} to {max(paths)}"
            )
        return paths[max(paths) if generation is None else generation]

    def champion(self, side: str, generation: int | None = None) -> Team:
        return read_team(self.champion_path(side, generation), self.game)

    def log(self) -> list[dict[str, float]]:
        """The rows of generations.csv."""
        return read_log(self._log_path)

    @property
    def generations(self) -> int:
        """How many have champions."""
        return max(self._champions(next(iter(self.game.sides))), default=-1) + 1

    def latest_generation(self) -> Generation:
        """The whole population of the latest finished generation, with its fitness."""
        if (latest := self._latest(to_resume=False)) is None:
            raise InputError(f"{self.path}: has no finished generation yet")
        return latest

    def founders(self) -> Populations:
        """The teams that it started from, for each side that had any."""
        config = self.config
        return (
            read_founders(self.path / "founders.json", self.game, config) if config.founders else {}
        )

    def lock(self) -> AbstractContextManager[None]:
        """Hold the folder against other processes."""
        return _locked(self.path)

    def save(self, generation: Generation, row: Mapping[str, float]) -> None:
        self.save_champions(generation)
        append_row(self._log_path, row)
        text = checkpoint_text(generation, self._binding_settings)
        write_whole(self._checkpoint_path, text, keep_old_as=self._spare_path)

    def save_champions(self, generation: Generation) -> None:
        for side in generation.teams:
            path = self._champion_file(side, generation.number)
            path.parent.mkdir(parents=True, exist_ok=True)
            generation.champion(side).save(path)

    def recover(self) -> Generation | None:
        """The latest finished generation, if any. The log loses what was written after it."""
        latest = self._latest(to_resume=True)
        rewind(self._log_path, latest.number + 1 if latest else 0)
        self._warn_of_other_versions()
        return latest

    def _latest(self, to_resume: bool) -> Generation | None:
        """By the checkpoint, or if that is damaged, by the one before."""
        path = self._checkpoint_path
        try:
            return read_checkpoint(path, self.game, self.config, to_resume)
        except Damaged as damage:
            if not (self.path / "champions" / "0001").exists():
                if to_resume and path.exists():
                    logger.warning(f"{damage}. Playing generation 0 again.")
                    path.replace(self._damaged_path)
                if not path.exists():
                    return None
            try:
                earlier = read_checkpoint(self._spare_path, self.game, self.config, to_resume)
            except Damaged:
                raise InputError(
                    f"{damage}, and there is no good one before it, so this run cannot go on;"
                    f" a new one can start from its champions, with --from {self.path}@GENERATION"
                ) from None
            logger.warning(f"{damage}. Using the one before, of generation {earlier.number}.")
        if to_resume and path.exists():  # or the next save would keep it as the spare
            path.replace(self._damaged_path)
        return earlier

    @functools.cached_property
    def _binding_settings(self) -> dict[str, Any]:
        return binding_settings(self.config)

    def _champion_file(self, side: str, generation: int) -> Path:
        return self.path / "champions" / f"{generation:04d}" / f"{side}.toml"

    def _champions(self, side: str) -> dict[int, Path]:
        found = self.path.glob(f"champions/*/{side}.toml")
        return {int(path.parent.name): path for path in found if path.parent.name.isdecimal()}

    def _warn_of_other_versions(self) -> None:
        then = read_toml(self._versions_path) if self._versions_path.exists() else {}
        for name, now in _versions(self.game).items():
            if then.get(name, now) != now:
                logger.warning(
                    f"This run began with {name} {then[name]} and goes on with {now},"
                    " so it may differ from one that was never stopped."
                )


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    import filelock  # slow to import, and reading a run does not need it

    try:
        held = filelock.FileLock(path / ".lock").acquire(timeout=1)
    except filelock.Timeout:
        raise InputError(f"{path}: another process is evolving this run") from None
    with held:
        yield


def _check_unused(path: Path) -> None:
    """Empty, or with only what is left by a process that was killed while it began a run."""
    names = {entry.name.removeprefix(".").removesuffix(".partial") for entry in path.iterdir()}
    begun = {"lock", "champions", "versions.toml", "founders.json", "config.toml", *KEPT_NAMES}
    has_work = (path / "config.toml").exists() or any(path.glob("champions/*"))
    if names and (has_work or "lock" not in names or not names <= begun):
        raise FileExistsError


def _free_folder(game: Game) -> Path:
    Path("runs").mkdir(exist_ok=True)
    number = 1
    while True:
        path = Path("runs", f"{game.name}-{number}")
        try:
            path.mkdir()
        except FileExistsError:
            number += 1
        else:
            return path


def _write_config(folder: Path, game: Game, config: Config) -> None:
    """TOML has no None, so a setting that has it is left to its default."""
    values = flatten(config.model_dump(), "settings")
    for name, field in fields(type(config)):
        if name in values and values[name] is None and field.default is not None:
            raise InputError(f"{name} = None cannot be saved, unless that is its default")
    written = config.model_dump(mode="json", exclude_none=True)
    document = {"format": FORMAT, "game": game.name, **written}
    write_whole(folder / "config.toml", tomli_w.dumps(document))


def _versions(game: Game) -> dict[str, str]:
    return {
        "rules": f"{game.name} {game.version}"
        + (f" ({game.script.digest[:12]})" if game.script else ""),
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
        **{name: version(name) for name in _LIBRARIES},
    }
