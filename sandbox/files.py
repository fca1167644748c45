"""Reading the files that users write, and writing ours so that a crash never leaves half of one."""

import contextlib
import functools
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sandbox.errors import InputError
from worlds import reading
from worlds.errors import WorldError

MAX_TOML_BYTES = 4_000_000
MAX_TOML_DEPTH = 8

check_format = functools.partial(reading.check_format, error=InputError)


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file's values by dotted name, in lower case."""
    try:
        table = reading.read_document(path, reading.parse_toml, "TOML", MAX_TOML_BYTES)
    except WorldError as error:
        raise InputError(str(error)) from None
    return flatten(table, path)


def flatten(table: Mapping[str, Any], source: object, prefix: str = "") -> dict[str, Any]:
    """Nested tables as one, with dotted names in lower case."""
    if prefix.count(".") > MAX_TOML_DEPTH:
        raise InputError(f"{source}: nested too deeply")
    flat: dict[str, Any] = {}
    for key, value in table.items():
        name = prefix + key.strip().lower()
        found = flatten(value, source, f"{name}.") if isinstance(value, Mapping) else {name: value}
        if twice := found.keys() & flat.keys():
            raise InputError(f"{source}: {min(twice)} is given twice")
        flat |= found
    return flat


def write_whole(path: Path, text: str, keep_old_as: Path | None = None) -> None:
    """Replace a file in one step, once its new text is on the disk."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None
    if keep_old_as is not None and path.exists():
        path.replace(keep_old_as)
    partial.replace(path)
