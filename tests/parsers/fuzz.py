"""Run the parsers under atheris, one at a time: python -m tests.parsers.fuzz [NAME] [--seconds N]

An input that breaks the property is kept in build/fuzz/, and `NAME --input FILE` tries it again.
"""

import argparse
import gc
import logging
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from types import FunctionType

import atheris

from tests.parsers.mutation import mutated
from tests.parsers.targets import TARGETS, check, furnish

# Only these guide the search: Numba cannot compile a function that has been instrumented.
_READERS = """
    worlds tomllib push_gp.program push_gp.vocabulary games.arena.trail_file
    sandbox.config sandbox.files sandbox.lookup sandbox.match_file sandbox.replay sandbox.settings
    sandbox.teams sandbox.brains.lines sandbox.brains.push.parts sandbox.brains.fuzzy.reading
    sandbox.brains.neat.reading sandbox.brains.network.reading sandbox.evolution.checkpoint
    sandbox.evolution.folder sandbox.evolution.log sandbox.evolution.executors.cluster_file
    sandbox.live.mating sandbox.live.protocol sandbox.live.verdicts sandbox.viewer.live
    sandbox.evolution.executors sandbox.live.door sandbox.viewer.direction
""".split()  # noqa: SIM905

_FINDS = Path("build", "fuzz").absolute()
_LIMITS = ["-timeout=20", "-rss_limit_mb=2048", "-max_len=65536"]


def fuzz(name: str, seconds: int, folder: Path) -> None:
    """libFuzzer ends the process, so whoever started that removes the folder."""
    target, home, corpus = TARGETS[name], furnish(folder), folder / "corpus"
    corpus.mkdir()
    for number, sample in enumerate(target.samples()):
        assert check(target, sample, home)  # which also compiles, before any time limit
        (corpus / str(number)).write_bytes(sample)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        rng = Random(seed)
        return mutated(data, rng)[:most] if rng.random() < 0.7 else atheris.Mutate(data, most)

    def attempt(data: bytes) -> None:
        check(target, data, home)

    _instrument()
    logging.disable(logging.WARNING)
    _FINDS.mkdir(parents=True, exist_ok=True)
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={_FINDS / name}-", *_LIMITS]
    atheris.Setup([name, *options, str(corpus)], attempt, custom_mutator=mutate)
    atheris.Fuzz()


def _instrument() -> None:
    """Function by function, since atheris's hook on imports takes whole packages."""
    for each in gc.get_objects():
        if type(each) is FunctionType and str(each.__module__).startswith(tuple(_READERS)):
            atheris.instrument_func(each)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", choices=TARGETS, help="by default, each in turn")
    parser.add_argument("--seconds", type=int, default=45, help="for each")
    parser.add_argument("--input", type=Path, help="try only this file")
    parser.add_argument("--folder", type=Path, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.seconds < 1 or (asked.input and not asked.name):
        parser.error("--seconds is at least 1, and --input needs a NAME")
    if asked.folder:
        return fuzz(asked.name, asked.seconds, asked.folder)
    failed = []
    for name in [asked.name] if asked.name else TARGETS:
        print(f"Fuzzing {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            if asked.input:
                check(TARGETS[name], asked.input.read_bytes(), furnish(Path(folder)))
                continue
            options = [name, f"--seconds={asked.seconds}", f"--folder={folder}"]
            if subprocess.call([sys.executable, "-m", "tests.parsers.fuzz", *options]):
                failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}. The inputs are in {_FINDS}" if failed else 0)


if __name__ == "__main__":
    main()
