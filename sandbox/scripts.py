"""A user's Python files, of games and policies: running them, and showing where they fail."""

import hashlib
import os.path
import sys
import traceback
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple, Self

from sandbox.errors import InputError
from sandbox.shipping import local_copy


class Script(NamedTuple):
    """A file as it was when it was read."""

    path: str  # absolute
    text: bytes

    @classmethod
    def read(cls, name: str | Path) -> Self:
        path = os.path.abspath(os.path.expanduser(name))
        if not os.path.isfile(local_copy(path)):
            raise InputError(f"{name}: no such file")
        try:
            return cls(path, local_copy(path).read_bytes())
        except OSError as error:
            raise InputError(f"{name}: {error.strerror}") from None

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text).hexdigest()

    def mentions(self, name: str) -> bool:
        """Whether its top level has that name. This runs none of it."""
        return name in self._code().co_names

    def run(self, module_name: str) -> ModuleType:
        """As a module of that name, unless that has been done."""
        if module_name in _starting:
            raise InputError(
                'this loads its own file again; put it under `if __name__ == "__main__":`'
            )
        if module_name in _scripts:
            return sys.modules[module_name]
        code, module = self._code(), ModuleType(module_name)
        module.__file__ = code.co_filename
        _scripts[module_name], sys.modules[module_name] = self, module
        _starting.add(module_name)
        try:
            exec(code, vars(module))
        except BaseException as error:
            located = locate(error)
            del _scripts[module_name], sys.modules[module_name]
            if located is None:
                raise
            raise located from error
        finally:
            _starting.remove(module_name)
        return module

    def _code(self) -> CodeType:
        try:
            return compile(self.text, local_copy(self.path), "exec", dont_inherit=True)
        except SyntaxError as error:
            raise self._error_at(error.lineno or 1, f"SyntaxError: {error.msg}") from None
        except ValueError as error:
            raise InputError(f"{self.path}: not Python: {error}") from None

    def _error_at(self, line: int, cause: str) -> InputError:
        quoted = b"".join(self.text.splitlines()[line - 1 : line]).decode(errors="replace")
        return ScriptError(f"{self.path}, line {line}: {cause}\n    {quoted.strip()}")


class ScriptError(InputError):
    """It names a line of a user's file."""


_scripts: dict[str, Script] = {}  # by the name of the module that each became
_starting: set[str] = set()  # those whose top level has yet to end


def is_script(name: object) -> bool:
    return isinstance(name, str | Path) and str(name).lower().endswith(".py")


def locate(error: BaseException) -> InputError | None:
    """The error, told at the innermost line of a user's file that it came through, if any."""
    if isinstance(error, ScriptError) or not isinstance(error, Exception):
        return None
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if script := _scripts.get(frame.f_globals.get("__name__", "")):
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            return script._error_at(line, f"{kind}{error}")
    return None
