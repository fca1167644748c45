"""Which champions play where, and what is made of their scores."""

from collections.abc import Sequence
from typing import NamedTuple

from sandbox.analysis.comparison.budget import Budget, stops
from sandbox.analysis.comparison.grounds import Grounds
from sandbox.analysis.comparison.groups import Group
from sandbox.analysis.comparison.inference import estimate
from sandbox.analysis.comparison.results import Outcome, Point
from sandbox.analysis.comparison.runs import UNITS, Run, Unit
from sandbox.analysis.comparison.trials import Trial, Trials


class _Final(NamedTuple):
    group: str
    run: Run
    generation: int
    test: Trial
    # For generalisation, each in the training levels and then in the unseen ones.
    champion: Sequence[Trial]
    default: Sequence[Trial]

    def outcome(self) -> Outcome:
        measures = {"score": self.test.score}
        if self.champion:
            training, unseen = (trial.score for trial in self.champion)
            # The default team never trained, so its gap shows how much easier the levels are.
            ease = self.default[0].score - self.default[1].score
            gap = training - unseen
            measures |= {"training": training, "unseen": unseen, "gap": gap, "net_gap": gap - ease}
        run, side = self.run, self.test.entrant.side
        ticks = run.spent["ticks"].get(self.generation)
        return Outcome(self.group, side, run.name, run.seed, self.generation, ticks, measures)


class Experiment:
    """Book its parts, have the trials played, and then read them."""

    def __init__(self, trials: Trials, grounds: Grounds, budget: Budget) -> None:
        self._trials, self._grounds, self._budget = trials, grounds, budget
        self._finals: list[_Final] = []
        self._stops: dict[tuple[str, str, Unit, int], list[Trial]] = {}
        self._references: list[Trial] = []

    def book_finals(self, group: Group, side: str, games: int) -> None:
        trials, grounds = self._trials, self._grounds
        for run in group.runs:
            generation = self._budget.generation_of(run)
            homes = [grounds.training[run], grounds.unseen[run]] if grounds.training else []
            test, *champion = (
                trials.of_champion(run, side, generation, ground, games)
                for ground in (grounds.test[run], *homes)
            )
            default = [trials.of_default(side, ground, games) for ground in homes]
            self._finals.append(_Final(group.name, run, generation, test, champion, default))

    def book_curves(self, group: Group, side: str, games: int, points: int) -> None:
        for unit in UNITS:
            for amount in stops(group, self._budget, unit, points):
                stop = Budget(unit, amount)
                self._stops[group.name, side, unit, amount] = [
                    self._trials.of_champion(
                        run, side, stop.generation_of(run), self._grounds.test[run], games
                    )
                    for run in group.runs
                ]

    def book_reference(self, side: str, games: int) -> None:
        """The side's default team in the champions' place, if that is one place."""
        if self._grounds.is_common:
            ground = next(iter(self._grounds.test.values()))
            self._references.append(self._trials.of_default(side, ground, games))

    def outcomes(self) -> list[Outcome]:
        return [final.outcome() for final in self._finals]

    def curves(self) -> list[Point]:
        return [Point(*at, estimate([t.score for t in each])) for at, each in self._stops.items()]

    def references(self) -> dict[str, tuple[str, float]]:
        return {each.entrant.side: (each.entrant.name, each.score) for each in self._references}
