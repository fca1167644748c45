"""The paper's operators on whole teams."""

import random
from collections.abc import Mapping
from typing import Any

from sandbox.brains import KINDS
from sandbox.brains.base import Breeder, Modular, Part
from sandbox.config import Config
from sandbox.evolution.classes import Squad
from sandbox.game import Game, Side
from sandbox.teams import Team


class TeamOperators:
    """Operators for one side. Like DEAP's own, they draw from the global `random`."""

    def __init__(self, game: Game, side: Side, config: Config) -> None:
        kind, run_settings = KINDS[config.brain], getattr(config, config.brain)
        game, parts = game.offering(config), parts_of(game, side, config)
        breeders = {
            part: kind.part_breeder(game, part, run_settings)
            if isinstance(kind, Modular)
            else kind.breeder(game, part.role, run_settings)
            for part in dict.fromkeys(parts.values())
        }
        self._breeders: Mapping[str, Breeder[Any]] = {m: breeders[parts[m]] for m in parts}
        self._peers = {m: [peer for peer in parts if parts[peer] == parts[m]] for m in parts}
        self._roles = {m: part.role for m, part in parts.items()}
        self._blank, self._settings = blank_team(game, side.name, config), config.evolution

    def create(self) -> Team:
        rng = _fork()
        return _with(self._blank, {m: breeder.random(rng) for m, breeder in self._breeders.items()})

    def mate(self, team: Team, other: Team) -> Team:
        """Some members are crossed, each with a member of the other team in the same role."""
        rng = _fork()
        if self._settings.like_with_like:
            pairs = ((m, team.genomes[m], other.genomes[m]) for m in self._members(team))
            return _with(team, {m: self._breeders[m].crossover(a, b, rng) for m, a, b in pairs})
        crossed = {
            m: self._breeders[m].crossover(team.genomes[m], self._peer(other, m), rng)
            for m in self._some_members(team)
        }
        return _with(team, crossed)

    def mutate(self, team: Team) -> Team:
        rng = _fork()
        members = self._some_members(team)
        if self._settings.unison and random.random() < self._settings.unison:
            seed, peers = rng.getrandbits(64), self._peers[rng.choice(members)]
            alike = {
                m: self._breeders[m].mutate(team.genomes[m], random.Random(seed)) for m in peers
            }
            return _with(team, alike)
        return _with(team, {m: self._breeders[m].mutate(team.genomes[m], rng) for m in members})

    def trade(self, team: Team, other: Team) -> Team:
        """Some members are replaced, each by a member of the other team in the same role."""
        return _with(team, {m: self._peer(other, m) for m in self._some_members(team)})

    def _members(self, team: Team) -> list[str]:
        """Those that are being bred, with their parts."""
        role = team.role if isinstance(team, Squad) else None
        return [m for m in self._roles if role in (None, self._roles[m])]

    def _some_members(self, team: Team) -> list[str]:
        members = self._members(team)
        certain, rate = random.choice(members), self._settings.member_rate
        return [m for m in members if m == certain or random.random() < rate]

    def _peer(self, team: Team, member: str) -> Any:
        return team.genomes[random.choice(self._peers[member])]


def parts_of(game: Game, side: Side, config: Config) -> dict[str, Part]:
    """The members, and then whatever else a run breeds for that side."""
    kind, parts = KINDS[config.brain], {m: Part(role) for m, role in side.members.items()}
    if isinstance(kind, Modular):
        parts |= kind.parts(game, side, getattr(config, config.brain))
    return parts


def blank_team(game: Game, side: str, config: Config) -> Team:
    """All that a side's teams have in common in a run, with blanks where they have genomes."""
    kind, parts = KINDS[config.brain], parts_of(game, game.sides[side], config)
    blanks = dict.fromkeys(parts, kind.blank) if isinstance(kind, Modular) else {}
    return Team(game.name, side, kind.name, config.part(kind.settings, kind.name), blanks)


def _fork() -> random.Random:
    return random.Random(random.getrandbits(64))


def _with(team: Team, genomes: Mapping[str, Any]) -> Team:
    return Team(team.game, team.side, team.brain, team.settings, {**team.genomes, **genomes})
