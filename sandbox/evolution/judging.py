"""Judging a generation: its pools and finals, its trials against the hall of fame, the play-off."""

import functools
import statistics
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager

from sandbox.errors import InputError
from sandbox.evolution import hall
from sandbox.evolution.classes import classes_of, combined
from sandbox.evolution.coevolution import Brood, Coevolution
from sandbox.evolution.fitness import Appearance, Values, appearances, best, evaluated, reordered
from sandbox.evolution.generation import Generation, Outcome, Populations
from sandbox.evolution.pools import Pairing, Pool, round_robin
from sandbox.match import Fixture, Result
from sandbox.seeds import seeded_globally
from sandbox.teams import Team

type Games = dict[str, dict[int, list[Appearance]]]  # by side and team


class Judge:
    """Of the generation after `before`. Its games are like `sample`."""

    def __init__(
        self,
        coevolution: Coevolution,
        before: Generation | None,
        sample: Fixture,
        play: Callable[[Iterable[Fixture], int], Iterable[Result]],
        game_played: Callable[[int, int, int], None],
    ) -> None:
        self._coevolution, self._toolbox = coevolution, coevolution.toolbox
        self._game, self._config = coevolution.game, coevolution.config
        self._play, self._game_played = play, game_played
        self._number = before.number + 1 if before else 0
        self._famous = before.hall if before else {}
        self._ticks = before.ticks_so_far if before else 0
        self._sample = sample._replace(seconds=self._config.schedule.seconds(self._number))
        self._outcomes: list[Outcome] = []
        self._hall_results: list[Result] = []

    def judge(self, brood: Brood) -> Generation:
        evolution, famous = self._config.evolution, self._famous
        teams = {side: [team for team, _ in children] for side, children in brood.items()}
        everyone = {side: [*teams[side], *famous.get(side, ())] for side in teams}
        found = self._played(everyone, self._pools(), self._trials())
        with self._seeded("evaluate"):
            values = {side: self._values(found[side]) for side in teams}
            classes = {
                name: {role: self._values(found[name], role) for role in roles}
                for name, side in self._game.sides.items()
                if evolution.classes and (roles := classes_of(side))
            }
        fitness = {side: [each[0] for each in values[side]] for side in teams}
        if evolution.finalists:
            fitness = self._after_finals(teams, fitness)
        if self._config.hall_of_fame.has_play_off(self._number):
            new = {s: self._challengers(teams[s], fitness[s], classes.get(s)) for s in teams}
            famous = self._after_play_off(new)
        return Generation(
            self._number,
            teams,
            fitness,
            ticks_so_far=self._ticks,
            objectives={s: [each[1:] for each in values[s]] for s in teams if values[s][0][1:]},
            classes=classes,
            hall=famous,
            births={side: [birth for _, birth in children] for side, children in brood.items()},
            outcomes=self._outcomes,
            hall_results=self._hall_results,
        )

    def _pools(self) -> list[Pool]:
        with self._seeded("pools"):
            return [p for island in self._coevolution.islands for p in self._toolbox.pools(island)]

    def _trials(self) -> list[Pool]:
        """Against the teams of the hall, which are numbered after their side's population."""
        if not self._famous:
            return []
        size, opponents = self._config.evolution.population, self._config.hall_of_fame.opponents
        places = {side: range(size, size + len(teams)) for side, teams in self._famous.items()}
        with self._seeded("trials"):
            return hall.trials(self._game, range(size), places, opponents)

    def _after_finals(
        self, teams: Populations, fitness: Mapping[str, Sequence[float]]
    ) -> dict[str, list[float]]:
        finalists = {side: best(fitness[side], self._config.evolution.finalists) for side in teams}
        found = self._played(teams, pools=[round_robin(self._game, finalists)] * 2)
        finals = self._scores(found, finalists)
        return {side: reordered(fitness[side], finalists[side], finals[side]) for side in teams}

    def _challengers(
        self,
        teams: Sequence[Team],
        fitness: Sequence[float],
        classes: Mapping[str, Sequence[Values]] | None,
    ) -> list[Team]:
        """The fittest teams; or teams made of the fittest of each class, the second, and so on."""
        count = self._config.hall_of_fame.challengers
        if not classes:
            return [teams[team] for team in best(fitness, count)]
        ranks = [best([each[0] for each in values], count) for values in classes.values()]
        parts = self._coevolution.parts[teams[0].side]
        return [
            combined({role: teams[team] for role, team in zip(classes, row, strict=True)}, parts)
            for row in zip(*ranks, strict=True)
        ]

    def _after_play_off(self, challengers: Populations) -> Populations:
        """The new hall, best first. No old score counts."""
        settings = self._config.hall_of_fame
        teams = {side: [*self._famous.get(side, ()), *new] for side, new in challengers.items()}
        entrants = {side: range(len(each)) for side, each in teams.items()}
        found = self._played(teams, in_hall=hall.play_off(self._game, entrants) * settings.rounds)
        ranked: dict[str, list[Team]] = {side: [] for side in teams}
        for side, scores in self._scores(found, entrants).items():
            for team in (teams[side][entrant] for entrant in best(scores, len(scores))):
                if team not in ranked[side] and len(ranked[side]) < settings.size:
                    ranked[side].append(team)
        return ranked

    def _played(
        self, teams: Populations, pools: Sequence[Pool] = (), in_hall: Sequence[Pool] = ()
    ) -> Games:
        """Play ordinary pools and those of the hall together, so that no worker waits between."""
        done, all_pools = len(self._outcomes) + len(self._hall_results), [*pools, *in_hall]
        pairings = [pairing for pool in all_pools for pairing in pool]
        ordinary = sum(map(len, pools))
        seeds = self._seed_numbers(pools, done) + _one_for_each_pool(in_hall, done + ordinary)
        fixtures = map(functools.partial(self._fixture, teams), pairings, seeds, strict=True)
        results = []
        for result in self._play(fixtures, len(pairings)):
            results.append(result)
            self._ticks += result.ticks
            self._game_played(self._number, done + len(results), done + len(pairings))
        self._outcomes += map(Outcome, pairings[:ordinary], results[:ordinary], strict=True)
        self._hall_results += results[ordinary:]
        relative = self._config.evolution.relative
        return appearances(self._game, self._coevolution.agents, all_pools, results, relative)

    def _seed_numbers(self, pools: Sequence[Pool], first: int) -> list[int]:
        """Games that have the same number have the same seed."""
        if self._config.evolution.same_seeds and not first:
            return [place for pool in pools for place in range(len(pool))]
        if self._config.evolution.relative:
            return _one_for_each_pool(pools, first)
        return list(range(first, first + sum(map(len, pools))))

    def _fixture(self, teams: Populations, pairing: Pairing, seed_number: int) -> Fixture:
        seats = zip(self._game.seats, pairing, strict=True)
        seated = tuple([teams[seat.side.name][team] for team in group] for seat, group in seats)
        seed = self._coevolution.seed(self._number, "match", seed_number)
        return self._sample._replace(teams=seated, seed=seed)

    def _scores(self, found: Games, teams: Mapping[str, Sequence[int]]) -> dict[str, list[float]]:
        with self._seeded("evaluate"):
            return {
                side: [evaluated(self._toolbox.evaluate, found[side][team])[0] for team in chosen]
                for side, chosen in teams.items()
            }

    def _values(self, found: Mapping[int, Sequence[Appearance]], role: str = "") -> list[Values]:
        """Of each team of a population, or with a role, of that class of each."""
        values = []
        for team in range(self._config.evolution.population):
            games = self._coevolution.class_views(found[team], role) if role else found[team]
            values.append(evaluated(self._toolbox.evaluate, games) + self._cases(games, role))
        if len(set(map(len, values))) > 1:
            raise InputError("evaluate must give every team of a side as many numbers")
        return values

    def _cases(self, games: Sequence[Appearance], role: str) -> Values:
        """For lexicase: what it earned against each line-up of the hall, and its statistics."""
        evolution = self._config.evolution
        if evolution.selection != "lexicase":
            return ()
        trials = [game for game in games if max(map(max, game.pairing)) >= evolution.population]
        counted = [
            event.tally
            for event in self._game.events
            if event.tally in evolution.statistics and (not role or role in (event.roles or [role]))
        ]
        return (
            *(statistics.fmean(game.earned) for game in trials),
            *(statistics.fmean(g.result.stats[name][g.seat] for g in games) for name in counted),
        )

    def _seeded(self, place: str) -> AbstractContextManager[None]:
        return seeded_globally(self._coevolution.seed(self._number, place))


def _one_for_each_pool(pools: Sequence[Pool], first: int) -> list[int]:
    return [first + turn for turn, pool in enumerate(pools) for _ in pool]
