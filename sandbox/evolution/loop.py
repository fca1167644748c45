"""The evolutionary loop: breed, play the pools, save, and repeat."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import NamedTuple, Self

from sandbox.config import Config
from sandbox.errors import InputError, MatchFailed
from sandbox.evolution.benchmark import Benchmark
from sandbox.evolution.coevolution import Coevolution
from sandbox.evolution.executors import Where, open_executor
from sandbox.evolution.folder import RunFolder
from sandbox.evolution.generation import Generation
from sandbox.evolution.judging import Judge
from sandbox.evolution.summary import summarise
from sandbox.match import Fixture, Result
from sandbox.match_file import save_match


class Budget(NamedTuple):
    """Whichever comes first. Minutes count from now, and the others from the start of the run."""

    generations: int | None
    ticks: int | None
    minutes: float | None

    @classmethod
    def of(cls, config: Config, minutes: float | None) -> Self:
        return cls(config.generations or None, config.ticks or None, minutes)

    def check(self) -> None:
        for name, total in (("generations", self.generations), ("ticks", self.ticks)):
            if total is not None and total < 1:
                raise InputError(f"{name} must be at least 1, not {total}")
        if self.minutes is not None and not 0 < self.minutes < math.inf:
            raise InputError(f"minutes must be a number above 0, not {self.minutes}")

    def spent_by(self, latest: Generation | None) -> bool:
        return latest is not None and (
            latest.number + 1 >= (self.generations or math.inf)
            or latest.ticks_so_far >= (self.ticks or math.inf)
        )


class Observer:
    """Hears how a run is going. Override what you need."""

    def run_opened(self, run: RunFolder, budget: Budget, latest: Generation | None) -> None:
        """The folder is ready, with that generation in it. The workers are not yet."""

    def run_started(self, run: RunFolder, first: int, stop: int | None, workers: int) -> None:
        """Generations from `first` will be played, up to `stop`. On a cluster, `workers` is 0."""

    def game_played(self, generation: int, played: int, games: int) -> None:
        """One more of a generation's games is in."""

    def generation_saved(self, generation: Generation, row: Mapping[str, float]) -> None:
        """`row` is what generations.csv now says of it."""


def advance(
    run: RunFolder,
    coevolution: Coevolution,
    latest: Generation | None,
    budget: Budget,
    where: Where,
    observer: Observer,
    callback: Callable[[Generation], object] | None,
) -> None:
    observer.run_opened(run, budget, latest)
    if budget.spent_by(latest):
        return
    # Workers read the run's copy of a game's file, which nobody is editing.
    sample = coevolution.sample(run.game.address)
    benchmark, clerk = Benchmark(run.game, coevolution.config, sample), _Clerk(run, observer)
    with closing(clerk), _keeping_a_failed_match(run), open_executor(where, sample) as executor:

        def play(fixtures: Iterable[Fixture], count: int) -> Iterator[Result]:
            results = executor.map(Fixture.play, fixtures, count)
            clerk.save()  # now that the workers are busy
            return results

        first = latest.number + 1 if latest else 0
        observer.run_started(run, first, budget.generations, where.local_workers)
        deadline = time.monotonic() + 60 * (budget.minutes or math.inf)
        while True:
            if latest is None:
                brood = coevolution.first_brood(run.founders())
            else:
                brood = coevolution.offspring(latest)
            latest = Judge(coevolution, latest, sample, play, observer.game_played).judge(brood)
            clerk.unsaved = latest, benchmark.columns(latest, executor)
            if callback is not None:
                callback(latest)
            if budget.spent_by(latest) or time.monotonic() >= deadline:
                return


class _Clerk:
    """Saves a generation while the next one's first games are played, so that no worker waits."""

    def __init__(self, run: RunFolder, observer: Observer) -> None:
        self._run, self._config, self._observer = run, run.config, observer
        self.unsaved: tuple[Generation, dict[str, float]] | None = None  # with its benchmark

    def save(self) -> None:
        if self.unsaved is None:
            return
        (generation, marks), self.unsaved = self.unsaved, None
        number, every = generation.number, self._config.screenshot_every
        row = summarise(generation, self._config.schedule.seconds(number)) | marks
        if every and number % every == 0:
            _picture(self._run, generation)
        self._run.save(generation, row)
        self._observer.generation_saved(generation, row)

    close = save


@contextmanager
def _keeping_a_failed_match(run: RunFolder) -> Iterator[None]:
    try:
        yield
    except MatchFailed as failure:
        failure.saved_as = save_match(failure.fixture, run.path / "failed-match")
        raise


def _picture(run: RunFolder, generation: Generation) -> None:
    """In software, which is the same on any node, and starts no thread to trouble a fork."""
    from sandbox.viewer.watching import watch

    run.save_champions(generation)
    path = run.path / "screenshots" / f"{generation.number:04d}.png"
    watch(f"{run.path}@{generation.number}", screenshot=path, software=True)
