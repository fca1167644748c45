"""What a game declares to the sandbox, and how games are found."""

import copy
import functools
import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from sandbox import trust
from sandbox.clock import ticks_in
from sandbox.errors import InputError, unknown
from sandbox.faculties import with_faculties
from sandbox.keymap import Keymap
from sandbox.ledger import EventTypes
from sandbox.look import Look, PlainLook
from sandbox.scripts import Script, is_script
from sandbox.settings import Section, value_of
from sandbox.signals import Actions, Kind, Rows, Sense, Senses

type LevelName = int | str  # a seed, or the path of a file

IDLE = "idle"
OBJECT_OF_INTEREST = "my-object-of-interest"
GENERAL_PRESETS = Path(__file__).parent / "presets"  # for those that a game lacks


@dataclass(frozen=True, eq=False)
class Side:
    """A kind of team, with a population of its own."""

    name: str
    members: Mapping[str, str]  # each one's role; members of one role can be traded
    default_team: str = IDLE


class Seat(NamedTuple):
    """A place in a match, which one team of a side fills."""

    side: Side
    scores: bool = True


class Agent(NamedTuple):
    seat: int
    member: str  # of the team in that seat


def deal[T](agents: Sequence[Agent], groups: Sequence[Sequence[T]]) -> list[T]:
    """For each agent, the next of its seat's group, which starts again when it runs out."""
    turns = [itertools.cycle(group) for group in groups]
    return [next(turns[agent.seat]) for agent in agents]


class Rules(Protocol):
    """One match of a game. On each tick it senses, acts and, after the physics, referees.

    If agents can leave play before the end, it keeps a boolean for each in an array called `out`.
    Unless the first bodies are the agents', in order, its method `agent_places` has theirs.
    If bodies come and go in a large level, it sets `tight`, which `World` explains.
    """

    gravity: float
    bodies: NDArray[np.void]  # of BODY, already in their starting places
    ledger: NDArray[np.void]  # one record of `ledger_type`

    def sense(self, wanted: NDArray[np.int64], senses: Rows) -> None:
        """Fill in at least the (agent, sense number) pairs that are wanted."""

    def act(self, actions: Rows) -> None:
        """Turn actions into forces on the bodies."""

    def referee(self) -> bool:
        """Apply the rules to what moved, and say whether the game has ended before its time."""

    def nudges(self) -> Sequence[float] | NDArray[np.float64]:
        """What each agent's fitness gains beside its rewards."""


class TuringTest(NamedTuple):
    """A mode in which players say which of the others are people. Its rules are `Judged`."""

    setting: str  # the boolean that turns it on
    team: str  # the built-in one that fills the places


class Judged(Protocol):
    """Rules that record each verdict as the event `said-bot` or `said-human`, with no caption."""

    def recast(self, humans: Sequence[bool]) -> None:
        """Every agent is now somebody else, and starts afresh. These say who is a person."""


def _one_place(_settings: Any, _training: bool) -> Sequence[None]:
    return (None,)


def _each_member(seats: Sequence[Seat], _settings: Any) -> list[Agent]:
    return [
        Agent(index, member) for index, seat in enumerate(seats) for member in seat.side.members
    ]


