"""Stripping a team down to what affects its play, and confirming that in fresh matches."""

import dataclasses
import functools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from sandbox.analysis.entrants import default
from sandbox.analysis.situations import first_differences, sensed_by_role, with_rare_situations
from sandbox.brains import KINDS
from sandbox.brains.base import Evidence, Modular, Situation
from sandbox.clock import TICK_SECONDS
from sandbox.errors import InputError, check_range
from sandbox.evolution.folder import RunFolder
from sandbox.game import Game, Side, find_game
from sandbox.lookup import TeamSpec, built_in_team, find_team
from sandbox.match import Fixture, Match, Result, ending
from sandbox.seats import seats_of
from sandbox.seeds import MAX_SEED, derive_seed
from sandbox.series import arrange, load_team
from sandbox.signals import Rows
from sandbox.teams import Team, read_team

MAX_GAMES = 1000
_ATTEMPTS = 5
_FULL_GAME_EFFORT = 1000  # brains that can do more in a tick get shorter games


class Simplified(NamedTuple):
    team: Team
    games: int  # fresh ones that it played exactly as the original did; 0 if it is the original
    ticks: int  # in those games


class _Verdict(NamedTuple):
    ticks: int | None  # of the fresh games, if all were played alike
    failures: list[tuple[str, Situation]]  # or else which members first differed, and where


def simplify(
    game: str | Path,
    side: str,
    team: TeamSpec,
    *,
    games: int = 10,
    seed: int = 0,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Simplified:
    """A team without the parts that make no difference to its actions.

    It is studied in so many `games`, and must then play as many fresh ones exactly as before. The
    rules are those that `play` would use.
    """
    check_range("games", games, 1, MAX_GAMES)
    check_range("seed", seed, 0, MAX_SEED)
    original, found = load_team(game, side, team), find_game(game)
    if original.brain not in KINDS:
        raise InputError("a Python policy cannot be simplified")
    trials = _Trials(found, found.sides[side], team, games, seed, config, settings)
    roles = found.sides[side].members
    doubted = list(roles)
    counterexamples: dict[str, list[Situation]] = {role: [] for role in roles.values()}
    shorter: dict[str, Mapping[str, Any]] = {}  # by member, all that its brain is made of
    for attempt in range(_ATTEMPTS):
        for member in doubted:
            evidence = Evidence(
                functools.partial(trials.senses, member), counterexamples[roles[member]]
            )
            shorter[member] = _simplified_member(found, original, member, evidence)
        kept = {name: genome for parts in shorter.values() for name, genome in parts.items()}
        genomes = {name: kept[name] for name in original.genomes if name in kept}
        candidate = dataclasses.replace(original, genomes=genomes)
        if candidate == original:
            break
        ticks, failures = trials.confirm(candidate, attempt)
        if ticks is not None:
            return Simplified(candidate, games, ticks)
        if not failures:  # the games differed though no action did, so nothing can be confirmed
            break
        for member, situation in failures:
            counterexamples[roles[member]].append(situation)
        # A whole role, since its members may share a program.
        doubted = [m for m in roles if any(roles[m] == roles[failed] for failed, _ in failures)]
    return Simplified(original, 0, 0)


def _simplified_member(
    game: Game, team: Team, member: str, evidence: Evidence
) -> Mapping[str, Any]:
    if isinstance(kind := KINDS[team.brain], Modular):
        return kind.simplified_member(game, team.genomes, member, team.settings, evidence)
    return {member: kind.simplified(game, team.genomes[member], team.settings, evidence)}


class _Trials:
    """Matches of one team, in each of its seats in turn, against varied opponents."""

    def __init__(
        self,
        game: Game,
        side: Side,
        spec: TeamSpec,
        games: int,
        seed: int,
        config: str | Path | None,
        settings: Mapping[str, Any] | None,
    ) -> None:
        self._game, self._side, self._games, self._seed = game, side, games, seed
        self._team, run = find_team(spec, game, side)
        self._seats = seats_of(game, side.name)
        before = [seat.side.default_team for seat in game.seats[: self._seats[0]]]
        self._usual = arrange(game, [*before, spec], seed, None, config, settings)
        self._opponents = {name: _opponents(game, each, run) for name, each in game.sides.items()}
        # A copy, so that it stays as it was when a candidate takes the place of the team itself.
        self._opponents[side.name].append(dataclasses.replace(self._team))
        self._senses: dict[str, Rows] = {}

    def senses(self, member: str) -> Rows:
        if not self._senses:
            # The default teams show what a role can meet, even if this team never gets there.
            defaults = [default(self._game, seat.side.name).team for seat in self._game.seats]
            fixtures = [self._fixture(defaults, self._seed), *self._fixtures("study")]
            for role, rows in sensed_by_role(self._side, fixtures).items():
                seed = derive_seed(self._seed, "simplify", role)
                self._senses[role] = with_rare_situations(self._game, rows, seed)
        return self._senses[self._side.members[member]]

    def confirm(self, candidate: Team, attempt: int) -> _Verdict:
        ticks = 0
        for fixture in self._fixtures("confirm", attempt):
            teams = tuple([candidate if t is self._team else t] for [t] in fixture.teams)
            changed = fixture._replace(teams=teams)
            result, bodies = _ending(fixture)
            if _ending(changed) != (result, bodies):
                return _Verdict(None, first_differences(fixture, changed))
            ticks += result.ticks
        return _Verdict(ticks, [])

    def _fixtures(self, *place: str | int) -> Iterator[Fixture]:
        for number in range(self._games):
            seed = derive_seed(self._seed, "simplify", *place, number)
            rng = Random(seed)
            teams = [rng.choice(self._opponents[seat.side.name]) for seat in self._game.seats]
            teams[self._seats[number % len(self._seats)]] = self._team
            yield self._fixture(teams, seed)

    def _fixture(self, teams: Sequence[Team], seed: int) -> Fixture:
        effort = max(
            KINDS[team.brain].effort(genome, team.settings)
            for team in teams
            for genome in team.genomes.values()
        )
        seconds = self._usual.seconds * _FULL_GAME_EFFORT / max(effort, _FULL_GAME_EFFORT)
        seated = tuple([team] for team in teams)
        return self._usual._replace(teams=seated, seed=seed, seconds=max(seconds, TICK_SECONDS))


def _opponents(game: Game, side: Side, run: RunFolder | None) -> list[Team]:
    """The built-in teams, and the first, middle and latest champions of a run."""
    teams = [built_in_team(game, side, name) for name in game.built_in_teams(side)]
    teams = [team for team in teams if team.brain in KINDS]
    if run is not None:
        # People delete champions to save space, so these are chosen among those that are there.
        paths = sorted(run.path.glob(f"champions/*/{side.name}.toml"))
        chosen = [*paths[:1], *paths[len(paths) // 2 :][:1], *paths[-1:]]
        teams += (read_team(path, game) for path in dict.fromkeys(chosen))
    return teams


def _ending(fixture: Fixture) -> tuple[Result, bytes]:
    with Match(fixture) as match:
        match.run()
        return ending(match)
