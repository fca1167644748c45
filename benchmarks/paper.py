"""The quidditch `paper` preset: its time, and the evidence on each of the paper's findings."""

import statistics
import sys
from pathlib import Path

import numpy as np

import sandbox
from benchmarks.workloads import evopitch
from worlds import PITCH

GENERATIONS = (0, 5, 10, 20, 30, 50, 70, 90, 100)
GAMES = 30
PAPER = ("--preset=paper", "--set=quaffle.restart_seconds=0")  # the paper has no wait
RULES = {"quaffle.restart_seconds": 0}
CHASERS, BLUDGERS, QUAFFLE = range(4), (14, 15), -1
PREY = (0, 1, 2, 3, 6, 7, 8, 9, 10, 13)  # Chasers and Seekers
OWN_HOOP = np.array(PITCH.hoops[0][1])


def main(scratch: Path) -> None:
    seconds, _ = evopitch("evolve", "quidditch", *PAPER, "--out", scratch / "run")
    print(f"The run took {seconds / 60:.1f} minutes.")
    study(sandbox.RunFolder(scratch / "run"))


def study(run: sandbox.RunFolder) -> None:
    log = run.log()
    print(f"{sum(row['games'] for row in log):,} games, {log[-1]['ticks_so_far']:,} ticks")
    losing = [row["generation"] for row in log if row["balls_mean_fitness"] <= 0]
    first = min(set(range(len(log))) - set(losing), default=None)
    print(f"Mean ball fitness is first positive in {first}, and last not in {max(losing)}.")

    print("\nIn training: mean ball fitness, Snitches caught, goals a minute; of grips, the share")
    print("thrown, held to the limit and saves. Against kiddie: Bludgers that hunt, catches.")
    for number in GENERATIONS:
        print(f"{number:>6} {_training(log[number])} {_balls(f'{run.path}@{number}')}")
    print(f"{'skittish':<40} {_balls('skittish')}")

    print("\nAgainst kiddie: wins; Chasers who chase, hold on, guard; the longest mean hold.")
    for name in (*(f"{run.path}@{number}" for number in GENERATIONS), "kiddie"):
        print(f"{name.rpartition('@')[2]:>6} {_players(name)}")

    print("\nThe tournament of champions: rating, its interval, mean fitness.")
    held = sandbox.tournament(run, every=10)
    for each in held.standings:
        rating = f"{each.rating:5.0f} {each.low:5.0f} to {each.high:5.0f}"
        print(f"{each.generation:>6} {rating} {each.fitness:7.1f}")
    print(*held.findings(), sep="\n")


def _training(row: dict[str, float]) -> str:
    goals = row["goals_per_game"] * row["games"] / row["ticks"] * 1200
    shares = (
        row[f"{name}_per_game"] / row["grips_per_game"] for name in ("throws", "drops", "saves")
    )
    return (
        f"{row['balls_mean_fitness']:5.1f} {row['snitch_catches_per_game']:4.0%} {goals:4.1f} "
        + " ".join(f"{share:5.1%}" for share in shares)
    )


def _recorded(players: str, balls: str, seed: int) -> sandbox.Replay:
    return sandbox.record("quidditch", players, "kiddie", balls, seed=seed, settings=RULES)


def _balls(team: str) -> str:
    replays = [_recorded("kiddie", team, seed) for seed in range(GAMES)]
    hunting = np.mean([[_hunting(replay, b) for b in BLUDGERS] for replay in replays], axis=0)
    return f"{(hunting > 0.5).sum()} {sum(replay.seconds < 120 for replay in replays) / GAMES:5.0%}"


def _hunting(replay: sandbox.Replay, bludger: int) -> float:
    """The share of ticks with its thrust toward the nearest player who is not a Beater."""
    places, thrust = replay.poses["position"][:-1], replay.actions[1:, bludger, 1:4].astype(float)
    offsets = places[:, PREY] - places[:, [bludger]]
    nearest = offsets[np.arange(len(offsets)), np.linalg.norm(offsets, axis=2).argmin(axis=1)]
    # A coin turns a ball's own frame. Its first move shows which way.
    turn = np.sign(thrust[0, :2] @ (replay.poses["position"][1] - places[0])[bludger, :2]) or 1.0
    return float(_aimed(thrust * (turn, turn, 1), nearest).mean())


def _aimed(thrust: np.ndarray, offset: np.ndarray) -> np.ndarray:
    """Within 45 degrees."""
    sizes = np.linalg.norm(offset, axis=-1) * np.linalg.norm(thrust, axis=-1)
    return (offset * thrust).sum(axis=-1) > sizes * np.cos(np.pi / 4)


def _players(team: str) -> str:
    replays = [_recorded(team, "skittish", seed) for seed in range(GAMES)]
    wins = sum(replay.programme.winner == 0 for replay in replays) / GAMES
    chasing, guarding = np.mean([_habits(replay) for replay in replays], axis=0)
    holds = [[ticks for replay in replays for ticks in _holds(replay, c)] for c in CHASERS]
    seconds = np.array([statistics.fmean(h) / 20 if len(h) >= GAMES else 0.0 for h in holds])
    counts = [(chasing > 0.5).sum(), (seconds > 1).sum(), (guarding > 0.5).sum()]
    return f"{wins:5.0%} {' '.join(map(str, counts))} {seconds.max():5.1f} s"


def _habits(replay: sandbox.Replay) -> tuple[np.ndarray, np.ndarray]:
    """Each Chaser's share of ticks with its thrust toward the Quaffle, and near home."""
    places, thrust = replay.poses["position"][:-1], replay.actions[1:, CHASERS, 1:4].astype(float)
    chasing = _aimed(thrust, places[:, [QUAFFLE]] - places[:, CHASERS])
    guarding = np.linalg.norm(places[:, CHASERS] - OWN_HOOP, axis=2) < 20
    return chasing.mean(axis=0), guarding.mean(axis=0)


def _holds(replay: sandbox.Replay, chaser: int) -> list[int]:
    """The ticks for which it held the Quaffle, each time."""
    events, names = replay.events[replay.events["agent"] == chaser], replay.programme.event_names
    grips, releases = (
        events["tick"][np.isin(events["type"], [names.index(name) for name in kinds])]
        for kinds in (["grip"], ["throw", "drop", "fumble"])
    )
    return (releases - grips[: len(releases)]).tolist()


if __name__ == "__main__":
    study(sandbox.RunFolder(sys.argv[1]))
