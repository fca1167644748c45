"""What each ingredient of quidditch's `default` preset is worth, at equal CPU time."""

import itertools
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.workloads import evopitch

SEEDS, MINUTES = (1, 2, 3), 0.5

VARIANTS = {
    "default": "",
    "no-classes": "evolution.classes=false fitness.by_class=false",
    "no-hall": "hall_of_fame.size=0",
    "no-split": "push.split=false",
    "no-tactical-senses": "tactical_senses=false",
    "no-rewards": "fitness.save=0 fitness.guard=0 fitness.advance=0 fitness.passing=0",
    "no-phrases": "push.steering_share=0 push.aligned=false evolution.like_with_like=false",
    "no-parsimony": "evolution.parsimony=0",
    "lexicase": "evolution.selection=lexicase evolution.statistics=saves,passes,guard_seconds",
    "same-seeds": "evolution.same_seeds=true",
    "functions": "push.functions=2",
    "memory-and-talk": "evolution.memory=true evolution.talk=true",
    "stamina": "stamina.seconds=10",
    "cone": "radar.cone=180",
}


def main(scratch: Path) -> None:
    with ThreadPoolExecutor(2) as cores:
        list(cores.map(lambda run: evolve(scratch, *run), itertools.product(VARIANTS, SEEDS)))
    study(scratch)


def evolve(folder: Path, variant: str, seed: int) -> None:
    changes = [f"--set={change}" for change in [*VARIANTS[variant].split(), "benchmark.every=0"]]
    out = folder / "runs" / f"{variant}-{seed}"
    line = ["evolve", "quidditch", "--minutes", MINUTES, "--workers", 1, "--seed", seed]
    evopitch(*line, "--out", out, *changes)


def study(folder: Path) -> None:
    """Every champion plays `kiddie` under the usual rules."""
    runs, rules = folder / "runs", ["--set=stamina.seconds=0", "--set=radar.cone=360"]
    options = ["--latest", "--points", 0, "--games", 20, "--baseline", runs / "default-1", *rules]
    print(evopitch("compare", *runs.iterdir(), *options, "--out", folder / "comparison")[1])


if __name__ == "__main__":
    study(Path(sys.argv[1]))
