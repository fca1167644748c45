"""The tick loop: senses, brains, actions, physics, referee."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray

from push_gp.jit import bound
from sandbox.brains.base import Brain, Wiring
from sandbox.clock import ticks_in
from sandbox.errors import InputError
from sandbox.faculties import own_slots, relay, supplied
from sandbox.game import Game, LevelName, deal, game_at
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import in_use
from sandbox.physics.world import World
from sandbox.scripts import is_script, locate
from sandbox.settings import Section
from sandbox.signals import Rows
from sandbox.teams import Team


class Event(NamedTuple):
    name: str
    seat: int  # to whose credit it counts
    agent: int | None
    other: int | None


class Step(NamedTuple):
    """What one tick brought."""

    events: list[Event]
    rewards: NDArray[np.float64]  # for each agent
    over: bool


@dataclass(frozen=True)
class Result:
    seed: int
    level: LevelName | None  # None in a game with one fixed place
    ticks: int
    score: list[int]  # for each seat that scores
    winner: int | None  # a seat's index; None for a draw, or if the only seat that scores has not
    stats: dict[str, list[int]]  # each a count for every seat
    fitness: list[float]  # for every seat: the mean of its agents'
    agent_fitness: list[float]


def points(game: Game, result: Result, seat: int) -> int:
    """Of a seat that scores."""
    return result.score[sum(before.scores for before in game.seats[:seat])]


def lead(game: Game, result: Result, seat: int) -> int:
    """Its points less those of the best other seat that scores, if there is one."""
    others = (other for other, each in enumerate(game.seats) if each.scores and other != seat)
    return points(game, result, seat) - max((points(game, result, o) for o in others), default=0)


class Fixture(NamedTuple):
    """All that decides a match."""

    game: str  # its address
    settings: Section
    # For each seat its team, or a group of teams that take its agents in turn.
    teams: tuple[Sequence[Team], ...]
    seed: int
    seconds: float
    levels: Sequence[LevelName | None]  # among which the seed chooses

    @property
    def level(self) -> LevelName | None:
        return self.levels[self.seed % len(self.levels)]

    def play(self) -> Result:
        with Match(self) as match:
            return match.run()

    def __reduce__(self) -> tuple[Any, ...]:
        return Fixture, (_GameFile(self.game) if is_script(self.game) else self.game, *self[1:])


class _GameFile(str):
    """Unpickling it runs the file, which defines the class of the settings that come next."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (str(self),)


def _loaded(address: str) -> str:
    return game_at(address).address


def located[F: Callable[..., Any]](function: F) -> F:
    """Tell an error in a user's game or policy by its line in their file."""

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except Exception as error:
            if found := locate(error):
                raise found from error
            raise

    return cast(F, call)


