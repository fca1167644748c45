"""Comparable progress: champions against the built-in teams, in the same games for every run."""

import statistics
from collections.abc import Callable

from sandbox.config import Config, configure
from sandbox.errors import InputError
from sandbox.evolution.executors import Executor
from sandbox.evolution.generation import Generation
from sandbox.files import flatten
from sandbox.game import Game
from sandbox.lookup import find_team
from sandbox.match import Fixture, Result, lead, points
from sandbox.seats import scoring_sides, take_turn
from sandbox.seeds import derive_seed
from sandbox.settings import Layer

_SEED = derive_seed(0, "benchmark")
_MARKS: dict[str, Callable[[Game, Result, int], float]] = {
    "score": points,
    "lead": lead,
    "wins": lambda _game, result, seat: result.winner == seat,
}


class Benchmark:
    def __init__(self, game: Game, config: Config, sample: Fixture) -> None:
        """`sample` is one of the run's fixtures."""
        self._game, self._settings = game, config.benchmark
        self._first = _on_unseen_levels(game, sample._replace(seed=_SEED, seconds=game.seconds))
        self._opponents = {
            name: find_team(side.default_team, game, side).team for name, side in game.sides.items()
        }

    def columns(self, generation: Generation, executor: Executor) -> dict[str, float]:
        """For generations.csv; none unless it is this generation's turn."""
        game, every, games = self._game, self._settings.every, self._settings.games
        if not every or generation.number % every:
            return {}
        row = {}
        for side in scoring_sides(game):
            team = generation.champion(side)
            turns = [take_turn(game, self._first, team, self._opponents, n) for n in range(games)]
            results = executor.map(Fixture.play, (fixture for _, fixture in turns), games)
            played = [(result, seat) for result, (seat, _) in zip(results, turns, strict=True)]
            for name, mark in _MARKS.items():
                mean = statistics.fmean(mark(game, result, seat) for result, seat in played)
                row[f"{side}_benchmark_{name}"] = round(mean, 6)
        return row


def _on_unseen_levels(game: Game, training: Fixture) -> Fixture:
    """As `play` would, unless only the run's own levels have room for its teams."""
    values = flatten(training.settings.model_dump(), game.name)
    kept = {name: v for name, v in values.items() if not name.startswith(game.training_settings)}
    rules = configure(game, [Layer(game.name, kept)]).part(game.settings)
    try:
        return training._replace(settings=rules, levels=game.levels(rules, False))
    except InputError:
        return training
