"""A whole quidditch tick through `evopitch play`, against the bare PyBullet loop."""

from pathlib import Path

from benchmarks import bare_loop
from benchmarks.workloads import looping_team_file, random_team_files, timed_play

LINE_UPS = 8
GAMES = 60  # of each line-up
REPEATS = 2  # the best is kept, for the baseline too


def main(scratch: Path) -> None:
    seeds = range(LINE_UPS)
    workloads = {
        "random programs, as evolve draws them": [random_team_files(scratch, n) for n in seeds],
        "random programs, all instructions alike": [
            random_team_files(scratch, n, uniform=True) for n in seeds
        ],
        "kiddie against kiddie": [["kiddie", "kiddie", "wild"]] * 3,
        "the evolved champions": [["champion"] * 3] * 3,
        "players that loop to their limit": [[*[looping_team_file(scratch)] * 2, "wild"]] * 3,
    }
    for name, line_ups in workloads.items():
        rows = [_measure(teams, seed=GAMES * n) for n, teams in enumerate(line_ups)]
        ticks, bare, whole, start_up = map(sum, zip(*rows, strict=True))
        ours = whole - start_up
        print(
            f"{name}: {ours / ticks * 1e6:.1f} µs a tick against {bare / ticks * 1e6:.1f},"
            f" {bare / ours:.2f} times as fast; {ticks / GAMES / len(rows):.0f} ticks a game",
            flush=True,
        )


def _measure(teams: list, seed: int) -> tuple[int, float, float, float]:
    """Ticks played; seconds for as many of the bare loop, for the command, and for its start-up."""
    line, repeats = ["quidditch", *teams, "--workers", 1, "--seed", seed], []
    for _ in range(REPEATS):
        seconds, games = timed_play(*line, "--games", GAMES)
        ticks = sum(game["ticks"] for game in games)
        bare = ticks * bare_loop.seconds_per_tick(games=15)
        repeats.append((bare, seconds, timed_play(*line, "--seconds", 0.05)[0]))
    return ticks, *map(min, zip(*repeats, strict=True))
