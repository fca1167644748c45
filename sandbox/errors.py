"""Errors that are reported to the user, and not as a traceback of ours."""

import difflib
import importlib.util
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sandbox.match import Fixture

_LONGEST_LIST = 800  # characters


class InputError(ValueError):
    """Bad input. The message names the file, the place and the cause."""


class MatchFailed(Exception):
    """A match raised, or killed its worker. It has no result."""

    def __init__(self, fixture: "Fixture", cause: str) -> None:
        super().__init__(fixture, cause)
        self.fixture, self.cause = fixture, cause
        self.saved_as: Path | None = None  # a file for `play --match`

    def __str__(self) -> str:
        return f"the {self.fixture.game} match with seed {self.fixture.seed} {self.cause}"


class MatchRefused(MatchFailed, InputError):
    """One that failed through the user's own game, policy or level, which its cause names."""

    def __str__(self) -> str:
        return self.cause


class ClusterError(OSError):
    """No more games can be played on a cluster. The message says why."""


def unknown(what: str, name: str, known: Iterable[str], source: object = None) -> InputError:
    """The error for a name that does not exist, suggesting the one that was probably meant."""
    choices, name = list(known), name[:100]
    close = [choice for choice in choices if name in choice.split(".")]
    close = close or difflib.get_close_matches(name, choices, n=1)
    listed = textwrap.shorten(", ".join(choices), _LONGEST_LIST, break_on_hyphens=False)
    advice = f"did you mean {' or '.join(close)}?" if close else f"choose from {listed}"
    return InputError(f"{f'{source}: ' if source else ''}unknown {what} {name!r}; {advice}")


def check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{name} must be from {low:,} to {high:,}, not {value}")


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if not all(map(importlib.util.find_spec, modules)):
        raise InputError(
            f"{purpose} needs the extra evopitch[{extra}]; in a clone: pip install '.[{extra}]'"
        )
