"""A Turing test's built-in bots. The fuzzy ones evolve toward being taken for human."""

import collections
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from sandbox.brains.base import Brain
from sandbox.brains.fuzzy import FuzzyBreeder, FuzzyRunSettings, Rulebook, read_rulebook
from sandbox.errors import InputError
from sandbox.game import deal, game_at
from sandbox.live.verdicts import BUILT_IN, Life, Player, Verdicts
from sandbox.match import Fixture
from sandbox.teams import Team

IDENTIFICATIONS = 5  # as a bot, after which it changes


@dataclass(eq=False)
class Resident:
    player: Player
    team: Team
    member: str
    origin: str = ""  # a digest of the fuzzy rules that it began with, if it has any
    rules: Rulebook | None = None
    called_bot: int = 0
    called_human: int = 0

    def brain(self) -> Brain:
        return self.rules or self.team.brain_of(self.member)

    @property
    def humanness(self) -> tuple[float, int]:
        return self.called_human / max(self.called_bot + self.called_human, 1), self.called_human


class Residents:
    def __init__(
        self, first: Fixture, names: Sequence[str], verdicts: Verdicts, rng: Random
    ) -> None:
        self._game, self._verdicts, self._rng = game_at(first.game), verdicts, rng
        agents, counts = self._game.agents(first.settings), collections.Counter[str]()
        self.all: list[Resident] = []
        for team, (seat, member) in zip(deal(agents, first.teams), agents, strict=True):
            counts[name := Path(names[seat]).name] += 1
            self.all.append(Resident(Player(f"{name} {counts[name]}", BUILT_IN), team, member))
            if isinstance(rules := team.genomes.get(member), Rulebook):
                self._revive(self.all[-1], rules)

    def judged(self, bot: Resident, as_human: bool) -> Resident | None:
        """If that makes it mutate, gives the bot with which it then crossed."""
        if bot.rules is None:
            return None
        bot.called_human += as_human
        bot.called_bot += not as_human
        best = None
        if bot.called_bot >= IDENTIFICATIONS:
            kin = [other for other in self.all if other.origin == bot.origin]
            best = max(kin, key=lambda other: other.humanness)
            breeder = FuzzyBreeder(bot.rules, FuzzyRunSettings())
            mutant = breeder.mutate(bot.rules, self._rng)
            bot.rules = breeder.crossover(mutant, best.rules or mutant, self._rng)
            bot.called_bot = bot.called_human = 0
        life = Life("\n".join(bot.rules.lines()), bot.called_bot, bot.called_human)
        self._verdicts.keep(bot.player.name, bot.origin, life)
        return best

    def _revive(self, bot: Resident, rules: Rulebook) -> None:
        text = "\n".join(rules.lines())
        bot.origin = hashlib.sha256(text.encode()).hexdigest()[:16]
        life = self._verdicts.life_of(bot.player.name, bot.origin) or Life(text)
        try:
            bot.rules = read_rulebook(self._game, life.rules)
        except ValueError as error:
            raise InputError(f"{self._verdicts.path}: {bot.player.name}: {error}") from None
        bot.called_bot, bot.called_human = life.called_bot, life.called_human
