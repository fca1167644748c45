"""`report`: its cost on a long run beside a short one, and how often rating intervals hold."""

import itertools
import shutil
import time
from pathlib import Path

import numpy as np
from scipy.special import expit

import sandbox
from sandbox.analysis.ratings import MEAN_RATING, POINTS_PER_LOGIT, pair_off, rate
from sandbox.evolution.log import append_row
from sandbox.match import Match

SHORT, LONG = 101, 1000  # generations; each gives eleven champions
TOURNAMENTS = 40  # simulated, for each figure of coverage
TEAMS, SPAN_LOGITS = 8, 4.0


def main(scratch: Path) -> None:
    grown = sandbox.evolve(
        "quidditch", preset="plain", generations=10, out=scratch / "grown", workers=1
    )
    sandbox.report(grown, out=scratch / "warm.html", seconds=1, workers=1)
    times = {}
    for length in (SHORT, LONG):
        games, times[length] = _timed_report(_stretched(grown, scratch / str(length), length))
        print(f"{length:,} generations: {times[length]:.1f} s, beside {games:.1f} s of games")
    print(f"The long run's over the short one's: {times[LONG] / times[SHORT]:.2f}")
    for ranked, games in itertools.product((False, True), (2, 6, 20)):
        kind = "ranked by score" if ranked else "that meet"
        print(f"Teams {kind}, {games} seeds: {coverage(games, ranked):.1%} of 95% intervals hold")


def coverage(games: int, ranked: bool, tournaments: int = TOURNAMENTS) -> float:
    """The share of intervals that hold the true rating, among teams of known strength."""
    rng, truth = np.random.default_rng(0), np.linspace(-0.5, 0.5, TEAMS) * SPAN_LOGITS
    held = []
    for seed in range(tournaments):
        if ranked:
            rounds = pair_off(truth + rng.gumbel(size=(games, TEAMS)))
        else:
            won = rng.random((games, TEAMS, TEAMS)) < expit(truth[:, None] - truth)
            rounds = 1.0 * np.triu(won, 1) + np.triu(~won, 1).transpose(0, 2, 1)
        values, margins = rate(rounds, seed, ranked)
        held.append(abs(values - MEAN_RATING - POINTS_PER_LOGIT * truth) <= margins)
    return float(np.mean(held))


def _stretched(run: sandbox.RunFolder, path: Path, generations: int) -> Path:
    """A run of that length, made by repeating each generation of a real one."""
    path.mkdir()
    shutil.copy(run.config_path, path)
    log = run.log()
    for number in range(generations):
        source = number * len(log) // generations
        champions = run.path / "champions" / f"{source:04d}"
        shutil.copytree(champions, path / "champions" / f"{number:04d}")
        append_row(path / "generations.csv", log[source] | {"generation": number})
    return path


def _timed_report(run: Path) -> tuple[float, float]:
    """CPU seconds between the opening and the closing of matches, and all the rest."""
    playing, close = 0.0, Match.close
    opening = Match.__init__

    def opened(match: Match, fixture) -> None:
        nonlocal playing
        playing -= time.process_time()
        opening(match, fixture)

    def closed(match: Match) -> None:
        nonlocal playing
        close(match)
        playing += time.process_time()

    Match.__init__, Match.close, started = opened, closed, time.process_time()
    sandbox.report(run, out=run / "report.html", workers=1)
    Match.__init__, Match.close = opening, close
    return playing, time.process_time() - started - playing
