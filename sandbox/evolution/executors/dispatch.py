"""Dealing games out to a crew in batches, so that neither a slow worker nor a lost one matters."""

import collections
import itertools
import logging
import math
import time
from collections.abc import Iterable, Iterator
from typing import Any

from sandbox.errors import MatchFailed
from sandbox.evolution.executors.batches import Batch, Crew, Job, Outcome
from sandbox.match import Fixture

_log = logging.getLogger(__name__)

_BATCH_SECONDS = 0.5  # of work, at most
_FIRST_GUESS = 5e-4  # CPU seconds to a second of a game's time limit
_OVERDUE = 4.0  # times what a batch should take, and as many seconds more: then it is sent again
_POLL_SECONDS = 0.5

# A lost batch is sent again game by game. A game that is lost again is played with nothing else
# under way, so that no other can be its worker's killer, and one that goes on killing is to blame.
_LOSSES_TO_ISOLATE, _LOSSES_TO_BLAME = 2, 4
# Before such a game, no worker must have left for this long: jobs that began together end together.
_CALM_SECONDS = 3.0


class Dispatcher:
    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        # Fading sums, whose ratio is the cost of a game's time limit.
        self._cpu_seconds, self._game_seconds = _FIRST_GUESS, 1.0

    def map[T](self, job: Job[T], fixtures: Iterable[Fixture], count: int) -> Iterator[T]:
        work = _Work(self, self._batches(job, iter(fixtures), count))
        work.deal()
        return work.results(count)

    def cost(self, fixture: Fixture) -> float:
        """The CPU seconds that it should take, by those played lately."""
        return fixture.seconds * self._cpu_seconds / self._game_seconds

    def learn(self, batch: Batch, cpu_seconds: float) -> None:
        self._cpu_seconds = 0.9 * self._cpu_seconds + max(cpu_seconds, 1e-6)
        self._game_seconds = 0.9 * self._game_seconds + sum(f.seconds for f in batch.fixtures)

    def _batches(self, job: Job[Any], fixtures: Iterator[Fixture], count: int) -> Iterator[Batch]:
        """They shrink toward the end, so that the workers finish together."""
        dealt, sizes = 0, list[int]()
        for first in fixtures:
            sizes = sizes or self._round(count - dealt, self.cost(first))
            size = sizes.pop()
            games = [first, *itertools.islice(fixtures, size - 1)]
            yield Batch(job, [game._replace(levels=[game.level]) for game in games], dealt)
            dealt += len(games)

    def _round(self, left: int, cost: float) -> list[int]:
        """An equal batch for each worker: half of its share, or all if half is not worth it."""
        workers = max(self.crew.size, 1)
        share = left / workers
        wanted = share / 2 if share / 2 * cost >= self.crew.least_seconds else share
        return [math.ceil(min(wanted, _BATCH_SECONDS / cost))] * workers


class _Work:
    """One call of `map`."""

    def __init__(self, dispatcher: Dispatcher, fresh: Iterator[Batch]) -> None:
        self._dispatcher, self._crew, self._fresh = dispatcher, dispatcher.crew, fresh
        self._lost = collections.deque[Batch]()
        self._due: dict[Batch, float] = {}  # those under way, and when each is overdue
        self._sent: dict[Batch, float] = {}  # when each of those last was
        self._finished: dict[int, list[Any]] = {}  # by the place of the first
        self._size, self._calm_at = self._crew.size, 0.0

    def deal(self) -> None:
        size, self._size = self._size, self._crew.size
        if self._size < size:
            self._calm_at = time.monotonic() + _CALM_SECONDS
        while self._crew.room and (batch := self._overdue() or self._next()):
            self._sent[batch] = time.monotonic()
            self._due[batch] = self._deadline(batch)
            self._crew.send(batch)

    def results(self, count: int) -> Iterator[Any]:
        given = 0
        while given < count:
            for batch, outcome in self._crew.receive(_POLL_SECONDS):
                self._settle(batch, outcome)
            self.deal()
            while results := self._finished.pop(given, None):
                given += len(results)
                yield from results

    def _settle(self, batch: Batch, outcome: Outcome) -> None:
        if self._due.pop(batch, None) is None:
            return  # another worker was quicker with it
        del self._sent[batch]
        if isinstance(outcome, Exception):
            raise outcome
        if outcome is not None:
            self._finished[batch.first] = outcome.results
            self._dispatcher.learn(batch, outcome.seconds)
        elif batch.losses + 1 == _LOSSES_TO_BLAME:
            raise MatchFailed(batch.fixtures[0], f"killed its worker {_LOSSES_TO_BLAME} times")
        else:
            games = enumerate(batch.fixtures, batch.first)
            self._lost += (Batch(batch.job, [game], at, batch.losses + 1) for at, game in games)

    def _next(self) -> Batch | None:
        isolating = (*self._due, *itertools.islice(self._lost, 1))
        unsettled = self._due or time.monotonic() < self._calm_at
        if unsettled and any(batch.losses >= _LOSSES_TO_ISOLATE for batch in isolating):
            return None
        return self._lost.popleft() if self._lost else next(self._fresh, None)

    def _overdue(self) -> Batch | None:
        now = time.monotonic()
        for batch in [batch for batch, due in self._due.items() if due < now]:
            self._due[batch] = self._deadline(batch)  # games may have proved slower since
            if self._due[batch] < now:
                _log.warning(
                    f"The games from seed {batch.fixtures[0].seed} have had no answer for"
                    f" {now - self._sent[batch]:.0f} s. Another worker will play them too."
                )
                return batch
        return None

    def _deadline(self, batch: Batch) -> float:
        expected = len(batch.fixtures) * self._dispatcher.cost(batch.fixtures[0])
        return self._sent[batch] + _OVERDUE * (expected + 1)
