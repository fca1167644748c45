"""The runs that are compared, as they stood when they were read, and which of them count."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from sandbox.analysis.entrants import finished_generations
from sandbox.errors import InputError, check_range
from sandbox.evolution.folder import RunFolder
from sandbox.files import flatten, read_toml
from sandbox.game import find_game
from sandbox.scripts import is_script

MAX_RUNS = 5_000

type Unit = Literal["ticks", "generations"]
UNITS: tuple[Unit, ...] = ("ticks", "generations")


@dataclass(frozen=True, eq=False)
class Run:
    folder: RunFolder
    settings: Mapping[str, Any]
    # For each unit, what had been spent by the end of each generation that has champions.
    # There are no ticks if the log does not go back to the start.
    spent: Mapping[Unit, Mapping[int, int]]

    @property
    def name(self) -> str:
        return str(self.folder.path)

    @property
    def seed(self) -> int:
        return self.settings["seed"]

    @property
    def is_unfinished(self) -> bool:
        planned = [(unit, self.settings[unit]) for unit in UNITS if self.settings.get(unit)]
        return bool(planned) and all(self.total(unit) < plan for unit, plan in planned)

    def total(self, unit: Unit) -> int:
        return max(self.spent[unit].values(), default=0)

    def latest_within(self, unit: Unit, amount: float) -> int | None:
        """The last generation that was finished for no more than that."""
        return max((n for n, spent in self.spent[unit].items() if spent <= amount), default=None)


def read_runs(given: Sequence[str | Path | RunFolder], notes: list[str]) -> list[Run]:
    """Each folder once, if it has a champion. A game's file may come first, to replace theirs."""
    paths = [each.path if isinstance(each, RunFolder) else each for each in given]
    if paths and is_script(paths[0]):
        game = find_game(paths[0])
        given = [RunFolder.of(game, path) for path in paths[1:]]
    check_range("the number of runs", len(given), 1, MAX_RUNS)
    folders = [each if isinstance(each, RunFolder) else RunFolder(each) for each in given]
    for folder in folders:
        if folder.game != folders[0].game:
            raise InputError(
                f"{folder.path}: is a run of {folder.game.address}, but {folders[0].path} is one of"
                f" {folders[0].game.address}; compare one game at a time, or if these are versions"
                " of one file, name the one to play before the runs"
            )
    distinct = {folder.path.resolve(): folder for folder in folders}
    runs = [_read(distinct[path]) for path in sorted(distinct)]
    started = [run for run in runs if run.spent["generations"]]
    if not started:
        raise InputError(f"{listed(runs)}: no generation is finished yet")
    if waiting := [run for run in runs if not run.spent["generations"]]:
        notes.append(f"Left out, with no finished generation: {listed(waiting)}.")
    _note_versions(started, notes)
    return started


def listed(runs: Sequence[Run], most: int = 5) -> str:
    more = f" and {len(runs) - most} more" if len(runs) > most else ""
    return ", ".join(run.name for run in runs[:most]) + more


def _read(folder: RunFolder) -> Run:
    finished, costs = finished_generations(folder), list[int]()
    for row in folder.log():
        if row["generation"] == len(costs) and 0 <= row.get("ticks", -1) < 2**63:
            costs.append(int(row["ticks"]))
    ticks = {}
    # A run in progress writes a generation's champions just before its row.
    if costs and finished and len(costs) >= finished[-1]:
        totals = list(itertools.accumulate(costs))
        finished = [number for number in finished if number < len(totals)]
        ticks = {number: totals[number] for number in finished}
    settings = flatten(folder.config.model_dump(mode="json"), folder.config_path)
    return Run(folder, settings, {"ticks": ticks, "generations": {n: n + 1 for n in finished}})


def _note_versions(runs: Sequence[Run], notes: list[str]) -> None:
    """Other code is a treatment that no setting shows."""
    paths = (run.folder.path / "versions.toml" for run in runs)
    versions = [read_toml(path) for path in paths if path.is_file()]
    for name in ("evopitch", "rules"):
        if len(found := sorted({str(each[name]) for each in versions if name in each})) > 1:
            notes.append(f"The runs began with different versions of {name}: {', '.join(found)}.")
