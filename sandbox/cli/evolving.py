"""How a run looks from the command line: a line a generation, a bar, and what to try next."""

import time
from collections.abc import Mapping
from typing import Self

from sandbox.analysis.text import counted
from sandbox.cli.console import StatusBar, clock, console
from sandbox.cli.hints import as_argument, command
from sandbox.cli.stopping import stop
from sandbox.evolution.folder import RunFolder
from sandbox.evolution.generation import Generation
from sandbox.evolution.loop import Budget, Observer
from sandbox.seats import scoring_seats


class RunDisplay(Observer):
    def __init__(self, **where: object) -> None:
        """`where` has the options that say who plays the games, to repeat when resuming."""
        self._where = [f"--{name}={value}" for name, value in where.items() if value is not None]
        self._bar = StatusBar()
        self._generations = self._games = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._bar.close()
        if error is None:
            stop.farewell = ""
            self._say_what_next(self._run)

    @property
    def unfinished(self) -> bool:
        """Whether the run has a total that it has not reached."""
        has_total = self._budget.generations or self._budget.ticks
        return bool(has_total) and not self._budget.spent_by(self._latest)

    def run_opened(self, run: RunFolder, budget: Budget, latest: Generation | None) -> None:
        self._run, self._budget, self._latest = run, budget, latest
        self._ticks_before = latest.ticks_so_far if latest else 0
        stop.farewell = f"Stopped. To go on: {self._resume_command}"

    def run_started(self, run: RunFolder, first: int, stop: int | None, workers: int) -> None:
        config = run.config
        self._started, self._schedule = time.monotonic(), config.schedule
        # A generation costs about as much as its games are long.
        self._work = sum(map(config.schedule.seconds, range(first, stop))) if stop else None
        self._work_done = 0.0
        crew = counted(workers, "worker") if workers else "on a cluster"
        console.print(
            f"Evolving {run.game.name} in {run.path}: {config.evolution.population} teams a side,"
            f" seed {config.seed}, {crew}"
        )
        fitness = "".join(f"{f'{side} best/mean':>20}" for side in run.game.sides)
        console.print(f"{'gen':>5}{'game s':>8}{fitness}{'games/s':>9}{'ETA':>9}", style="bold")

    def game_played(self, generation: int, played: int, games: int) -> None:
        self._games += 1
        if self._bar.due:
            share, eta = self._outlook(self._schedule.seconds(generation) * played / games)
            self._bar.show(share, f"generation {generation}, game {played}/{games}, ETA {eta}")

    def generation_saved(self, generation: Generation, row: Mapping[str, float]) -> None:
        self._generations, self._latest = self._generations + 1, generation
        self._work_done += self._schedule.seconds(generation.number)
        fitness = "".join(
            f"{row[f'{side}_best_fitness']:11.2f}{row[f'{side}_mean_fitness']:9.2f}"
            for side in generation.teams
        )
        rate, (_, eta) = self._games / self._elapsed, self._outlook(0.0)
        console.print(
            f"{generation.number:5}{row['game_seconds']:8.1f}{fitness}{rate:9.0f}{eta:>9}"
        )

    @property
    def _resume_command(self) -> str:
        return command("resume", as_argument(self._run.path, self._run.game), *self._where)

    @property
    def _elapsed(self) -> float:
        return time.monotonic() - self._started

    def _outlook(self, work_in_hand: float) -> tuple[float, str]:
        """The share done and the time left, by whichever limit will come first."""
        by_work = (self._work_done + work_in_hand) / self._work if self._work else 0.0
        _, ticks, minutes = self._budget
        played = self._latest.ticks_so_far - self._ticks_before if self._latest else 0
        by_ticks = played / (ticks - self._ticks_before) if ticks else 0.0
        by_clock = self._elapsed / (60 * minutes) if minutes else 0.0
        share = min(max(by_work, by_ticks, by_clock), 1.0)
        return share, clock(self._elapsed * (1 - share) / share) if share else "?"

    def _say_what_next(self, run: RunFolder) -> None:
        total, folder = run.generations, as_argument(run.path, run.game)
        state = f"{run.path} has {counted(total, 'generation')}"
        if self._generations:
            print(f"{state}; {self._games:,} games were played in {clock(self._elapsed)}.")
            head_to_head = scoring_seats(run.game)[:2] == [0, 1]
            how = ("play", run.game.address) if head_to_head else ("tournament",)
            trial = command(*how, folder, f"{folder}@0", "--games", 20)
            if self.unfinished:
                print(f"Time is up before its total. To go on: {self._resume_command}")
            print(f"See whether it worked: {command('report', folder)}")
            print(f"Next, try the champion against generation 0's: {trial}")
        else:
            more = command("resume", folder, "--generations", 2 * total)
            print(f"{state} already. For more: {more}")
