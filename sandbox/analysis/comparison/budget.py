"""The equal budget at which runs are compared, and the stops on the way to it."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sandbox.analysis.comparison.groups import Group
from sandbox.analysis.comparison.runs import Run, Unit, listed
from sandbox.analysis.text import counted
from sandbox.errors import InputError

_ALIKE = 1.1  # the greatest ratio of two groups' ticks at which generations are a fair measure


class Budget(NamedTuple):
    unit: Unit
    amount: int

    def __str__(self) -> str:
        return counted(self.amount, self.unit.removesuffix("s"))

    def generation_of(self, run: Run) -> int:
        """The one whose champions stand for the run."""
        generation = run.latest_within(self.unit, self.amount)
        if generation is None:
            raise InputError(f"{run.name}: has no champion within {self}; raise --{self.unit}")
        return generation


class WholeRuns(Budget):
    """Each run counts to its end. The amount is the most that any has spent."""


def asked_budget(ticks: int | None, generations: int | None, latest: bool) -> Budget | None:
    if (ticks is not None) + (generations is not None) + latest > 1:
        raise InputError("give only one of --ticks, --generations and --latest")
    if ticks is not None:
        return Budget("ticks", ticks)
    return None if generations is None else Budget("generations", generations)


def reaching(runs: Sequence[Run], budget: Budget, notes: list[str]) -> list[Run]:
    """The runs that have spent a budget which the user chose."""
    if unlogged := [run for run in runs if not run.spent[budget.unit]]:
        raise InputError(f"{_no_ticks(unlogged)}; compare by --generations")
    short = [run for run in runs if run.total(budget.unit) < budget.amount]
    if len(short) == len(runs):
        most = max(run.total(budget.unit) for run in runs)
        raise InputError(f"--{budget.unit}: no run has reached {budget}; the most is {most:,}")
    if short:
        notes.append(
            f"Left out, for not reaching {budget}: {listed(short)}."
            " If how they were doing is why they stopped, that biases the rest."
        )
    return [run for run in runs if run.total(budget.unit) >= budget.amount]


def whole_runs(runs: Sequence[Run]) -> Budget:
    return WholeRuns("generations", max(run.total("generations") for run in runs))


def common_budget(groups: Sequence[Group], notes: list[str]) -> Budget:
    """The most that every run has spent: in ticks, unless generations are as fair a measure."""
    runs = [run for group in groups for run in group.runs]
    least, planned = min(run.total("ticks") for run in runs), _planned_ticks(runs)
    if 0 < planned <= least and _all_have_a_champion(runs, Budget("ticks", planned)):
        return Budget("ticks", planned)
    by_ticks = Budget("ticks", least)
    budget = Budget("generations", min(run.total("generations") for run in runs))
    equally_long = all(run.total("generations") == budget.amount for run in runs)
    if _all_have_a_champion(runs, by_ticks) and not (
        equally_long and _spending_ratio(groups, budget) <= _ALIKE
    ):
        budget = by_ticks
    if unfinished := [run for run in runs if run.is_unfinished]:
        notes.append(f"Unfinished: {listed(unfinished)}.")
    shortest, longest = (pick(runs, key=lambda run: run.total(budget.unit)) for pick in (min, max))
    if longest.total(budget.unit) > _ALIKE * budget.amount:
        notes.append(
            f"The budget is all that {shortest.name} has spent; others have spent up to"
            f" {longest.total(budget.unit):,}. A larger --{budget.unit} leaves out the short runs."
        )
    return budget


def note_spending(groups: Sequence[Group], budget: Budget, notes: list[str]) -> None:
    if unlogged := [run for group in groups for run in group.runs if not run.spent["ticks"]]:
        notes.append(f"{_no_ticks(unlogged)}, so their groups have no curves over ticks.")
    elif (ratio := _spending_ratio(groups, budget)) > _ALIKE:
        cause = "equal generations" if budget.unit == "generations" else "whole generations"
        cause = "each run taken whole" if isinstance(budget, WholeRuns) else cause
        notes.append(f"With {cause}, one group spent {ratio:.2f} times the ticks of another.")


def stops(group: Group, budget: Budget, unit: Unit, count: int) -> list[int]:
    """Evenly along what all its runs have done, so that every point of a curve has them all."""
    if not all(run.spent[unit] for run in group.runs):
        return []
    finals = [(run, budget.generation_of(run)) for run in group.runs]
    first = max(min(run.spent[unit].values()) for run in group.runs)
    is_common = unit == budget.unit and not isinstance(budget, WholeRuns)
    last = budget.amount if is_common else min(r.spent[unit][n] for r, n in finals)
    count = min(count, max(generation for _, generation in finals) + 1)
    return sorted({round(at) for at in np.linspace(last, first, count)}) if first <= last else []


def _planned_ticks(runs: Sequence[Run]) -> int:
    """The budget that all were given, or 0. Each overshoots it by part of a generation."""
    plans = {run.settings["ticks"] for run in runs}
    return plans.pop() if len(plans) == 1 else 0


def _all_have_a_champion(runs: Sequence[Run], budget: Budget) -> bool:
    return all(run.latest_within(*budget) is not None for run in runs)


def _spending_ratio(groups: Sequence[Group], budget: Budget) -> float:
    means = [
        statistics.fmean(run.spent["ticks"][budget.generation_of(run)] for run in group.runs)
        for group in groups
    ]
    return max(means) / max(min(means), 1)


def _no_ticks(runs: Sequence[Run]) -> str:
    return f"{listed(runs)}: generations.csv does not have every generation's ticks"
