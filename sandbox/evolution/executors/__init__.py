"""Where games are played: in this process, by local workers, or on a cluster, all alike."""

import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sandbox.clock import TICK_SECONDS
from sandbox.errors import ClusterError, InputError, check_range, require_extra
from sandbox.evolution.executors.batches import Crew, Job, attempt
from sandbox.evolution.executors.cluster_file import read_cluster_file
from sandbox.evolution.executors.cpu_count import count_available_cpus
from sandbox.evolution.executors.dispatch import Dispatcher
from sandbox.evolution.executors.local import LocalCrew
from sandbox.match import Fixture

__all__ = ["ClusterError", "Executor", "Job", "Where", "open_executor"]

MAX_WORKERS = 1024

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:.]+\]):(?P<port>[0-9]{1,5})")


class Executor(Protocol):
    def map[T](self, job: Job[T], fixtures: Iterable[Fixture], count: int) -> Iterator[T]:
        """What `job`, such as `Fixture.play`, makes of each of `count` fixtures, in their order.

        Any workers start at once. Raises MatchFailed if a match raises, or kills its workers.
        """


@dataclass(frozen=True)
class Where:
    """At most one of these. With none, there is a worker for each core that may be used."""

    workers: int | None = None
    scheduler: str | None = None  # the address of a running Dask scheduler
    cluster: str | Path | None = None  # a file that describes the batch jobs to start

    def __post_init__(self) -> None:
        if sum(given is not None for given in (self.workers, self.scheduler, self.cluster)) > 1:
            raise InputError("give only one of --workers, --scheduler and --cluster")
        if self.workers is not None:
            check_range("workers", self.workers, 1, MAX_WORKERS)
        if self.scheduler is not None:
            _check_address(self.scheduler)
            require_extra("cluster", "--scheduler", "distributed")
        if self.cluster is not None:
            require_extra("cluster", "--cluster", "distributed", "dask_jobqueue", "cryptography")
            read_cluster_file(Path(self.cluster))  # so that a mistake leaves no run folder behind

    @property
    def local_workers(self) -> int:
        """0 on a cluster."""
        if self.scheduler is not None or self.cluster is not None:
            return 0
        return self.workers or count_available_cpus()


class InProcess:
    def map[T](self, job: Job[T], fixtures: Iterable[Fixture], count: int) -> Iterator[T]:
        return (attempt(job, fixture) for fixture in fixtures)


@contextmanager
def open_executor(where: Where, sample: Fixture, games: int = MAX_WORKERS) -> Iterator[Executor]:
    """One that is ready to play games like `sample`, with no more local workers than `games`."""
    attempt(Fixture.play, sample._replace(seconds=TICK_SECONDS))  # compiles once, before any fork
    workers = min(where.local_workers, games)
    if workers == 1:
        yield InProcess()
        return
    with _open_crew(where, sample, workers) as crew:
        yield Dispatcher(crew)


def _open_crew(where: Where, sample: Fixture, workers: int) -> AbstractContextManager[Crew]:
    """Dask is optional, and slow to import."""
    if where.scheduler is not None:
        from sandbox.evolution.executors.dask_crew import scheduler_crew

        return scheduler_crew(where.scheduler, sample)
    if where.cluster is not None:
        from sandbox.evolution.executors.own_cluster import cluster_crew

        return cluster_crew(read_cluster_file(Path(where.cluster)), sample)
    return closing(LocalCrew(workers))


def _check_address(address: str) -> None:
    found = _ADDRESS.fullmatch(address)
    if not found or not 0 < int(found["port"]) < 2**16:
        raise InputError(
            f"--scheduler {address[:100]!r}: give the address that `dask scheduler` prints,"
            " as tcp://HOST:PORT or tls://HOST:PORT"
        )
