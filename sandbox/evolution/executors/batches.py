"""A batch of games: what is sent to a worker, what it does with it, and what comes back."""

import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from sandbox.errors import InputError, MatchFailed, MatchRefused
from sandbox.match import Fixture

# A module-level function or a partial of one, so that it can be pickled.
type Job[T] = Callable[[Fixture], T]


@dataclass(eq=False)
class Batch:
    job: Job[Any]
    fixtures: Sequence[Fixture]
    first: int  # the place of its first fixture among all that were asked for
    losses: int = 0  # of workers that had these games in hand


class Played(NamedTuple):
    results: list[Any]
    seconds: float  # of CPU time


type Outcome = Played | MatchFailed | InputError | None  # None if the worker was lost


class Crew(Protocol):
    """Workers, who may die, and on a cluster come and go."""

    least_seconds: float  # of work that is worth the cost of sending a batch

    @property
    def size(self) -> int:
        """How many there are now."""

    @property
    def room(self) -> int:
        """How many more batches they will take now."""

    def send(self, batch: Batch) -> None:
        """To the least busy, when there is room. One batch may be sent several times."""

    def receive(self, timeout: float) -> list[tuple[Batch, Outcome]]:
        """Each sending has one outcome. Returns as soon as any is in, or there is more room."""


def attempt[T](job: Job[T], fixture: Fixture) -> T:
    try:
        return job(fixture)
    except InputError as error:
        raise MatchRefused(fixture, str(error)) from error
    except Exception as error:
        raise MatchFailed(fixture, f"raised:\n{traceback.format_exc().rstrip()}") from error


def play_batch(job: Job[Any], fixtures: Sequence[Fixture]) -> Outcome:
    """A worker's part."""
    started = time.thread_time()
    try:
        results = [attempt(job, fixture) for fixture in fixtures]
    except MatchFailed as error:
        return error
    return Played(results, time.thread_time() - started)
