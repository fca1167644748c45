"""While Numba compiles: say so, and let Ctrl-C through."""

import functools
from typing import Any

from numba.core import event

from sandbox.cli.console import console
from sandbox.cli.stopping import stop


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Numba announces only real compiles, not loads from the cache."""

    said = False

    def on_start(self, _event: Any) -> None:
        if not self.said:
            console.print("Compiling the simulator. This happens once, and takes under a minute.")
            self.said = True

    def on_end(self, _event: Any) -> None:
        pass


class _InCompiler(event.Listener):  # type: ignore[misc]
    def on_start(self, _event: Any) -> None:
        stop.in_compiler += 1

    def on_end(self, _event: Any) -> None:
        stop.in_compiler -= 1


@functools.cache
def attend_to_compiler() -> None:
    """For a command that may play a game."""
    event.register("numba:compile", _CompileNotice())
    event.register("numba:compiler_lock", _InCompiler())
