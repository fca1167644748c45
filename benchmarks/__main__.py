"""Run the benchmarks that are named, or all: `python -m benchmarks tick`. Leave the cores idle."""

import argparse
import importlib
import tempfile
from pathlib import Path

NAMES = (
    "tick",
    "push_machine",
    "evolution",
    "cluster",
    "scaling",
    "levels",
    "tag_tick",
    "arena_tick",
    "environment",
    "neat_networks",
    "viewer",
    "server",
    "report",
    "footprint",
    "commands",
    "ingredients",
    "quidditch_learning",
    "tag_learning",
    "arena_learning",
    "paper",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", help=", ".join(NAMES))
for name in parser.parse_args().names or NAMES:
    if name not in NAMES:
        parser.error(f"choose from {', '.join(NAMES)}")
    benchmark = importlib.import_module(f"benchmarks.{name}")
    print(f"\n{benchmark.__doc__}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        benchmark.main(Path(scratch))
