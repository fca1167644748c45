"""Which game files this user has chosen to run. A run folder's copy of any other is refused."""

import contextlib
import os
from pathlib import Path

import platformdirs

from sandbox.scripts import Script

_named: set[str] = set()  # in this process, which is all there is where nothing can be written


def remember(script: Script) -> None:
    """The user has named this file, so the same text may be run again from anywhere."""
    if script.digest not in _named:
        _named.add(script.digest)
        with contextlib.suppress(OSError):
            _folder().mkdir(parents=True, exist_ok=True)
            (_folder() / script.digest).touch()


def is_trusted(script: Script) -> bool:
    return script.digest in _named or os.path.isfile(_folder() / script.digest)


def _folder() -> Path:
    usual = platformdirs.user_data_path("evopitch") / "trusted"
    return Path(os.environ.get("EVOPITCH_TRUSTED") or usual)