class Match:
    """One game, stepped from outside. Close it, or use it in a `with` block."""

    @located
    def __init__(self, fixture: Fixture) -> None:
        self.game = game = game_at(fixture.game)
        seated = [{(game.name, seat.side.name)} for seat in game.seats]
        if [{(team.game, team.side) for team in group} for group in fixture.teams] != seated:
            names = ", ".join(seat.side.name for seat in game.seats)
            raise InputError(f"{game.name} takes teams of {names}")
        self.seed, self.level = fixture.seed, fixture.level
        self.tick, self.limit, self.over = 0, ticks_in(fixture.seconds), False
        self.decided = False  # whether the rules have ended it, and not the clock
        self.settings: Any = fixture.settings
        self.agents = game.agents(fixture.settings)
        self.rules = game.start(fixture.settings, self.seed, self.limit, self.level)
        # For each agent, whether it has left play.
        self.out: NDArray[np.bool_] = getattr(self.rules, "out", np.zeros(len(self.agents), bool))
        senses, actions = (
            np.zeros((len(self.agents), table.width)) for table in (game.senses, game.actions)
        )
        self.wiring = Wiring(
            game.offering(fixture.settings), self.seed, senses, actions, self.agents
        )
        self.senses = own_slots(game.senses, self.wiring.senses)
        # What each agent did on the latest tick, in the slots that the game declares.
        self.actions = own_slots(game.actions, self.wiring.actions)
        self._ledger = self.rules.ledger[0]
        self._seat_of = self._ledger["seat_of"][: len(self.agents)]
        self._seat_of[:] = [agent.seat for agent in self.agents]
        self._returns = self._ledger["returns"][: len(self.agents)]
        teams = deal(self.agents, fixture.teams)
        self.brains = [t.brain_of(a.member) for t, a in zip(teams, self.agents, strict=True)]
        self._batches: dict[type[Brain], Callable[[int], object]] = {}
        self._rewire(*map(type, self.brains))
        self._act, self._referee = bound(self.rules.act, self.actions), bound(self.rules.referee)
        self._world = World(
            self.rules.bodies, self.rules.gravity, getattr(self.rules, "tight", False)
        )

    def set_brain(self, agent: int, brain: Brain) -> None:
        """Hand an agent to another brain from the next tick on."""
        self.set_brains({agent: brain})

    def set_brains(self, brains: Mapping[int, Brain]) -> None:
        """The same for several at once, which is faster."""
        old = {agent: self.brains[agent] for agent in brains}
        for brain in brains.values():  # a bad one is refused before anything changes
            self.game.senses.numbered(self._reads(brain))
        for agent, brain in brains.items():
            self.brains[agent] = brain
            if brain is not old[agent]:
                self.wiring.minds.pop(agent % len(self.agents), None)
        self._rewire(*map(type, [*old.values(), *brains.values()]))

    @located
    def sense(self) -> None:
        """Fill in `senses` now with what the brains will read on the next tick."""
        self._sense()

    def step(self) -> Step:
        """Play one tick."""
        if self.over:
            raise RuntimeError("this match is over")
        ledger = self._ledger
        ledger["event_count"], before = 0, self._returns.copy()
        self._play_until(self.tick + 1)
        events = [
            Event(self.game.events[kind].name, seat, *(None if a == NOBODY else a for a in agents))
            for kind, seat, *agents in ledger["events"][: ledger["event_count"]].tolist()
        ]
        return Step(events, self._returns - before, self.over)

    def run(self) -> Result:
        """Play to the end."""
        self._play_until(self.limit)
        return self.result()

    @located
    def result(self) -> Result:
        """How the match stands."""
        ledger, seats = self._ledger, self.game.seats
        score = {i: points for i, points in enumerate(ledger["score"].tolist()) if seats[i].scores}
        leaders = [seat for seat in score if score[seat] == max(score.values())]
        if len(score) == 1:
            leaders = [seat for seat in leaders if score[seat] > 0]
        fitness = self._returns + self.rules.nudges()
        tallies = zip(self.game.events, ledger["tallies"].tolist(), strict=True)
        return Result(
            seed=self.seed,
            level=self.level,
            ticks=self.tick,
            score=list(score.values()),
            winner=leaders[0] if len(leaders) == 1 else None,
            stats={event.tally: counts for event, counts in tallies},
            fitness=(np.bincount(self._seat_of, fitness) / np.bincount(self._seat_of)).tolist(),
            agent_fitness=fitness.tolist(),
        )

    def close(self) -> None:
        self.over = True
        self._world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @located
    def _play_until(self, stop: int) -> None:
        while self.tick < stop and not self.over:
            self._sense()
            for think in self._batches.values():
                think(self.tick)
            self._act()
            self._world.step()
            self.tick += 1
            self.decided = self._referee()
            self.over = self.decided or self.tick >= self.limit
            if self._relay is not None:
                self._relay()

    def _rewire(self, *changed: type[Brain]) -> None:
        for kind in dict.fromkeys(changed):
            brains = {i: brain for i, brain in enumerate(self.brains) if type(brain) is kind}
            if brains:
                self._batches[kind] = kind.batch(brains, self.wiring)
            else:
                del self._batches[kind]
        senses, reads = self.game.senses, [self._reads(brain) for brain in self.brains]
        pairs = [(agent, n) for agent, names in enumerate(reads) for n in senses.numbered(names)]
        wanted = np.array(pairs, dtype=np.int64).reshape(-1, 2)
        self._sense = bound(self.rules.sense, wanted, self.senses)
        self._relay = self._relay_of(set().union(*reads))

    def _reads(self, brain: Brain) -> list[str]:
        return list(brain.reads(self.wiring.game))

    def _relay_of(self, read: set[str]) -> Callable[[], None] | None:
        """What gives back memories and words after a tick, if any brain wants them."""
        tables = self.game.senses, self.game.actions
        if not (relayed := supplied(*tables) & read):
            return None
        rows = self.wiring.senses, self.wiring.actions
        places = self._places() if "hear" in relayed else None
        return relay(tables, rows, self.settings, self._seat_of, self.out, places)

    def _places(self) -> Callable[[], Rows]:
        positions = self.rules.bodies["position"][: len(self.agents)]
        if len(positions) < len(self.agents):  # agents without bodies are all in one place
            positions = np.zeros((len(self.agents), 3))
        places: Callable[[], Rows] = getattr(self.rules, "agent_places", lambda: positions)
        if np.shape(places()) != positions.shape:
            raise InputError(f"{self.game.name}: agent_places must give a position for each agent")
        return places


def ending(match: Match) -> tuple[Result, bytes]:
    """Its result and where every body is, by which two matches are known to have gone alike."""
    return match.result(), in_use(match.rules.bodies)["position"].tobytes()
