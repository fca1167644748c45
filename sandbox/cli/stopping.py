"""Ctrl-C and SIGTERM end a command within two seconds, whatever it is doing.

A run's folder is whole at every moment, so nothing is lost if there is no time to tidy up.
"""

import contextlib
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from types import FrameType

UNFINISHED = 75  # EX_TEMPFAIL in sysexits.h: try again later
_STATUSES = {signal.SIGINT: 130, signal.SIGTERM: UNFINISHED}
_GRACE_SECONDS = 1.5


@dataclass
class _Stop:
    status: int | None = None  # once a signal has come
    farewell: str = ""  # for the user, if the command fails or is stopped
    in_compiler: int = 0  # whose callbacks would swallow an exception


stop = _Stop()


@contextlib.contextmanager
def stoppable() -> Iterator[None]:
    """Either signal raises KeyboardInterrupt in here, and the exit status says which it was."""
    vars(stop).update(vars(_Stop()))
    heard, told = socket.socketpair()
    told.setblocking(False)
    done = threading.Event()
    threading.Thread(target=_exit_if_slow, args=(heard, done), daemon=True).start()
    wakeup = signal.set_wakeup_fd(told.fileno())
    handlers = {number: signal.signal(number, _interrupt) for number in _STATUSES}
    try:
        yield
    except BaseException:
        if stop.status is None:
            raise
        sys.exit(stop.status)
    finally:
        _say_farewell()
        done.set()
        signal.set_wakeup_fd(wakeup)
        for number, handler in handlers.items():
            signal.signal(number, handler)
        told.close()


def _interrupt(number: int, _frame: FrameType | None) -> None:
    if stop.status is None:  # a second signal would only cut the tidying short
        stop.status = _STATUSES[signal.Signals(number)]
        if stop.in_compiler:
            _exit_now(stop.status)
        raise KeyboardInterrupt


def _exit_if_slow(heard: socket.socket, done: threading.Event) -> None:
    """Python runs a handler only between calls, and one call to LLVM can last for seconds."""
    with heard:
        while number := heard.recv(1):
            if number[0] in _STATUSES and not done.wait(_GRACE_SECONDS):
                _exit_now(_STATUSES[signal.Signals(number[0])])


def _exit_now(status: int) -> None:
    _say_farewell()
    os._exit(status)


def _say_farewell() -> None:
    words, stop.farewell = stop.farewell, ""
    if words:
        with contextlib.suppress(OSError):  # the log may be on the disk that is full
            print(words, file=sys.stderr, flush=True)
