"""What a comparison found: a number for each run, and the statistics that follow from those."""

import functools
import itertools
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sandbox.analysis.comparison import inference
from sandbox.analysis.comparison.budget import Budget
from sandbox.analysis.comparison.groups import Group
from sandbox.analysis.comparison.inference import Estimate, Samples
from sandbox.analysis.comparison.runs import Unit
from sandbox.analysis.significance import LEVEL, fewest_clear_wins
from sandbox.errors import unknown

TESTED = ("score", "net_gap")  # the measures in which groups are tested against each other


class Outcome(NamedTuple):
    """How one run's champion of one side did."""

    group: str
    side: str
    run: str
    seed: int
    generation: int
    ticks: int | None
    # Always `score`; for generalisation also `training`, `unseen`, `gap` and `net_gap`.
    measures: Mapping[str, float]


class Point(NamedTuple):
    """Of a group's learning curve."""

    group: str
    side: str
    unit: Unit
    spent: int
    estimate: Estimate


class Contrast(NamedTuple):
    """The first group against the second. With too few runs there is no test and no interval."""

    measure: str
    side: str
    first: str
    second: str
    first_runs: int
    second_runs: int
    difference: float  # of the means
    a12: float
    a12_low: float | None
    a12_high: float | None
    test: str | None
    p: float | None
    p_holm: float | None = None

    @property
    def significant(self) -> bool:
        return self.p_holm is not None and self.p_holm <= LEVEL


class Conditions(NamedTuple):
    """How the champions were tested."""

    game: str
    metric: str
    seeds: range
    seconds: float
    opponents: Mapping[str, Sequence[str]]  # by side
    rules: Mapping[str, Any]  # those under which some run did not train
    games: int  # in all


@dataclass(frozen=True)
class Comparison:
    conditions: Conditions
    budget: Budget
    groups: Sequence[Group]
    has_baseline: bool  # the first group, against which alone the others are tested
    outcomes: Sequence[Outcome]
    curves: Sequence[Point]
    references: Mapping[str, tuple[str, float]]  # by side: the default team, and its score
    remarks: Sequence[str]  # on the runs and the games

    def __repr__(self) -> str:
        """What the command prints, for `print` and for a notebook."""
        from sandbox.analysis.comparison.summary import summary  # which imports this module

        return summary(self)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(outcome.side for outcome in self.outcomes))

    @property
    def measures(self) -> list[str]:
        return list(self.outcomes[0].measures)

    def values(self, group: str, side: str, measure: str = "score") -> dict[int, float]:
        """Each run's, by its seed."""
        for what, name, known in (
            ("group", group, [each.name for each in self.groups]),
            ("side", side, self.sides),
            ("measure", measure, self.measures),
        ):
            if name not in known:
                raise unknown(what, str(name), known)
        ours = (o for o in self.outcomes if (o.group, o.side) == (group, side))
        return {outcome.seed: outcome.measures[measure] for outcome in ours}

    def estimate(self, group: str, side: str, measure: str = "score") -> Estimate:
        return inference.estimate(list(self.values(group, side, measure).values()))

    @functools.cached_property
    def contrasts(self) -> list[Contrast]:
        return [contrast for measure in TESTED for contrast in self._family(measure)]

    @property
    def notes(self) -> list[str]:
        """All that a reader should know before trusting the numbers."""
        notes = list(self.remarks)
        if len(self.groups) == 1:
            notes.append("The runs differ in no treatment, so there is nothing to test.")
        if lone := [group.name for group in self.groups if len(group.runs) == 1]:
            notes.append(f"One run gives no interval and no test: group {', '.join(lone)}.")
        return notes + self._notes_on_sameness() + self._notes_on_power()

    def _notes_on_sameness(self) -> list[str]:
        replicated = [group.name for group in self.groups if len(group.runs) > 1]
        flat = [
            f"{name} ({side})"
            for side in self.sides
            for name in replicated
            if len(set(self.values(name, side).values())) == 1
        ]
        if not flat:
            return []
        return [
            f"Every run has the same score in {', '.join(flat)}, so the interval shows no spread."
            " Another --metric or --opponent, or more --games, may tell them apart."
        ]

    def _notes_on_power(self) -> list[str]:
        tested = {key: each for key, each in self._samples("score").items() if each.testable}
        weak = [k for k, each in tested.items() if inference.least_p(each) * len(tested) > LEVEL]
        if not weak:
            return []
        pairs = ", ".join(dict.fromkeys(f"{first}-{second}" for _, first, second in weak))
        return [
            f"Too few runs: {'no test' if len(weak) == len(tested) else f'no test of {pairs}'}"
            " could pass on its own, whatever the scores. That takes at least"
            f" {fewest_clear_wins(len(tested))} seeds that the groups share, or"
            f" {_fewest_apart(len(tested))} each that they do not."
        ]

    def _samples(self, measure: str) -> dict[tuple[str, str, str], Samples]:
        names = [group.name for group in self.groups]
        pairs = [(later, earlier) for earlier, later in itertools.combinations(names, 2)]
        pairs = pairs[: len(names) - 1] if self.has_baseline else pairs
        values = {(g, s): self.values(g, s, measure) for g in names for s in self.sides}
        return {
            (side, first, second): inference.samples_of(values[first, side], values[second, side])
            for side in self.sides
            for first, second in pairs
        }

    def _family(self, measure: str) -> list[Contrast]:
        """The tests of one measure, on all sides, are corrected together."""
        if measure not in self.measures:
            return []
        family = [_contrast(measure, *key, each) for key, each in self._samples(measure).items()]
        adjusted = iter(inference.holm([each.p for each in family if each.p is not None]))
        return [each if each.p is None else each._replace(p_holm=next(adjusted)) for each in family]


def _contrast(measure: str, side: str, first: str, second: str, samples: Samples) -> Contrast:
    sizes, effect = (len(samples.first), len(samples.second)), inference.a12(samples)
    difference = statistics.fmean(samples.first) - statistics.fmean(samples.second)
    low = high = test = None
    if samples.testable:
        low, high = inference.a12_interval(effect, *sizes)
        test = inference.SIGNED_RANK if samples.paired else inference.RANK_SUM
    p = inference.rank_test(samples)
    return Contrast(measure, side, first, second, *sizes, difference, effect, low, high, test, p)


def _fewest_apart(tests: int) -> int:
    return next(n for n in itertools.count(2) if 2 / math.comb(2 * n, n) * tests <= LEVEL)
