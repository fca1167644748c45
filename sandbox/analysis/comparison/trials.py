"""Playing the champions. Trials are booked first, so that one executor plays them all, once."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sandbox.analysis.comparison.opponents import Panel, line_ups
from sandbox.analysis.comparison.runs import Run
from sandbox.analysis.entrants import Entrant, champion, default
from sandbox.analysis.referee import Referee
from sandbox.errors import InputError, check_range, unknown
from sandbox.game import Game
from sandbox.match import Fixture, Result, lead, points
from sandbox.seats import is_contest, take_turn
from sandbox.seeds import MAX_SEED
from sandbox.series import MAX_GAMES


class Metric(NamedTuple):
    """What a game is worth to the team in a seat. More is better."""

    label: str
    of: Callable[[Game, Result, int], float]


def _wins(game: Game, result: Result, seat: int) -> float:
    margin = lead(game, result, seat)
    return 0.5 if margin == 0 else float(margin > 0)


METRICS = {
    "lead": Metric("lead a game", lead),
    "wins": Metric("share of games won", _wins),
    "points": Metric("points a game", points),
    "fitness": Metric("fitness a game", lambda _, result, seat: result.fitness[seat]),
}


def find_metric(game: Game, name: str | None) -> Metric:
    name = ("lead" if is_contest(game) else "points") if name is None else name.lower()
    if name not in METRICS:
        raise unknown("metric", name, METRICS)
    if name in ("lead", "wins") and not is_contest(game):
        raise InputError(f"--metric {name}: {game.name} has one seat that scores; choose points")
    return METRICS[name]


@dataclass(eq=False)
class Trial:
    """One team's games on one ground: so many against each line-up of opponents."""

    entrant: Entrant
    ground: Fixture
    games: int
    total: float = 0.0
    played: int = 0

    @property
    def score(self) -> float:
        return self.total / self.played


class Trials:
    def __init__(self, game: Game, panel: Panel, metric: Metric) -> None:
        self._game, self._metric = game, metric
        self._line_ups = {side: list(line_ups(game, panel, side)) for side in game.sides}
        self._by_ground: dict[object, dict[object, Trial]] = {}

    def of_champion(
        self, run: Run, side: str, generation: int, ground: Fixture, games: int
    ) -> Trial:
        name = run, side, generation
        return self._book(name, lambda: champion(run.folder, side, generation), ground, games)

    def of_default(self, side: str, ground: Fixture, games: int) -> Trial:
        return self._book(side, lambda: default(self._game, side), ground, games)

    def play(self, referee: Referee) -> int:
        """Give every trial its score. Returns how many games that took."""
        trials = [trial for booked in self._by_ground.values() for trial in booked.values()]
        count = sum(trial.games * len(self._line_ups[trial.entrant.side]) for trial in trials)
        if count > MAX_GAMES:
            raise InputError(
                f"that is {count:,} games, and a comparison has {MAX_GAMES:,} at most;"
                " lower --games, --curve-games or --points"
            )
        ahead, behind = itertools.tee(self._schedule())
        fixtures = (fixture for *_, fixture in ahead)
        results = referee.stream(Fixture.play, fixtures, count, trials[0].ground)
        for result, (trial, seat, _) in zip(results, behind, strict=True):
            trial.total += self._metric.of(self._game, result, seat)
            trial.played += 1
        return count

    def _book(
        self, name: object, load: Callable[[], Entrant], ground: Fixture, games: int
    ) -> Trial:
        place = ground.settings.model_dump_json(), repr(ground.levels), ground.seed
        booked = self._by_ground.setdefault(place, {})
        if (name, games) not in booked:
            check_range("the last game's seed", ground.seed + games - 1, 0, MAX_SEED)
            booked[name, games] = Trial(load(), ground, games)
        return booked[name, games]

    def _schedule(self) -> Iterator[tuple[Trial, int, Fixture]]:
        """Seed by seed, because a level takes longer to generate than a short game to play."""
        for booked in self._by_ground.values():
            for turn in range(max(trial.games for trial in booked.values())):
                for trial in booked.values():
                    if turn < trial.games:
                        yield from self._games(trial, turn)

    def _games(self, trial: Trial, turn: int) -> Iterator[tuple[Trial, int, Fixture]]:
        for others in self._line_ups[trial.entrant.side]:
            yield trial, *take_turn(self._game, trial.ground, trial.entrant.team, others, turn)
