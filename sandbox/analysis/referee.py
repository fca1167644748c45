"""Having an analysis's games played, wherever that is, and saying how far they have got."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sandbox.evolution.executors import Job, Where, open_executor
from sandbox.match import Fixture

type Progress = Callable[[int, int], None]  # told the games done, and their total


class Referee(NamedTuple):
    where: Where
    progress: Progress | None

    def map[T](self, job: Job[T], fixtures: Sequence[Fixture]) -> Iterator[T]:
        return self.stream(job, fixtures, len(fixtures), fixtures[0])

    def stream[T](
        self, job: Job[T], fixtures: Iterable[Fixture], count: int, sample: Fixture
    ) -> Iterator[T]:
        """For more fixtures than should be held at once. They are all like `sample`."""
        with open_executor(self.where, sample, count) as executor:
            for done, outcome in enumerate(executor.map(job, fixtures, count), 1):
                yield outcome
                if self.progress:
                    self.progress(done, count)
