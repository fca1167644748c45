"""What the games of a tournament add up to: tables, ratings, cycles and setbacks."""

import itertools
import statistics
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from sandbox.analysis.entrants import Entrant, Field
from sandbox.analysis.ratings import Table, pair_off, rate
from sandbox.analysis.significance import fewest_clear_wins, find_cycles, is_clear
from sandbox.match import Result
from sandbox.seats import scoring_seats

_LISTED_SETBACKS = 5


class Played(NamedTuple):
    teams: tuple[int, ...]  # in the seats that score, as indexes of the standings
    result: Result


class Standing(NamedTuple):
    name: str
    side: str
    generation: int | None
    rating: float
    low: float  # of the rating's 95% interval
    high: float
    won: int
    drawn: int
    lost: int
    lead: float  # its score less its opponent's, in a mean game
    fitness: float  # likewise the mean


class Setback(NamedTuple):
    """A later champion that is clearly worse than an earlier one, and the count of seeds."""

    later: int
    earlier: int
    better: int
    worse: int


class Tournament:
    """A finished round robin. Teams are numbered by their place in `standings`, as entered."""

    def __init__(self, field: Field, played: Sequence[Played], seconds: float) -> None:
        self.game, self.played, self.seconds = field.game.name, played, seconds
        self.neutrals = {neutral.side: neutral.name for neutral in field.neutrals}
        self.seeds = range(played[0].result.seed, played[-1].result.seed + 1)
        self._entrants, count = field.entrants, len(field.entrants)
        self.sides: dict[str, list[int]] = {}  # the teams of each side that is rated
        for team, entrant in enumerate(field.entrants):
            self.sides.setdefault(entrant.side, []).append(team)

        self.wins, self.draws = np.zeros((2, count, count), np.int64)  # [i, j]: of i against j
        self._rounds = np.zeros((len(self.seeds), count, count))
        self._leads = np.zeros_like(self._rounds)  # in points of the game, by seed
        self._alone = len(played[0].teams) == 1  # then teams "meet" by their scores on one seed
        for seed, games in itertools.groupby(played, lambda game: game.result.seed):
            scores = [zip(teams, result.score, strict=True) for teams, result in games]
            for meeting in [itertools.chain(*scores)] if self._alone else scores:
                self._tally(seed, meeting)
        fitness: list[list[float]] = [[] for _ in range(count)]
        seats = scoring_seats(field.game)
        for teams, result in played:
            for team, seat in zip(teams, seats, strict=True):
                fitness[team].append(result.fitness[seat])

        self.games = self.wins + self.wins.T + self.draws
        self.met = self.games > 0
        self.mean_lead = self._leads.sum(axis=0) / np.maximum(self.games, 1)
        self._pairs = int(self.met.sum()) // 2
        self.beats = is_clear(self.wins, self.wins.T, self._pairs)
        self.standings = [
            standing for teams in self.sides.values() for standing in self._rank(teams, fitness)
        ]
        self.cycles = find_cycles(self.beats)
        self._successions = _successions(field.entrants)
        self.setbacks = self._setbacks()

    def axes(self) -> tuple[list[int], list[int]]:
        """The rows and columns of the table of who beats whom."""
        sides, everyone = list(self.sides.values()), list(range(len(self.standings)))
        if len(sides) == 2 and not any(self.met[np.ix_(side, side)].any() for side in sides):
            return sides[0], sides[1]
        return everyone, everyone

    def share(self, team: int, opponent: int) -> float:
        """Of the games between two teams that met, with a draw as half."""
        won, drawn, lost = self.record(team, opponent)
        return (won + drawn / 2) / (won + drawn + lost)

    def record(self, team: int, opponent: int) -> tuple[int, int, int]:
        """Won, drawn and lost."""
        wins, draws = self.wins, self.draws
        return int(wins[team, opponent]), int(draws[team, opponent]), int(wins[opponent, team])

    def findings(self) -> list[str]:
        """Cycles and setbacks, or their absence, in sentences."""
        needed = fewest_clear_wins(self._pairs)
        found = [*map(self._tell_cycle, self.cycles)]
        found += map(self._tell_setback, self.setbacks[:_LISTED_SETBACKS])
        if (more := len(self.setbacks) - _LISTED_SETBACKS) > 0:
            found.append(f"In {more} more of the pairs, the later champion is the worse.")
        if self.games.max() < needed:
            advice = f"that takes --games {needed} or more"
            return [*found, f"Too few games to tell a cycle or a setback from luck: {advice}."]
        if not self.cycles:
            found.append("No significant cycle.")
        if self._successions and not self.setbacks:
            found.append("No later champion is significantly worse than an earlier one.")
        return found

    def to_json(self) -> dict[str, Any]:
        keys = ("seed", "level", "ticks", "score", "winner", "stats")
        return {
            "game": self.game,
            "seconds": self.seconds,
            "neutrals": self.neutrals,
            "standings": [standing._asdict() for standing in self.standings],
            "wins": self.wins.tolist(),
            "draws": self.draws.tolist(),
            "cycles": self.cycles,
            "setbacks": [setback._asdict() for setback in self.setbacks],
            "games": [
                {"teams": list(teams), **{key: getattr(result, key) for key in keys}}
                for teams, result in self.played
            ],
        }

    def _tally(self, seed: int, scores: Iterable[tuple[int, int]]) -> None:
        """`scores` has each team that met, with its points."""
        for (team, ours), (opponent, theirs) in itertools.permutations(scores, 2):
            self.wins[team, opponent] += ours > theirs
            self.draws[team, opponent] += ours == theirs
            place = seed - self.seeds.start, team, opponent
            self._rounds[place] += (ours > theirs) + (ours == theirs) / 2
            self._leads[place] += ours - theirs

    def _marks(self, teams: Sequence[int]) -> Table:
        """On each seed, each team's total lead. It compares teams that have the same opponents.

        Wins would say little where one side nearly always takes the game.
        """
        return self._leads[:, teams].sum(axis=2)

    def _rank(self, teams: Sequence[int], fitness: Sequence[Sequence[float]]) -> list[Standing]:
        """The standings of one side."""
        meet = not self._alone and bool(self.met[np.ix_(teams, teams)].any())
        rounds = self._rounds[:, teams][:, :, teams] if meet else pair_off(self._marks(teams))
        values, margins = rate(rounds, self.seeds.start, ranked=not meet)
        return [
            Standing(
                name=self._entrants[team].name,
                side=self._entrants[team].side,
                generation=self._entrants[team].generation,
                rating=rating,
                low=rating - margin,
                high=rating + margin,
                won=int(self.wins[team].sum()),
                drawn=int(self.draws[team].sum()),
                lost=int(self.wins[:, team].sum()),
                lead=float(self._leads[:, team].sum() / self.games[team].sum()),
                fitness=statistics.fmean(fitness[team]),
            )
            for team, rating, margin in zip(teams, values.tolist(), margins.tolist(), strict=True)
        ]

    def _setbacks(self) -> list[Setback]:
        pairs = [Setback(*pair, *self._compare(*pair)) for pair in self._successions]
        clear = [pair for pair in pairs if is_clear(pair.worse, pair.better, len(pairs))]
        return sorted(clear, key=lambda setback: setback.better - setback.worse)

    def _compare(self, team: int, other: int) -> tuple[int, int]:
        """Wins and losses; or if they never meet, the seeds on which it led by more and less."""
        if self.met[team, other]:
            return int(self.wins[team, other]), int(self.wins[other, team])
        ours, theirs = self._marks([team, other]).T
        return int((ours > theirs).sum()), int((ours < theirs).sum())

    def _tell_cycle(self, cycle: Sequence[int]) -> str:
        first, *others = map(self._title, cycle)
        return f"A cycle: {first} beats {', which beats '.join([*others, first])}."

    def _tell_setback(self, setback: Setback) -> str:
        later, earlier = self._title(setback.later), self._title(setback.earlier)
        if self.met[setback.later, setback.earlier]:
            return f"{later} loses to the earlier {earlier}, {setback.better} to {setback.worse}."
        return (
            f"Against the same opponents, {later} does worse than the earlier {earlier}"
            f" on {setback.worse} seeds, and better on {setback.better}."
        )

    def _title(self, team: int) -> str:
        entrant = self._entrants[team]
        return entrant.name if len(self.sides) == 1 else f"{entrant.name} ({entrant.side})"


def _successions(entrants: Sequence[Entrant]) -> list[tuple[int, int]]:
    """Each champion, with each earlier one of its run and side."""
    lineages = [entrant.lineage for entrant in entrants]
    generations = [entrant.generation or 0 for entrant in entrants]
    return [
        (i, j)
        for i, j in itertools.permutations(range(len(entrants)), 2)
        if lineages[i] and lineages[i] == lineages[j] and generations[i] > generations[j]
    ]
