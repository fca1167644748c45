"""An arena tick against a tag tick, for each agent, with each kind of brain."""

from pathlib import Path

from benchmarks.workloads import seconds_a_tick

GAMES = 60
LINE_UPS = [("manual", "static"), ("hunter", "hunter"), ("party", "manual")]


def main(_scratch: Path) -> None:
    for rooms in (8, 120):
        rules = ["--workers", 1, "--set", f"world.rooms={rooms}"]
        tag = seconds_a_tick("tag", "pursuer", "evader", *rules, games=3 * GAMES) / 8
        for teams in LINE_UPS:
            games = GAMES // 4 if "party" in teams else GAMES
            arena = seconds_a_tick("arena", *teams, *rules, games=games) / 10
            print(
                f"{rooms} rooms, {' against '.join(teams)}: {arena * 1e6:.1f} µs an agent,"
                f" {arena / tag:.2f} times tag's {tag * 1e6:.1f}",
                flush=True,
            )
