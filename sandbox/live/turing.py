"""The seating of a Turing test, in which nothing but play may tell who is a bot.

If one place alone changed hands, the change would mark it. So whenever a player comes or goes,
every place and every name is dealt afresh, by chance that no seed predicts.
"""

from collections.abc import Callable, Iterable, Sequence
from random import SystemRandom
from typing import cast

from sandbox.clock import TICKS_PER_SECOND
from sandbox.game import Judged
from sandbox.live.guest import Guest
from sandbox.live.outlook import Outlook
from sandbox.live.residents import Resident, Residents
from sandbox.live.seating import Seating
from sandbox.live.verdicts import HUMAN, REMOTE_BOT, Player, Verdicts
from sandbox.match import Event, Fixture, Match

DEAL_TICKS = 15 * TICKS_PER_SECOND  # the least for which a deal with players in it stands

_NAMES = """
    Aisha Alex Ali Amir Ana Anna Ben Carlos Chen Chloe Daniel David Diego Elena Emma Eva Fatima
    Grace Hana Hassan Ines Ivan Jack James Jin Jose Julia Kai Ken Laura Leo Lily Lucas Maria Mark
    Maya Mei Mia Nadia Nina Noah Olga Omar Oscar Paul Pedro Priya Raj Rosa Ruth Sam Sara Sofia
    Tariq Tom Vera Victor Wei Yuki Yusuf Zara Zoe
""".split()  # noqa: SIM905
_SAYS_HUMAN = {"said-bot": False, "said-human": True}  # by event


class Masquerade(Seating):
    is_open = False

    def __init__(
        self, first: Fixture, teams: Sequence[str], verdicts: Verdicts, tell: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.verdicts, self._tell, self._rng = verdicts, tell, SystemRandom()
        self.residents = Residents(first, teams, verdicts, self._rng)

    def begin(self, match: Match, fixture: Fixture, outlook: Outlook) -> None:
        super().begin(match, fixture, outlook)
        self.cast: list[Guest | Resident] = []  # by agent
        self._dealt_at = 0

    def name_for(self, wanted: str, others: Iterable[Guest]) -> str:
        """Only the file of verdicts has it."""
        return wanted

    def update(self, players: Sequence[Guest]) -> list[Guest]:
        """One that has left stands idle until the next deal."""
        match, chosen = self._match, players[: len(self._match.agents)]
        if self.cast and set(chosen) == set(self.holders.values()):
            return []
        in_play = match.tick and not set(chosen).isdisjoint(self.holders.values())
        if in_play and match.tick < self._dealt_at + DEAL_TICKS:
            return []
        bots = self._rng.sample(self.residents.all, len(match.agents) - len(chosen))
        self.cast = [*chosen, *bots]
        self._rng.shuffle(self.cast)
        self.names = self._rng.sample(_NAMES, len(self.cast))
        self.holders = {n: each for n, each in enumerate(self.cast) if isinstance(each, Guest)}
        for agent, guest in self.holders.items():
            guest.agent = agent
        brains = (
            self._brain(agent, each) if isinstance(each, Guest) else each.brain()
            for agent, each in enumerate(self.cast)
        )
        self._hand_over(dict(enumerate(brains)))
        cast(Judged, match.rules).recast([_player(each).kind == HUMAN for each in self.cast])
        self._dealt_at, self.deals = match.tick, self.deals + 1
        return list(chosen)

    def observe(self, events: Sequence[Event]) -> None:
        self.verdicts.flush()
        for name, _, agent, other in events:
            if name in _SAYS_HUMAN and agent is not None and other is not None:
                self._note(self.cast[agent], other, _SAYS_HUMAN[name])

    def close(self) -> None:
        self.verdicts.close()

    def _note(self, judge: Guest | Resident, agent: int, says_human: bool) -> None:
        target = self.cast[agent]
        if isinstance(target, Guest) and target.farewell is not None:
            return
        self.verdicts.add(_player(judge), _player(target), says_human)
        if isinstance(target, Resident) and (mate := self.residents.judged(target, says_human)):
            self._match.set_brain(agent, target.brain())
            self._tell(f"{target.player.name} mutates, and crosses with {mate.player.name}.")


def _player(each: Guest | Resident) -> Player:
    if isinstance(each, Resident):
        return each.player
    return Player(each.name, HUMAN if each.join.human else REMOTE_BOT)
