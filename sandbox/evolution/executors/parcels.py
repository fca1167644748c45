"""Work packed for another machine, with the files that it reads."""

import os.path
import pickle
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sandbox.match import Fixture
from sandbox.settings import Section
from sandbox.shipping import is_file_name

type Stamps = dict[str, int]  # by path, when each file last changed


class Parcel(NamedTuple):
    game: str
    files: dict[str, bytes]  # by their paths on the coordinator
    work: bytes  # a pickle, which may need the game to be loaded, and the game its file


class Packer:
    def __init__(self, game: str) -> None:
        # The coordinator does not run a game's file again, so no worker may see an edit to it.
        self._kept = {game: Path(game).read_bytes()} if is_file_name(game) else {}

    def pack(
        self, work: object, fixtures: Sequence[Fixture], held: Mapping[str, int]
    ) -> tuple[Parcel, Stamps]:
        """For a worker that already holds some files. Also gives the stamps of those enclosed."""
        named = {name: os.stat(name).st_mtime_ns for name in _files(fixtures)}
        named |= dict.fromkeys(self._kept, 0)
        enclosed = {name: stamp for name, stamp in named.items() if held.get(name) != stamp}
        files = {name: self._kept.get(name) or Path(name).read_bytes() for name in enclosed}
        return Parcel(fixtures[0].game, files, pickle.dumps(work)), enclosed


def _files(fixtures: Sequence[Fixture]) -> list[str]:
    """Not folders: of a folder of levels, a match reads only its own."""
    values: list[object] = [each.level for each in fixtures]
    for settings in {id(each.settings): each.settings for each in fixtures}.values():
        values += _leaves(settings)
    return list(filter(os.path.isfile, {str(value) for value in values if is_file_name(value)}))


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, Section | tuple | list):
        for part in vars(value).values() if isinstance(value, Section) else value:
            yield from _leaves(part)
    else:
        yield value
