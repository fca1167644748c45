"""What the benchmarks share: random teams, and timing the `evopitch` command."""

import dataclasses
import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import sandbox
from push_gp import RandomCode
from sandbox.brains.push import PushBreeder, PushRunSettings, vocabulary

EVOPITCH = str(Path(sys.executable).with_name("evopitch"))
LOOP = "( 1000 EXEC.DO*TIMES ( my-object-of-interest VECTOR.+ VECTOR.DUP move ) )"


def evopitch(*words: object, **options) -> tuple[float, str]:
    """The command's wall time and its output."""
    started = time.perf_counter()
    done = subprocess.run(
        [EVOPITCH, *map(str, words)], check=True, capture_output=True, text=True, **options
    )
    return time.perf_counter() - started, done.stdout


def timed_play(*words: object) -> tuple[float, list[dict]]:
    seconds, output = evopitch("play", *words, "--json")
    return seconds, [json.loads(line) for line in output.splitlines()]


def seconds_a_tick(*line: object, games: int) -> float:
    """Through `evopitch play`, with each game's set-up but not the command's start-up."""
    start_up = min(timed_play(*line, "--seconds", 0.05)[0] for _ in range(2))
    seconds, played = timed_play(*line, "--games", games)
    return (seconds - start_up) / sum(game["ticks"] for game in played)


def random_team_files(folder: Path, seed: int, *, uniform: bool = False) -> list[Path]:
    """17 programs of 50 to 100 points: as `evolve` draws them, or from all instructions alike."""
    game, rng, paths = sandbox.find_game("quidditch"), Random(seed), []
    for index, (side, _) in enumerate(game.seats):
        genomes = {}
        for member, role in side.members.items():
            as_evolved = PushBreeder(game, role, PushRunSettings()).code
            code = RandomCode(None, vocabulary(game)) if uniform else as_evolved
            genomes[member] = code.program(rng, 100, 50)
        paths.append(folder / f"{seed}-{uniform}-{index}.toml")
        idle = sandbox.load_team(game.name, side.name, "idle")
        dataclasses.replace(idle, genomes=genomes).save(paths[-1])
    return paths


def looping_team_file(folder: Path) -> Path:
    """Quidditch players who all loop until their limit of steps, on every tick."""
    idle = sandbox.load_team("quidditch", "players", "idle")
    loop = vocabulary(sandbox.find_game("quidditch")).parse(LOOP)
    dataclasses.replace(idle, genomes=dict.fromkeys(idle.genomes, loop)).save(folder / "loops.toml")
    return folder / "loops.toml"
