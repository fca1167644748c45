"""ChicuxBot's two experiments: evolved networks against static and manual."""

import statistics
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.workloads import evopitch, timed_play

SEEDS = range(1, 6)
GAMES = 200
LONG_PLAY_OFFS = (
    "--set brain=network --set hall_of_fame.every=20 --set hall_of_fame.rounds=16 --generations 61"
)


def main(scratch: Path) -> None:
    def experiment(free: bool, seed: int) -> str:
        run, line = scratch / f"{free}-{seed}", ["--preset", "paper", "--seed", seed]
        rules = ["--set", f"teams.free_for_all={free}", "--set", "benchmark.every=0"]
        evopitch("evolve", "arena", *line, *rules, "--workers", 1, "--out", run)
        return f"{'free for all' if free else 'in teams'}, seed {seed}: {_ratios(run)}"

    with ThreadPoolExecutor(2) as pool:  # a generation is one match, so a run uses one core
        for free in (False, True):
            for line in pool.map(experiment, [free] * len(SEEDS), SEEDS):
                print(line, flush=True)
    for seed in SEEDS[:3]:
        run = scratch / f"play-offs-{seed}"
        evopitch("evolve", "arena", *LONG_PLAY_OFFS.split(), "--seed", seed, "--out", run)
        print(f"long play-offs, seed {seed}: {_ratios(run, '--seed', 1000)}", flush=True)
    for free in (False, True):  # on other seeds, since it was chosen among those three
        fresh = ["--set", f"teams.free_for_all={free}", "--seed", 2000]
        print(f"champion, free for all {free}: {_ratios('champion', *fresh)}", flush=True)


def _ratios(team: object, *options: object) -> str:
    others = ("static", "manual")
    return ", ".join(f"{_ratio(team, other, *options):.2f} times {other}'s" for other in others)


def _ratio(team: object, opponent: str, *options: object) -> float:
    """Of their frags. A run plays under its own rules."""
    _, games = timed_play("arena", team, opponent, "--games", GAMES, *options)
    ours, theirs = (statistics.fmean(game["score"][seat] for game in games) for seat in (0, 1))
    return ours / theirs
