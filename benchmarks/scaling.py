"""The coordinator: its time a generation, the cores that it could feed, and its memory."""

import gc
import statistics
import time
from pathlib import Path
from unittest import mock

import psutil

import sandbox
from sandbox.evolution.executors.dispatch import Dispatcher
from sandbox.evolution.loop import Observer

EFFICIENCY = 0.8
BATCH_SECONDS = 0.5
DASK_SECONDS = 0.007  # a batch costs the scheduler, and less the coordinator: see `cluster`
LONG_RUN = 1000  # generations


class Stopwatch(Observer):
    """For each generation: the time in which no game is under way, and all of this process's."""

    def __init__(self) -> None:
        self.gaps, self.cpu_marks, self._last_result = [], [], None

    def game_played(self, generation: int, played: int, games: int) -> None:
        if played == games:
            self._last_result = time.perf_counter()
            self.cpu_marks.append(time.process_time())

    def dealing(self) -> None:
        if self._last_result:
            self.gaps.append(time.perf_counter() - self._last_result)


def main(scratch: Path) -> None:
    gc.set_threshold(100_000)  # as the command does
    evolved = sandbox.evolve("quidditch", preset="plain", generations=30, out=scratch / "evolved")
    game, ticks = _cost_of_a_game(evolved, scratch / "costed")
    print(f"With a limit of 60 s, a game of such teams has {ticks:.0f} ticks: {game * 1e3:.1f} ms")
    for teams in (260, 2600):
        watch, work = _timed(evolved, teams, scratch / str(teams)), 3 * teams * game
        serial = statistics.fmean(watch.gaps)
        busy = (watch.cpu_marks[-1] - watch.cpu_marks[0]) / len(watch.gaps)
        local, dask = (_cores(work, serial, busy, extra) for extra in (0.0, DASK_SECONDS))
        print(
            f"{teams:,} teams, {work:.0f} s of games: {serial:.3f} s with none under way,"
            f" {busy:.3f} s of CPU in all. Projected to fall to {EFFICIENCY:.0%} efficiency at"
            f" {local} local workers, or {dask} of Dask's."
        )

    def note_memory(generation) -> None:
        if generation.number + 1 in (LONG_RUN // 10, LONG_RUN // 2, LONG_RUN):
            family = [psutil.Process(), *psutil.Process().children()]
            sizes = ", ".join(f"{each.memory_info().rss / 1e6:.1f}" for each in family)
            print(
                f"After {generation.number + 1:,} generations, coordinator and workers: {sizes} MB"
            )

    options = {"generations": LONG_RUN, "workers": 2, "callback": note_memory}
    sandbox.evolve(
        "quidditch", preset="plain", settings=_settings(20, 1.0), out=scratch / "long", **options
    )


def _settings(teams: int, seconds: float) -> dict:
    schedule = {"first_seconds": seconds, "last_seconds": seconds}
    return {"evolution.population": teams, "schedule": schedule, "benchmark.every": 0}


def _cost_of_a_game(evolved: sandbox.RunFolder, out: Path) -> tuple[float, float]:
    started, settings = time.process_time(), _settings(40, seconds=60)
    options = {"start_from": evolved, "generations": 4, "workers": 1}
    log = sandbox.evolve("quidditch", settings=settings, out=out, **options).log()
    games = sum(row["games"] for row in log)
    return (time.process_time() - started) / games, log[-1]["ticks_so_far"] / games


def _timed(evolved: sandbox.RunFolder, teams: int, out: Path) -> Stopwatch:
    """The coordinator's work does not depend on how long games are, so these are one tick."""
    watch, usual = Stopwatch(), Dispatcher.map
    options = {"start_from": evolved, "generations": 6, "workers": 2, "observer": watch}
    with mock.patch.object(Dispatcher, "map", lambda *given: watch.dealing() or usual(*given)):
        sandbox.evolve("quidditch", settings=_settings(teams, seconds=0.05), out=out, **options)
    return watch


def _cores(work: float, serial: float, busy: float, batch_cost: float) -> int:
    """The most that stay efficient, if `batch_cost` more is paid in turn for each batch.

    A generation takes its serial time, then the longer of the games and the rest of the
    coordinator's work. The mean worker also waits for half of the first round to be sent.
    """

    def efficiency(cores: int) -> float:
        batches = max(work / BATCH_SECONDS, 2 * cores)
        rest = busy - serial + batches * batch_cost
        return work / cores / (serial + rest * cores / batches / 2 + max(work / cores, rest))

    return max(cores for cores in range(1, 10_000) if efficiency(cores) >= EFFICIENCY)
