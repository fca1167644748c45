"""Dask with two workers: games a second over the local pool's, and CPU time for each batch."""

import contextlib
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import psutil

import sandbox
from sandbox.evolution.executors import Where, open_executor
from sandbox.evolution.executors.dispatch import Dispatcher
from sandbox.evolution.loop import Observer
from sandbox.match import Fixture
from sandbox.series import arrange
from tests.sandbox.evolution.clusters import Cluster, seeds

ROUNDS = 5
WARM_GENERATIONS, GENERATIONS = 2, 9
GAMES = 120


class Reading(NamedTuple):
    seconds: float
    coordinator: float  # CPU seconds, as are the next two
    scheduler: float
    workers: float
    playing: float  # of the workers' CPU seconds, those in games
    batches: int


class Meter(Observer):
    def __init__(self, cluster: Cluster, workers: list[psutil.Process]) -> None:
        self._scheduler, self._workers = psutil.Process(cluster.scheduler.pid), workers
        self._readings: list[Reading] = []
        self.playing, self.batches = 0.0, 0

    def read(self) -> None:
        local = [child for child in psutil.Process().children() if child != self._scheduler]
        cpu = _cpu(self._scheduler), sum(map(_cpu, local))
        clocks = time.perf_counter(), time.process_time()
        self._readings.append(Reading(*clocks, *cpu, self.playing, self.batches))

    def game_played(self, generation: int, played: int, games: int) -> None:
        if played == games and generation + 1 in (WARM_GENERATIONS, GENERATIONS):
            self.read()

    def spent(self) -> Reading:
        """Between the last two readings."""
        return Reading(*(late - early for early, late in zip(*self._readings[-2:], strict=True)))

    @contextlib.contextmanager
    def dask_suspended(self) -> Iterator[None]:
        """Even an idle cluster would take some of the local pool's cores."""
        with contextlib.ExitStack() as stack:
            for process in (*self._workers, self._scheduler):
                process.suspend()
                stack.callback(process.resume)
            yield


def main(scratch: Path) -> None:
    match = arrange(sandbox.find_game("quidditch"), ["kiddie", "kiddie"], 0, None, None, None)
    outs = (scratch / f"run-{count}" for count in range(4 * ROUNDS))

    def evolve(**where) -> None:
        sandbox.evolve(
            "quidditch",
            preset="plain",
            seed=0,
            generations=GENERATIONS,
            out=next(outs),
            observer=meter,
            **where,
        )

    def evolve_60_s_games(**where) -> None:
        evolve(settings={"schedule.first_seconds": 60}, **where)

    def play(**where) -> None:
        with open_executor(Where(**where), match) as executor:
            list(executor.map(Fixture.play, seeds(match, 8), 8))
            meter.read()
            list(executor.map(Fixture.play, seeds(match, GAMES), GAMES))
            meter.read()

    def learn(dispatcher, batch, cpu_seconds, learn=Dispatcher.learn) -> None:
        meter.batches += 1
        meter.playing += cpu_seconds
        learn(dispatcher, batch, cpu_seconds)

    with contextlib.closing(Cluster(scratch)) as cluster:
        meter = Meter(cluster, [psutil.Process(cluster.add_worker(name).pid) for name in "ab"])
        with open_executor(Where(scheduler=cluster.address), match) as executor:
            executor.crew.await_workers(2)
        with mock.patch.object(Dispatcher, "learn", learn):
            for workload in (evolve, evolve_60_s_games, play):
                _compare(workload, meter, cluster.address)


def _compare(workload: Callable[..., None], meter: Meter, address: str) -> None:
    pairs = []
    for _ in range(ROUNDS):
        with meter.dask_suspended():
            workload(workers=2)
        local = meter.spent()
        workload(scheduler=address)
        pairs.append((local, meter.spent()))
    ratios = [local.seconds / dask.seconds for local, dask in pairs]
    each = ", ".join(f"{ratio:.0%}" for ratio in ratios)
    print(f"{workload.__name__}: {statistics.median(ratios):.0%} of the local pool ({each})")
    for name, readings in zip(("local", "Dask"), zip(*pairs, strict=True), strict=True):
        total = Reading(*map(sum, zip(*readings, strict=True)))
        ms, cpu = 1000 / total.batches, total.coordinator + total.scheduler + total.workers
        print(
            f"    {name}: {total.batches} batches in {total.seconds:.1f} s;"
            f" {total.playing / cpu:.1%} of {cpu:.1f} CPU seconds in games; other CPU ms a batch:"
            f" coordinator {total.coordinator * ms:.1f} (all its work),"
            f" scheduler {total.scheduler * ms:.1f},"
            f" workers {(total.workers - total.playing) * ms:.1f}"
        )


def _cpu(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])
