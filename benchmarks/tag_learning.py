"""The run that made tag's built-in champions, then 200 unseen levels against the scripted teams."""

import statistics
from pathlib import Path

from benchmarks.workloads import evopitch, timed_play
from sandbox.clock import TICKS_PER_SECOND

RUNNERS = 4


def main(scratch: Path) -> None:
    run = scratch / "run"
    evopitch("evolve", "tag", "--seed", 1, "--generations", 130, "--out", run)
    line_ups = [("pursuer", "evader"), (f"{run}@0", "evader"), (run, "evader")]
    for seekers, runners in [*line_ups, ("pursuer", run), (run, run)]:
        _, games = timed_play("tag", seekers, runners, "--games", 200)
        caught = statistics.fmean(game["score"][0] for game in games)
        ticks = statistics.fmean(game["stats"]["free_ticks"][1] for game in games)
        lasted = ticks / RUNNERS / TICKS_PER_SECOND
        print(f"{seekers} catch {caught:.2f} of {runners}, who last {lasted:.1f} s", flush=True)
