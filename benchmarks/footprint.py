"""How long the command takes to start, and how much memory a worker holds."""

import os
import statistics
import subprocess
from pathlib import Path

import psutil

from benchmarks.workloads import EVOPITCH, evopitch

GAMES = 20_000  # 10,000 for each worker


def main(scratch: Path) -> None:
    cold = os.environ | {"EVOPITCH_CACHE": str(scratch / "cache")}
    first, _ = evopitch("evolve", "quidditch", "--preset=smoke", "--out", scratch / "run", env=cold)
    print(f"First run, which compiles everything: {first:.1f} s")
    for words in (["play", "quidditch"], ["show", "kiddie"], ["--help"]):
        seconds = statistics.median(evopitch(*words, env=cold)[0] for _ in range(5))
        print(f"evopitch {' '.join(words)}: {seconds:.2f} s")

    line = f"play quidditch --games {GAMES} --seconds 10 --workers 2 --json"
    with subprocess.Popen([EVOPITCH, *line.split()], stdout=subprocess.PIPE) as process:
        for played, _ in enumerate(process.stdout, 1):
            if played in (GAMES // 10, GAMES // 2, GAMES - 1000):
                workers = psutil.Process(process.pid).children()
                megabytes = max(worker.memory_info().rss for worker in workers) / 1e6
                print(f"A worker after {played // 2:,} games: {megabytes:.1f} MB resident")
