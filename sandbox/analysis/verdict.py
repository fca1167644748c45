"""Whether evolution worked: a champion's record against two yardsticks, and what that shows."""

import functools
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.analysis.entrants import default
from sandbox.analysis.referee import Referee
from sandbox.analysis.significance import is_clear
from sandbox.analysis.standings import Tournament
from sandbox.evolution.folder import RunFolder
from sandbox.game import Game
from sandbox.match import Fixture, lead
from sandbox.seats import scoring_seats, scoring_sides, take_turn
from sandbox.teams import Team

_DUEL_SECONDS = 1800  # of game time for each record, within these numbers of games:
_FEWEST_GAMES, _MOST_GAMES = 30, 60

type Tone = Literal["good", "mixed", "bad"]


class Record(NamedTuple):
    """The games in which a champion did better than a yardstick, the same, and worse."""

    yardstick: str
    better: int
    same: int
    worse: int

    @property
    def sign(self) -> int:
        """1 if it is clearly the better, -1 if clearly the worse, else 0."""
        return int(is_clear(self.better, self.worse)) - int(is_clear(self.worse, self.better))


class Verdict(NamedTuple):
    side: str
    tone: Tone
    headline: str
    reasons: list[str]
    records: list[Record]
    head_to_head: bool  # or else each played the same opponents


def judge(
    run: RunFolder,
    finished: Sequence[int],
    held: Tournament | None,
    first: Fixture,
    referee: Referee,
) -> list[Verdict]:
    """For each side that scores, of a run with at least one finished generation."""
    game, verdicts = run.game, []
    latest = {side: run.champion(side, finished[-1]) for side in game.sides}
    built_in = {side: default(game, side).team for side in game.sides}
    leads = functools.partial(_leads, game, first, referee)
    for side in scoring_sides(game):
        yardsticks = {f"the built-in {game.sides[side].default_team}": built_in[side]}
        if len(finished) > 1:
            yardsticks = {f"generation {finished[0]}": run.champion(side, finished[0])} | yardsticks
        head_to_head = len(scoring_seats(game, side)) > 1
        if head_to_head:
            gains = [leads(latest[side], built_in | {side: rival}) for rival in yardsticks.values()]
        else:
            ours = leads(latest[side], built_in, latest)
            gains = [ours - leads(rival, built_in, latest) for rival in yardsticks.values()]
        records = list(map(_record, yardsticks, gains, strict=True))
        verdicts.append(conclude(side, records, _peak(held, side), head_to_head))
    return verdicts


def conclude(side: str, records: list[Record], peak: int | None, head_to_head: bool) -> Verdict:
    """From the records against the first champion, if that is another, and the built-in team."""
    standing = {1: "better than", 0: "not clearly different from", -1: "worse than"}
    comparisons = ", and ".join(f"{standing[r.sign]} {r.yardstick}" for r in records)
    reasons = [f"The latest champion is {comparisons}."]
    if peak is not None:
        reasons.append(f"In the tournament, generation {peak} did clearly better than it.")
    tone, headline = _headline([record.sign for record in records], peak is not None)
    return Verdict(side, tone, headline, reasons, records, head_to_head)


def _headline(signs: Sequence[int], slipped: bool) -> tuple[Tone, str]:
    if len(signs) < 2:
        return "mixed", "Too early to tell"
    progress, against_built_in = signs
    if progress < 0:
        return "bad", "Worse than at the start"
    if progress == 0:
        return "bad", "No clear progress"
    if slipped:
        return "mixed", "Improved, then slipped back"
    if against_built_in < 0:
        return "mixed", "Improved, but still behind"
    return "good", "Evolution worked"


def _peak(held: Tournament | None, side: str) -> int | None:
    """The best earlier generation, if it beats the latest or its interval lies wholly above."""
    if held is None:
        return None
    *earlier, latest = held.sides[side]
    standings = held.standings
    above = [team for team in earlier if standings[team].low > standings[latest].high]
    above += [setback.earlier for setback in held.setbacks if setback.later == latest]
    return standings[max(above, key=lambda t: standings[t].rating)].generation if above else None


def _leads(
    game: Game, first: Fixture, referee: Referee, team: Team, *line_ups: Mapping[str, Team]
) -> NDArray[np.int64]:
    """A team's lead in each game of a series, in which it meets those line-ups in turn."""
    games = min(max(2 * round(_DUEL_SECONDS / first.seconds / 2), _FEWEST_GAMES), _MOST_GAMES)
    turns = [take_turn(game, first, team, line_ups[n % len(line_ups)], n) for n in range(games)]
    results = referee.map(Fixture.play, [fixture for _, fixture in turns])
    return np.array([lead(game, r, seat) for r, (seat, _) in zip(results, turns, strict=True)])


def _record(yardstick: str, gains: NDArray[np.int64]) -> Record:
    signs = np.sign(gains).tolist()
    return Record(yardstick, signs.count(1), signs.count(0), signs.count(-1))
