"""Every command and API call, on a small input and a large one."""

import functools
import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

import push_gp
import sandbox
import worlds
from benchmarks.workloads import EVOPITCH, looping_team_file
from sandbox.live.verdicts import Player, Verdicts

REACH = Path(__file__).parents[1] / "examples" / "reach.py"

# In a process of its own, since a child's peak of memory starts from its parent's.
_METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""

# Later lines use what earlier ones make.
COMMANDS = [
    "--help",
    "world --out a.json",
    "world --rooms 10000 --out b.json",
    "world --count 1000 --out levels",
    "world --out a.png",
    "world --rooms 1000 --out b.png",
    "world --rooms 1000 --out b.glb",
    "play quidditch",
    "play quidditch champion champion champion --games 100",
    "play quidditch loops.toml loops.toml --games 20",
    "play tag champion champion --games 200",
    "play tag --set teams.seekers=16 --set teams.runners=16 --set world.rooms=16 --games 50",
    "play tag --set world.levels=b.json --games 20",
    "play arena champion hunter --games 50",
    "play arena hunter hunter --set teams.bots=16 --set world.rooms=1000 --games 4",
    "play arena party party --games 4",
    "play quidditch --record a.replay",
    "play arena --seconds 3600 --record b.replay",
    "watch a.replay --screenshot a.jpg",
    "watch b.replay --screenshot b.jpg",
    "watch b.json --screenshot c.jpg",
    "watch a.replay --video a.mp4 --to 5",
    "evolve quidditch --generations 3 --out small",
    "evolve quidditch --generations 1 --set evolution.population=2000 --out large",
    "evolve tag --preset paper --generations 3 --out neat",
    "evolve arena --set brain=fuzzy --generations 3 --out fuzzy",
    "resume small --generations 4",
    "resume large --generations 1",
    "show kiddie",
    "show champion --game quidditch --simplify",
    "tournament quidditch kiddie tactician --games 10",
    "tournament arena --games 4",
    "report small",
    "report large",
    "compare small large --out compared",
    f"check {REACH}",
    "serve arena --port 0 --seconds 0.05",
    "verdicts many.db",
]


def main(scratch: Path) -> None:
    """Run it twice after an edit, since the first time includes compiling."""
    _prepare(scratch)
    start_up = min(_run([sys.executable, "-c", "import numba"], scratch)[0] for _ in range(3))
    print(f"The baseline, Python importing Numba: {start_up:.2f} s\n")
    for line in COMMANDS:
        seconds, megabytes = _run([EVOPITCH, *line.split()], scratch)
        shown = line.replace(str(REACH), REACH.name)
        print(
            f"| `{shown}` | {seconds:.1f} | {seconds / start_up:.1f} | {megabytes:.0f} |",
            flush=True,
        )
    print()
    for name, call in _calls(scratch).items():
        print(f"| {name} | {_least_time(call) * 1000:.3g} |", flush=True)


def _prepare(scratch: Path) -> None:
    looping_team_file(scratch)
    verdicts = Verdicts(scratch / "many.db")
    for number in range(100_000):
        verdicts.add(Player(f"a{number % 99}", "human"), Player(f"b{number % 98}", "human"), True)
    verdicts.close()


def _run(command: list[str], folder: Path) -> tuple[float, float]:
    """Its seconds, and the most megabytes that any one of its processes held."""
    meter = [sys.executable, "-c", _METER, *command]
    seconds, kilobytes = subprocess.check_output(meter, cwd=folder).split()
    return float(seconds), float(kilobytes) / 1000


def _calls(scratch: Path) -> dict[str, Callable[[], object]]:
    def stepper(game: str) -> Callable[[], object]:
        return sandbox.new_match(game, "idle", "idle", seconds=86_400).step

    def learner(game: str) -> Callable[[], object]:
        (env := sandbox.env.parallel_env(game, seconds=86_400)).reset(seed=0)
        actions = {agent: np.zeros(env.action_space(agent).shape, "f4") for agent in env.agents}
        return functools.partial(env.step, actions)

    long_program = "( " + "1 2 INTEGER.+ INTEGER.POP " * 2000 + ")"
    return {
        "`push_gp.run`, 4 points": lambda: push_gp.run("( 2 3 INTEGER.* )"),
        "`push_gp.run`, 8,000 points": lambda: push_gp.run(long_program),
        "`worlds.generate`, 12 rooms": lambda: worlds.generate(seed=9),
        "`worlds.generate`, 1,000 rooms": lambda: worlds.generate(seed=9, rooms=1000),
        "`worlds.read_level`, 10,000 rooms": lambda: worlds.read_level(scratch / "b.json"),
        "`new_match`, quidditch": lambda: sandbox.new_match("quidditch").close(),
        "`new_match`, arena": lambda: sandbox.new_match("arena").close(),
        "`Match.step`, quidditch": stepper("quidditch"),
        "`Match.step`, arena": stepper("arena"),
        "`env.step`, tag": learner("tag"),
        "`env.step`, arena": learner("arena"),
        "`play`, one game of tag": lambda: sandbox.play("tag"),
        "`record`, 120 s of quidditch": lambda: sandbox.record("quidditch"),
        "`record`, 60 s of the arena": lambda: sandbox.record("arena"),
        "`read_replay`, 120 s": lambda: sandbox.read_replay(scratch / "a.replay"),
        "`read_replay`, an hour of the arena": lambda: sandbox.read_replay(scratch / "b.replay"),
    }


def _least_time(call: Callable[[], object]) -> float:
    """Of five rounds, each of as many calls as take a tenth of a second."""
    call()
    once = timeit.timeit(call, number=1)
    number = max(round(0.1 / once), 1)
    return min(timeit.repeat(call, number=number, repeat=5 if once < 1 else 1)) / number
