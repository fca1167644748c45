"""Machine code on disk, safe for any number of processes and machines to fill at once."""

import contextlib
import hashlib
import os
import pickle
import sys
from pathlib import Path
from typing import Any

import numba
from numba.core.serialize import dumps


class CodeFiles:
    """Stands in for Numba's index of a function's cached code.

    That numbers its files, so two processes that compile for different processors or argument
    types at once can take one number, and then load each other's code. Here a file is named for
    what it holds.
    """

    def __init__(self, folder: Path, function: str) -> None:
        self._folder, self._function = folder, function

    def load(self, key: object) -> Any:
        try:
            return pickle.loads(self._path(key).read_bytes())
        except OSError, EOFError, pickle.UnpicklingError:
            return None

    def save(self, key: object, code: object) -> None:
        """A full disk only means compiling again next time."""
        partial = self._folder / f".{os.urandom(8).hex()}.partial"
        with contextlib.suppress(OSError):
            try:
                partial.write_bytes(dumps(code))
                partial.replace(self._path(key))
            finally:
                partial.unlink(missing_ok=True)

    def _path(self, key: object) -> Path:
        about = repr((key, numba.__version__, sys.version_info[:2])).encode()
        return self._folder / f"{self._function}-{hashlib.sha256(about).hexdigest()[:16]}.code"
