"""Writing a file that a user asked for: whole or not at all, and never over their own by chance."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from worlds.errors import WorldError


def write_file(path: Path, data: bytes, *, overwrite: bool) -> None:
    """A file that holds something else is replaced only with `overwrite`."""
    if not overwrite and os.path.isfile(path):
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return
        raise WorldError(
            f"{path}: exists with other contents; choose another name, "
            "or replace it with --force (overwrite=True in Python)"
        )
    with replacing(path) as partial:
        partial.write_bytes(data)


def check_writable(path: Path) -> None:
    """Before work whose result could not be made again."""
    _partial_for(path).unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file with the same suffix, which takes the place of `path` if all goes well."""
    partial = _partial_for(path)
    try:
        yield partial
        partial.replace(path.resolve())
    finally:
        partial.unlink(missing_ok=True)


def _partial_for(path: Path) -> Path:
    if os.path.exists(path) and not path.is_file():
        raise WorldError(f"{path}: exists, and is not a file")
    target = path.resolve()
    partial = target.with_name(f".evopitch-{os.urandom(8).hex()}.partial{path.suffix[:8]}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
    except FileExistsError, NotADirectoryError:
        raise WorldError(f"{path}: a file is in the way of its folder") from None
    except PermissionError as error:
        raise WorldError(f"{path}: {error.strerror}") from None
    return partial
