"""A live match with its guests, a tick at a time. It knows nothing of sockets or of the clock."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sandbox.clock import TICKS_PER_SECOND
from sandbox.errors import InputError, unknown
from sandbox.game import game_at
from sandbox.live.greeting import hello_of
from sandbox.live.guest import Guest
from sandbox.live.outlook import Outlook
from sandbox.live.protocol import PROTOCOL, Chat, End, Join, Place, Roster, Tick, Waiting
from sandbox.live.seating import Seating, suits
from sandbox.match import Event, Fixture, Match, Result
from sandbox.recording import Recorder
from sandbox.replay import Replay

MAX_SILENCE = 10 * TICKS_PER_SECOND  # ticks without an `act`, after which a player is dismissed


class House(NamedTuple):
    """What holds for all of a server's matches."""

    team_names: Sequence[str]
    wait: int = 0  # players that the first needs in order to start
    spectators: bool = True
    records: bool = False


class Host:
    def __init__(
        self, first: Fixture, seating: Seating, house: House, tell: Callable[[str], None]
    ) -> None:
        """`tell` is for news that only whoever runs the server may hear."""
        self.game = game_at(first.game).offering(first.settings)
        self.hello = hello_of(self.game, seating.is_open).encoded()
        self.guests: list[Guest] = []
        self.seating, self.house, self._tell, self._needed = seating, house, tell, house.wait
        self.begin(first)

    def begin(self, fixture: Fixture) -> None:
        self.match = match = Match(fixture)
        self.joined: list[str] = []  # a name for each client that has had a place in this match
        self._outlook, self._playing = Outlook(match), False
        recorded = self.house.records
        self._recorder = Recorder(match, fixture, self.house.team_names) if recorded else None
        self._players_of: dict[int, dict[str, None]] = {}  # by agent, for the replay
        # For each guest, the latest that it has been told on each subject.
        self._told: dict[Guest, dict[str, object]] = {guest: {} for guest in self.guests}
        self.seating.begin(match, fixture, self._outlook)

    def admit(self, join: Join, wake: Callable[[], None] = lambda: None) -> Guest:
        """Raises InputError for one that cannot be served."""
        if join.protocol != PROTOCOL:
            raise InputError(f"this server speaks protocol {PROTOCOL}, not {join.protocol}")
        if join.spectate and not self.house.spectators:
            raise InputError("this server takes no spectators")
        for name in set(join.senses or ()) - self.game.senses.by_name.keys():
            raise unknown("sense", name, self.game.senses.by_name)
        seats = ", ".join(seat.side.name for seat in self.game.seats)
        if not join.spectate and not any(suits(join, self.game, a) for a in self.match.agents):
            raise InputError(f"there is no such place; the seats, from 0, are {seats}")
        if not self.seating.is_open and join.seat is not None:
            raise InputError("places in a Turing test are dealt at random: leave out the seat")
        senses = dict.fromkeys(self.game.senses.offered if join.senses is None else join.senses)
        if not self.seating.is_open:  # only clients would speak
            senses.pop("hear", None)
        guest = Guest(join, self.game, list(senses), wake)
        guest.name = self.seating.name_for(join.name, self.guests)
        self.guests.append(guest)
        self._told[guest] = {}
        self._tell(f"{guest.name} came{' to watch' * join.spectate}.")
        return guest

    def say(self, guest: Guest, text: str) -> None:
        if not self.seating.is_open:
            raise InputError("there is no chat in a Turing test: it would tell who is a client")
        line = Chat(name=guest.name, text=text).encoded()
        for each in self.guests:
            each.send(line)
        self._tell(f"<{guest.name}> {text}")

    def tick(self) -> None:
        """Play a tick on what the players last said, and send them what follows from it."""
        events: list[Event] = []
        if self._playing:
            step = self.match.step()
            self.seating.observe(events := step.events)
            if self._recorder:
                self._recorder.note(step)
        self._drop_departed()
        deals = self.seating.deals
        if not self.match.over:
            self._seat()
        if self.seating.deals != deals:
            events = []  # they would tell who had which place before
        self._playing = len(self.seating.holders) >= self._needed
        if self._playing:
            self._needed = 0
            self.match.sense()
        if any(guest.watches for guest in self.guests):
            self._outlook.capture()
        rewards = self.seating.rewards()
        for guest in self.guests:
            self._report(guest, events, rewards)

    def finish(self) -> Result:
        """End the match as it stands."""
        result = self.match.result()
        self.match.close()
        winner = result.winner if self.seating.is_open else None
        rewards = self.seating.rewards()
        own = {guest: rewards[agent] for agent, guest in self.seating.holders.items()}
        for guest in self.guests:
            guest.send(End(score=self._score(), winner=winner, reward=own.get(guest)))
        return result

    def replay(self) -> Replay:
        assert self._recorder is not None
        replay = self._recorder.replay()
        programs = list(replay.programme.programs)
        for agent, names in self._players_of.items():
            programs[agent] = f"# Played live by {', '.join(names)}. Otherwise:\n{programs[agent]}"
        return replace(replay, programme=replace(replay.programme, programs=tuple(programs)))

    def _drop_departed(self) -> None:
        for guest in self.guests.copy():
            if guest.silence > MAX_SILENCE:
                guest.dismiss(f"it sent no `act` for {MAX_SILENCE // TICKS_PER_SECOND} seconds")
            if guest.farewell is not None:
                self.guests.remove(guest)
                del self._told[guest]
                fault = f": {guest.farewell}" if guest.farewell else ""
                self._tell(f"{guest.name} left{fault}.")

    def _seat(self) -> None:
        for guest in self.seating.update([g for g in self.guests if not g.join.spectate]):
            assert guest.agent is not None
            agent, (seat, member) = guest.agent, self.match.agents[guest.agent]
            guest.rest()
            guest.send(Place(agent=agent, seat=seat, member=member, name=self.seating.names[agent]))
            self._players_of.setdefault(agent, {})[guest.name] = None
            if not self._told[guest].get("placed"):
                self._told[guest]["placed"] = True
                self.joined.append(guest.name)

    def _report(self, guest: Guest, events: Sequence[Event], rewards: list[float]) -> None:
        agent = guest.agent if guest in self.seating.holders.values() else None
        if agent is None and not guest.join.spectate:
            return self._send_if_new(guest, "waiting", Waiting(reason="Waiting for a place"))
        if guest.watches:
            self._send_if_new(guest, "scene", self._outlook.setting)
            self._send_if_new(guest, "roster", Roster.model_construct(names=self.seating.names))
        if not self._playing:
            return self._send_if_new(guest, "waiting", Waiting(reason="Waiting for more players"))
        seen = self._outlook.seen_by(agent) if guest.watches else []
        public_rewards = rewards if self.seating.is_open else []
        tick = Tick.model_construct(
            tick=self.match.tick,
            score=self._score(),
            events=self._outlook.news(events, agent, seen),
            reward=None if agent is None else rewards[agent],
            senses=None if agent is None else guest.read_senses(self.match.wiring.senses[agent]),
            view=self._outlook.sight(seen, public_rewards) if guest.watches else None,
        )
        guest.silence += agent is not None
        return guest.send(tick, perishable=True)

    def _send_if_new(self, guest: Guest, subject: str, message: Any) -> None:
        if self._told[guest].get(subject) != message:
            self._told[guest][subject] = message
            guest.send(message)

    def _score(self) -> list[int]:
        """A Turing test has no sides. And a leap in a score would mark a judge, so a client."""
        return self.match.rules.ledger[0]["score"].tolist() if self.seating.is_open else []
