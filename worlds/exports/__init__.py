"""Saving a level or the pitch in the format that a file's suffix names."""

import importlib
import os
from pathlib import Path

from worlds.errors import WorldError
from worlds.level import Level
from worlds.pitch import Pitch
from worlds.writing import write_file

# Each module has `encode(world, suffix) -> bytes`, and is imported only to be used.
_ENCODERS = {
    ".json": "data",
    ".png": "plan",
    ".svg": "plan",
    ".gltf": "gltf",
    ".glb": "gltf",
    ".urdf": "urdf",
}
SUFFIXES = tuple(_ENCODERS)


def save(world: Level | Pitch, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write a file whole or not at all. One that holds something else needs `overwrite`."""
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix not in _ENCODERS:
        raise WorldError(f"{path}: the name must end in one of {', '.join(SUFFIXES)}")
    data = importlib.import_module(f"worlds.exports.{_ENCODERS[suffix]}").encode(world, suffix)
    write_file(path, data, overwrite=overwrite)
