"""Groups of runs that had the same treatment, and so differ only by chance."""

import itertools
import json
import string
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.analysis.comparison.runs import Run, listed
from sandbox.config import FREE_SETTINGS
from sandbox.errors import InputError, unknown

MAX_GROUPS = 64

# Settings, or sections of them, that say how long a run is or how it is watched.
NOT_TREATMENTS = ("seed", "benchmark", *FREE_SETTINGS)


class Group(NamedTuple):
    name: str  # a letter
    settings: Mapping[str, Any]  # those in which the groups differ
    runs: Sequence[Run]  # one for each seed, in their order

    @property
    def terms(self) -> list[str]:
        return [f"{name}={written(value)}" for name, value in self.settings.items()]


def treatments(runs: Sequence[Run], ignore: Sequence[str]) -> list[str]:
    """The settings that make groups, if they differ."""
    names = list(runs[0].settings)
    ignored = [name.strip().lower() for name in ignore]
    for each in ignored:
        if not any(_covers(each, name) for name in names):
            raise unknown("setting", each, names, "--ignore")
    return [n for n in names if not any(_covers(each, n) for each in (*NOT_TREATMENTS, *ignored))]


def without_repeats(runs: Sequence[Run], treated: Sequence[str], notes: list[str]) -> list[Run]:
    """Runs with one treatment and one seed are one replicate, for which the longest stands."""
    kept: dict[object, Run] = {}
    for run in sorted(runs, key=lambda run: -run.total("generations")):
        kept.setdefault((_treatment(run, treated), run.seed), run)
    chosen = set(kept.values())
    if repeats := [run for run in runs if run not in chosen]:
        notes.append(f"Left out, for repeating a seed within a group: {listed(repeats)}.")
    return [run for run in runs if run in chosen]


def form_groups(runs: Sequence[Run], treated: Sequence[str], baseline: Path | None) -> list[Group]:
    """In the order of their settings, but with the group of the baseline's run first."""
    differing = [name for name in treated if len({_treatment(run, [name]) for run in runs}) > 1]
    ordered = sorted(runs, key=lambda run: (_treatment(run, differing), run.seed))
    alike = [list(g) for _, g in itertools.groupby(ordered, lambda r: _treatment(r, differing))]
    if len(alike) > MAX_GROUPS:
        raise InputError(
            f"these runs make {len(alike)} groups, by {', '.join(differing)}, and a comparison has"
            f" {MAX_GROUPS} at most; give fewer, or --ignore a setting that is no treatment"
        )
    if baseline is not None:
        alike.sort(key=lambda group: not _holds(group, baseline))
        if not _holds(alike[0], baseline):
            raise InputError(f"--baseline {baseline}: is not one of the runs that are compared")
    return [
        Group(_letters(index), {name: group[0].settings[name] for name in differing}, group)
        for index, group in enumerate(alike)
    ]


def written(value: Any) -> str:
    """As after `--set`."""
    return value if value and isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _covers(setting_or_section: str, name: str) -> bool:
    return f"{name}.".startswith(f"{setting_or_section}.")


def _treatment(run: Run, names: Sequence[str]) -> tuple[tuple[float, str], ...]:
    """In a form that sorts: numbers by size, and the rest as text."""
    values = (run.settings[name] for name in names)
    return tuple((v, "") if isinstance(v, int | float) else (0, written(v)) for v in values)


def _holds(runs: Sequence[Run], path: Path) -> bool:
    return path.resolve() in (run.folder.path.resolve() for run in runs)


def _letters(index: int) -> str:
    """A to Z, then AA."""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + string.ascii_uppercase[last]
