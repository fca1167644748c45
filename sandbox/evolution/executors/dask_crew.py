"""The workers of a Dask cluster. Each must pass an audition before it plays."""

import collections
import contextlib
import logging
import pickle
import queue
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sandbox.errors import ClusterError
from sandbox.evolution.executors import remote
from sandbox.evolution.executors.batches import Batch, Outcome, attempt
from sandbox.evolution.executors.likeness import code_digests, match_digest, reference_match
from sandbox.evolution.executors.link import Answer, Link, Loop, News, Roster, quiet_loop
from sandbox.evolution.executors.parcels import Packer, Stamps
from sandbox.evolution.executors.tls import IsolatedSecurity
from sandbox.match import Fixture

_log = logging.getLogger(__name__)

_IN_HAND = 2  # batches to a worker: one to play, and one to start on while its result travels
_FATAL_AUDITIONS = 3  # before a worker that its nanny keeps restarting is refused


@dataclass(eq=False)
class _Worker:
    address: str
    name: str
    nanny: str | None  # the address of the process that restarts it
    audition: str = ""  # the key of that task, which is held for as long as its store is needed
    store: str = ""  # where it keeps this run's files, once it is admitted
    refusal: str = ""
    files: Stamps = field(default_factory=dict)  # that it is known to hold
    tasks: dict[str, tuple[Batch | None, Stamps]] = field(default_factory=dict)  # None: audition

    def __str__(self) -> str:
        known_as = "" if self.name == self.address else f"{self.name} at "
        return f"worker {known_as}{self.address}"


class DaskCrew:
    least_seconds = 0.2  # Dask spends about a tenth of that on a batch

    def __init__(self, loop: Loop, address: str, sample: Fixture, security: Any) -> None:
        self._reference = reference_match(sample)
        self._likeness = code_digests(sample.game), attempt(match_digest, self._reference)
        self._packer = Packer(sample.game)
        self.admitted: list[str] = []  # the name of every worker that has been, even if it is gone
        self._workers: dict[str, _Worker] = {}
        self._owners: dict[str, _Worker] = {}  # of tasks, by key
        self._outcomes: list[tuple[Batch, Outcome]] = []
        self._fatal_auditions = collections.Counter[str | None]()  # by nanny
        self._link = Link(loop, address, security)

    @property
    def players(self) -> list[_Worker]:
        return [worker for worker in list(self._workers.values()) if worker.store]

    @property
    def size(self) -> int:
        return len(self.players)

    @property
    def room(self) -> int:
        return sum(_IN_HAND - len(worker.tasks) for worker in self.players)

    def send(self, batch: Batch) -> None:
        worker = min(self.players, key=lambda worker: len(worker.tasks))
        parcel, files = self._packer.pack((batch.job, batch.fixtures), batch.fixtures, worker.files)
        key = self._link.submit(worker.address, remote.play, worker.store, parcel)
        worker.tasks[key], self._owners[key] = (batch, files), worker

    def receive(self, timeout: float) -> list[tuple[Batch, Outcome]]:
        with contextlib.suppress(queue.Empty):
            self._hear(self._link.news.get(timeout=timeout))
            while True:
                self._hear(self._link.news.get_nowait())
        outcomes, self._outcomes = self._outcomes, []
        return outcomes

    def await_workers(self, count: int = 1) -> None:
        while self.size < count:
            self.receive(1.0)

    def abandon(self, error: ClusterError) -> None:
        """From any thread: have `receive` raise it."""
        self._link.news.put(error)

    def close(self) -> None:
        self._link.close()

    def _hear(self, news: News) -> None:
        if isinstance(news, ClusterError):
            raise news
        if isinstance(news, Roster):
            self._muster(news)
        elif news.key in self._owners:
            self._settle(news)
        else:
            return  # from a worker that was given up
        refusals = [worker.refusal for worker in self._workers.values()]
        if refusals and all(refusals):
            raise ClusterError(f"no worker may play: {refusals[0]}")

    def _muster(self, roster: Roster) -> None:
        for address in self._workers.keys() - roster.workers.keys():
            self._dismiss(self._workers[address])
        for address, about in roster.workers.items():
            if address not in self._workers:
                self._audition(_Worker(address, str(about["name"]), about["nanny"]))
        if not self._workers:
            _log.warning("No workers at %s; waiting for one to join.", self._link.address)

    def _audition(self, worker: _Worker) -> None:
        self._workers[worker.address] = worker
        if worker.nanny and self._fatal_auditions[worker.nanny] >= _FATAL_AUDITIONS:
            self._refuse(worker, f"it died {_FATAL_AUDITIONS} times in the reference match")
            return
        parcel, files = self._packer.pack(self._reference, [self._reference], {})
        key = self._link.submit(worker.address, remote.audition, *self._likeness, parcel)
        worker.tasks[key], self._owners[key] = (None, files), worker
        worker.audition = key

    def _settle(self, answer: Answer) -> None:
        worker, value = self._owners[answer.key], answer.value
        if value is None:  # another process may have its address, and must prove itself
            self._dismiss(worker)
            self._audition(_Worker(worker.address, worker.name, worker.nanny))
            return
        batch, files = self._take_back(answer.key)
        worker.files |= files
        if batch is None:
            self._judge(worker, value)
        elif isinstance(value, Exception):
            raise ClusterError(f"{worker} failed: {type(value).__name__}: {value}") from value
        else:
            self._outcomes.append((batch, pickle.loads(value)))

    def _judge(self, worker: _Worker, verdict: tuple[str, str] | Exception) -> None:
        if isinstance(verdict, Exception):
            cause = f"{type(verdict).__name__}: {verdict}"
            self._refuse(worker, f"it cannot run this Evopitch ({cause}); {remote.REINSTALL}")
            return
        store, fault = verdict
        if fault:
            self._refuse(worker, fault)
        else:
            worker.store = store
            self.admitted.append(worker.name)
            self._fatal_auditions.pop(worker.nanny, None)

    def _refuse(self, worker: _Worker, cause: str) -> None:
        worker.refusal = f"{worker} is refused: {cause}"
        _log.warning("The %s.", worker.refusal)

    def _dismiss(self, worker: _Worker) -> None:
        del self._workers[worker.address]
        for batch, _ in map(self._take_back, list(worker.tasks)):
            if batch is None:
                self._fatal_auditions[worker.nanny] += 1
            else:
                self._outcomes.append((batch, None))
        if worker.audition:
            self._link.release(worker.audition)

    def _take_back(self, key: str) -> tuple[Batch | None, Stamps]:
        worker = self._owners.pop(key)
        if key != worker.audition:
            self._link.release(key)
        return worker.tasks.pop(key)


@contextlib.contextmanager
def scheduler_crew(address: str, sample: Fixture) -> Iterator[DaskCrew]:
    """The workers of a running cluster, once one of them is ready."""
    security = IsolatedSecurity()  # from Dask's configuration
    with (
        quiet_loop() as loop,
        contextlib.closing(DaskCrew(loop, address, sample, security)) as crew,
    ):
        crew.await_workers()
        yield crew
