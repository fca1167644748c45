"""Ten minutes of `evolve quidditch`, then 200 fresh seeds against teams that it never met."""

import itertools
import statistics
import sys
from pathlib import Path

import sandbox
from benchmarks.workloads import evopitch

SEEDS = (1, 2, 3, 4, 5)
GAMES, FIRST_SEED = 200, 5_000_000
STATISTICS = ("goals", "saves", "passes", "guard_seconds")


def main(scratch: Path) -> None:
    line = ["evolve", "quidditch", "--minutes", 10, "--workers", 2]
    same_time = ["--minutes", 20, "--workers", 1]
    evopitch("evolve", "quidditch", "--preset", "paper", *same_time, "--out", scratch / "paper")
    for seed in SEEDS:
        evopitch(*line, "--seed", seed, "--out", scratch / f"seed-{seed}")
    study(scratch / "paper", *(scratch / f"seed-{seed}" for seed in SEEDS))


def study(paper: Path, *runs: Path) -> None:
    for team in ("kiddie", "tactician", paper):
        print(f"{team} against kiddie: {_record(team, 'kiddie')}", flush=True)
    for run in runs:
        print(f"\n{run.name}, {sandbox.RunFolder(run).generations} generations")
        for opponent in ("kiddie", "tactician", paper):
            print(f"  against {opponent}: {_record(run, opponent)}", flush=True)
        print(f"  {_tournament(run)}", flush=True)


def _record(team: Path | str, opponent: Path | str) -> str:
    results = sandbox.play("quidditch", team, opponent, "wild", games=GAMES, seed=FIRST_SEED)
    won, drawn = (statistics.fmean(r.winner == seat for r in results) for seat in (0, None))
    means = (
        f"{name} {statistics.fmean(r.stats[name][0] for r in results):.1f}"
        f" to {statistics.fmean(r.stats[name][1] for r in results):.1f}"
        for name in STATISTICS
    )
    return f"won {won:.1%}, drew {drawn:.1%}; {', '.join(means)}"


def _tournament(run: Path) -> str:
    """Of the champions at the start and after each fifth of the run."""
    last = sandbox.RunFolder(run).generations - 1
    entrants = [f"{run}@{last * fifth // 5}" for fifth in range(6)]
    held = sandbox.tournament(*entrants, games=20, neutrals=["wild"], seed=FIRST_SEED)
    pairs = list(itertools.combinations(range(len(entrants)), 2))
    ahead = sum(held.share(later, earlier) > 0.5 for earlier, later in pairs)
    return (
        f"the later champion wins {ahead} of {len(pairs)} pairs, with {len(held.setbacks)} clear"
        f" setbacks; ratings {', '.join(f'{each.rating:.0f}' for each in held.standings)}"
    )


if __name__ == "__main__":
    study(*map(Path, sys.argv[1:]))
