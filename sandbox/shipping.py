"""The files that a match reads. A worker on another machine reads copies that were sent to it."""

import os.path
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

_copies: dict[str, Path] = {}


def local_copy(path: str) -> Path:
    """Where this process finds the file that the coordinator knows by that absolute path."""
    return _copies.get(path, Path(path))


@contextmanager
def reading_copies(copies: Mapping[str, Path]) -> Iterator[None]:
    _copies.update(copies)
    try:
        yield
    finally:
        _copies.clear()


def is_file_name(value: object) -> bool:
    """Settings, levels and games name their files by absolute paths."""
    return isinstance(value, str) and os.path.isabs(value)
