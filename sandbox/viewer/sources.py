"""From what a user names to the replays that show it. Only a match to be played loads Numba."""

import difflib
import itertools
import logging
import os.path
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any

import worlds
from sandbox.errors import InputError, unknown
from sandbox.modelling import level_scene
from sandbox.replay import SUFFIX, Replay, read_replay
from sandbox.scripts import is_script

if TYPE_CHECKING:
    from sandbox.lookup import TeamSpec

logger = logging.getLogger(__name__)


def replays_of(subjects: Sequence[Any], options: Mapping[str, Any]) -> Iterator[Replay]:
    """At least one. `options` are those of `record` that the user gave."""
    if not is_stored(subjects[0]):
        return _played(subjects, **options)
    if len(subjects) > 1 or options:
        raise InputError(
            "a replay or a level is shown as it is: leave out teams, --seed, --seconds, --config"
            " and --set"
        )
    if isinstance(subjects[0], str | Path) and (files := _replays_in(Path(subjects[0]))):
        return _in_turn(files)
    return iter([_opened(subjects[0])])


def is_stored(subject: object) -> bool:
    """Whether it is a replay, a folder of them or a level, and not a match to be played."""
    if not isinstance(subject, str | Path) or _is_game(subject):
        return isinstance(subject, Replay | worlds.Level)
    path = Path(subject)
    if os.path.isdir(path):
        return bool(_replays_in(path))
    is_zip = os.path.isfile(path) and zipfile.is_zipfile(path)
    return is_zip or path.suffix.lower() in (SUFFIX, ".json")


def _replays_in(folder: Path) -> list[Path]:
    """By seed, without hidden files. Those kept in a run's folder do not stand for the run."""
    files = [] if (folder / "champions").is_dir() else folder.glob(f"[!.]*{SUFFIX}")
    return sorted(files, key=lambda file: (len(file.name), file.name))


def _in_turn(files: Sequence[Path]) -> Iterator[Replay]:
    """Round and round. One that cannot be read is passed over, unless none can."""
    failures: list[InputError] = []
    for file in itertools.cycle(files):
        try:
            replay = read_replay(file)
        except InputError as error:
            failures.append(error)
            if len(failures) == len(files):
                raise failures[0] from None
            continue
        while failures:
            logger.warning(f"Passed over {failures.pop(0)}")
        yield replay


def _opened(subject: str | Path | Replay | worlds.Level) -> Replay:
    if isinstance(subject, Replay):
        return subject
    if isinstance(subject, worlds.Level):
        return Replay.still(level_scene(subject), f"level {subject.seed}")
    if Path(subject).suffix.lower() != ".json" or zipfile.is_zipfile(subject):
        return read_replay(subject)
    try:
        return _opened(worlds.read_level(subject))
    except worlds.WorldError as error:
        raise InputError(str(error)) from None


def _installed_games() -> set[str]:
    return entry_points(group="evopitch.games").names


def _is_game(subject: object) -> bool:
    return is_script(subject) or (
        isinstance(subject, str) and subject.lower() in _installed_games()
    )


def _played(subjects: Sequence[TeamSpec], seed: int = 0, **options: Any) -> Iterator[Replay]:
    from sandbox.game import find_game
    from sandbox.lookup import seating, showcase
    from sandbox.series import record

    name, games = str(subjects[0]), _installed_games()
    if _is_game(subjects[0]):
        game, teams = name, subjects[1:] or showcase(find_game(name))
    elif not os.path.exists(name) and difflib.get_close_matches(name, games, cutoff=0.7):
        raise unknown("game", name, games)
    else:
        game, teams = seating(subjects)
    return (record(game, *teams, seed=each, **options) for each in itertools.count(seed))