_USUAL: Any = None  # for a field whose default depends on the others


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    name: str
    seats: tuple[Seat, ...]
    senses: Senses
    actions: Actions
    start: Callable[[Any, int, int, Any], Rules]  # from settings, seed, limit of ticks and level
    version: int = 1  # of the rules: raised whenever the same match could end differently
    # From settings, in seat order. By default, one for each member of each seat's side.
    agents: Callable[[Any], Sequence[Agent]] = _USUAL
    events: EventTypes = field(default_factory=EventTypes)
    settings: type[Section] = Section
    # Prefixes of those that `play` does not take from a run.
    training_settings: tuple[str, ...] = ()
    # From settings, and whether it is for training. A game with one fixed place gives (None,).
    levels: Callable[[Any, bool], Sequence[LevelName | None]] = _one_place
    seconds: float = 30.0  # the length of a game, unless told otherwise
    # Actions that a Push brain finds on CODE, the first on top. By default, the first declared.
    instincts: tuple[str, ...] = ()
    folder: Path | None = None  # holds presets/NAME.toml and teams/SIDE/NAME.toml
    look: Callable[[Any], Look] = PlainLook  # from the Match that is to be shown
    keymap: Keymap | None = None  # by default, the first instinct and the boolean actions
    turing_test: TuringTest | None = None
    script: Script | None = field(default=None, repr=False)  # set by `find_game`, for a path

    def __post_init__(self) -> None:
        self._check()
        each_member = functools.partial(_each_member, self.seats)
        senses, actions = with_faculties(self.senses, self.actions)
        usual = {
            "senses": senses,
            "actions": actions,
            "agents": each_member if self.agents is _USUAL else self.agents,
            "instincts": self.instincts or (next(iter(self.actions)).name,),
            "_identity": self.script.digest if self.script else id(self),
        }
        vars(self).update(usual)

    def __eq__(self, other: object) -> bool:
        """Copies of one file, such as runs keep, are one game."""
        return isinstance(other, Game) and vars(self)["_identity"] == vars(other)["_identity"]

    def __hash__(self) -> int:
        return hash(vars(self)["_identity"])

    @property
    def address(self) -> str:
        """What `find_game` finds it by in any process: its name, or its file's absolute path."""
        return self.script.path if self.script else self.name

    @functools.cached_property
    def sides(self) -> dict[str, Side]:
        return {seat.side.name: seat.side for seat in self.seats}

    @functools.cached_property
    def object_of_interest(self) -> Sense:
        """What new brains start from: the sense of that name, else the first vector or sense."""
        return min(self.senses, key=lambda s: (s.name != OBJECT_OF_INTEREST, -s.kind.width))

    def offering(self, settings: Section) -> Game:
        """The same game, with the extra senses and actions that those settings turn on."""
        return self.with_extras(name for name in self._extras if value_of(settings, name))

    def with_extras(self, settings: Iterable[str]) -> Game:
        """Likewise, given the names of the settings that are on."""
        extras = frozenset(settings) - {""}
        return _offering(self, extras) if extras else self

    @functools.cached_property
    def _extras(self) -> set[str]:
        signals = [*self.senses.by_name.values(), *self.actions.by_name.values()]
        return {signal.extra for signal in signals} - {""}

    def preset(self, name: str) -> Path:
        presets = _files_by_name(GENERAL_PRESETS, "*.toml") | self._files("presets/*.toml")
        if name.lower() not in presets:
            raise unknown("preset", name, presets)
        return presets[name.lower()]

    def built_in_teams(self, side: Side) -> dict[str, Path | None]:
        """Their files. Every side has an idle team, which needs none.

        Only an installed game has teams in Python: the folder of a file may be a stranger's run.
        """
        teams = self._files(f"teams/{side.name}/*.toml")
        policies = {} if self.script else self._files(f"teams/{side.name}/*.py")
        return {IDLE: None, **teams, **policies}

    def _files(self, pattern: str) -> dict[str, Path]:
        return {} if self.folder is None else _files_by_name(self.folder, pattern)

    def _check(self) -> None:
        if not all(isinstance(seat, Seat) for seat in self.seats):
            raise InputError("seats is a tuple of Seat, such as (Seat(side),)")
        sides = [seat.side for seat in self.seats]
        for name in [self.name, *(n for side in sides for n in (side.name, *side.members))]:
            if not re.fullmatch("[a-z][a-z0-9_-]*", name):
                raise InputError(f"{name!r}: a name has lower-case letters, digits, - and _")
        needs = {
            "a seat that scores": any(seat.scores for seat in self.seats),
            "one Side for all the seats with its name": len(set(sides)) == len(self.sides),
            "a member in each side": all(side.members for side in sides),
            "a sense": self.senses.offered,
            "an action": self.actions.offered,
        }
        for need, met in needs.items():
            if not met:
                raise InputError(f"{self.name} needs {need}")
        for name in set(self.instincts) - self.actions.by_name.keys():
            raise unknown("action", name, self.actions.by_name, "instincts")
        booleans = [s.name for s in self.senses.by_name.values() if s.kind is Kind.BOOLEAN]
        for action in self.actions:
            if action.when is not None and action.when not in booleans:
                raise unknown("boolean sense", action.when, booleans, action.name)
        ticks_in(self.seconds)


@functools.lru_cache(maxsize=64)
def _offering(game: Game, extras: frozenset[str]) -> Game:
    other = copy.copy(game)
    vars(other).update(senses=game.senses.offering(extras), actions=game.actions.offering(extras))
    return other


_from_files: dict[str, Game] = {}  # by address and by name, as each was last loaded


@functools.cache
def game_names() -> tuple[str, ...]:
    """Of those that are installed."""
    return tuple(sorted(entry_points(group="evopitch.games").names))


def known_games() -> list[str]:
    """The names that a team file may give: those, and of the files that this process has run."""
    return list(dict.fromkeys([*game_names(), *(game.name for game in _from_files.values())]))


def find_game(name: str | Path) -> Game:
    """The game of that name in the entry-point group `evopitch.games`, or of that Python file.

    A file is read afresh and run. So this takes only what the user named, never a file's word.
    """
    if isinstance(name, Game):
        raise InputError(
            f"{name.name}: give the path of a .py file that defines it as GAME, since runs and"
            f" workers need its text; in a notebook, start its cell with %%writefile {name.name}.py"
        )
    if is_script(name):
        return load_game(Script.read(name))
    plain = str(name).strip().lower()
    return _from_files.get(plain) or _installed(plain)


def game_at(address: str) -> Game:
    """As `find_game`, but a file that has been run is not read again: edits change no series."""
    return _from_files.get(address) or find_game(address)


def load_game(script: Script) -> Game:
    if not script.mentions("GAME"):
        raise InputError(
            f"{script.path}: a game's file defines GAME; for a policy, name the game before it"
        )
    # Named by its text alone, so that its settings unpickle wherever a copy has been run.
    declared = getattr(script.run(f"evopitch_game_{script.digest[:16]}"), "GAME", None)
    if not isinstance(declared, Game):
        raise InputError(f"{script.path}: GAME must be a Game, not {declared!r:.60}")
    if declared.name in game_names():
        raise InputError(
            f"{script.path}: {declared.name} is an installed game; choose another name"
        )
    trust.remember(script)
    beside = Path(script.path).with_suffix("")  # where a run keeps its copy of the teams
    folder = beside if (beside / "teams").is_dir() else declared.folder or beside
    game = replace(declared, script=script, folder=folder)
    _from_files[game.name] = _from_files[game.address] = game
    return game


@functools.cache
def _installed(name: str) -> Game:
    for entry in entry_points(group="evopitch.games", name=name):
        return entry.load()
    raise InputError(f"{unknown('game', name, game_names())} (or give a .py file)")


def _files_by_name(folder: Path, pattern: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob(pattern))}
