"""`evolve`: the gain from a second worker, and the share of CPU spent playing."""

import functools
import multiprocessing
import os
import time
from pathlib import Path

import sandbox
from benchmarks.workloads import evopitch
from sandbox.match import Fixture

GENERATIONS = 40


def main(scratch: Path) -> None:
    line = ["evolve", "quidditch", "--preset=plain", "--generations", GENERATIONS]
    one, two = (evopitch(*line, "--workers", n, "--out", scratch / f"on-{n}")[0] for n in (1, 2))
    print(
        f"{GENERATIONS} generations: {one:.1f} s on one worker, {two:.1f} on two: {one / two:.2f}"
    )
    print(f"CPU time spent playing: {_share_playing(scratch / 'share', GENERATIONS, {}):.1%}")
    large = _share_playing(scratch / "large", 4, {"evolution.population": 400})
    print(f"The same with ten times the teams, in the short first games: {large:.1%}")


def _share_playing(out: Path, generations: int, settings: dict) -> float:
    """CPU time inside matches, set-up included, over that of the coordinator and its workers."""
    playing, play_fixture = multiprocessing.Value("d", 0.0), Fixture.play

    @functools.wraps(play_fixture)  # by whose name it is sent to the workers
    def timed(fixture: Fixture):
        started = time.thread_time()
        result = play_fixture(fixture)
        with playing.get_lock():
            playing.value += time.thread_time() - started
        return result

    sandbox.play("quidditch", seconds=1)
    Fixture.play, before = timed, sum(os.times()[:4])  # forked workers inherit the wrapper
    sandbox.evolve(
        "quidditch", preset="plain", generations=generations, settings=settings, out=out, workers=2
    )
    Fixture.play = play_fixture
    return playing.value / (sum(os.times()[:4]) - before)
