"""Workers on this machine.

Each has a pipe of its own. The standard library's pools share one, which a worker that is killed
can leave locked, and do not say what it had in hand.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.connection import Connection, wait
from typing import Any

from sandbox.evolution.executors.batches import Batch, Outcome, play_batch

# A forked worker starts at once, with the compiled code, and needs no `__main__` guard.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


class LocalCrew:
    least_seconds = 0.01

    def __init__(self, size: int) -> None:
        self.size = size
        self._lifeline = _CONTEXT.Pipe(duplex=False)
        self._processes: dict[Connection, Any] = {}
        self._busy: dict[Connection, Batch] = {}
        self._idle: list[Connection] = []

    @property
    def room(self) -> int:
        return self.size - len(self._busy)

    def send(self, batch: Batch) -> None:
        worker = self._idle.pop() if self._idle else self._hire()
        self._busy[worker] = batch
        with contextlib.suppress(ConnectionError):  # it has died, which `receive` will find
            worker.send((batch.job, batch.fixtures))

    def receive(self, timeout: float) -> list[tuple[Batch, Outcome]]:
        heard: Any = wait(self._processes, timeout)
        outcomes = [(self._busy.pop(worker, None), self._hear(worker)) for worker in heard]
        return [(batch, outcome) for batch, outcome in outcomes if batch]

    def close(self) -> None:
        for end in self._lifeline:
            end.close()
        for process in self._processes.values():
            process.kill()
        for worker in list(self._processes):
            self._dismiss(worker)

    def _hear(self, worker: Connection) -> Outcome:
        try:
            outcome: Outcome = worker.recv()
        except EOFError, OSError:
            self._dismiss(worker)
            return None
        self._idle.append(worker)
        return outcome

    def _hire(self) -> Connection:
        ours, theirs = _CONTEXT.Pipe()
        process = _CONTEXT.Process(target=_serve, args=(theirs, *self._lifeline), daemon=True)
        process.start()
        theirs.close()
        self._processes[ours] = process
        return ours

    def _dismiss(self, worker: Connection) -> None:
        self._idle = [other for other in self._idle if other is not worker]
        self._processes.pop(worker).join()
        worker.close()


def _serve(coordinator: Connection, lifeline: Connection, coordinators_end: Connection) -> None:
    """A worker leaves Ctrl-C to the coordinator, and exits the moment that it dies."""

    def exit_with_coordinator() -> None:
        lifeline.poll(None)
        os._exit(0)

    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    coordinators_end.close()
    threading.Thread(target=exit_with_coordinator, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            coordinator.send(play_batch(*coordinator.recv()))
