"""What every game promises, as checks that run on any game. Each one's docstring is its promise."""

import itertools
import pickle
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from push_gp.limits import MAX_COMPONENT
from sandbox import recording
from sandbox.brains import KINDS
from sandbox.brains.push import vocabulary
from sandbox.brains.python import PythonBrain
from sandbox.clock import TICKS_PER_SECOND
from sandbox.config import configure, file_layer
from sandbox.errors import InputError, unknown
from sandbox.faculties import own_slots
from sandbox.game import Game, find_game
from sandbox.lookup import built_in_team
from sandbox.match import Fixture, Match, ending, located
from sandbox.replay import read_replay
from sandbox.series import arrange
from sandbox.signals import Kind, Rows
from sandbox.teams import Team, read_team

_SECONDS = 10.0
_SEEDS = range(3)
_MUTATIONS = 20


class BrokenPromise(InputError):
    """A game does something that Evopitch cannot work with."""


def check_game(game: str | Path) -> list[str]:
    """Run every check, and return the promises kept. Raises InputError at the first broken."""
    found = find_game(game)
    for check in CHECKS:
        try:
            located(check)(found)
        except BrokenPromise as error:
            raise BrokenPromise(f"{game}: {error}\nIt must hold that: {check.__doc__}") from None
    return [str(check.__doc__) for check in CHECKS]


def declarations(game: Game) -> None:
    """Each sense and action has a line of help, and a name that Push can read as its own."""
    try:
        known = vocabulary(game)
        for signal in [*game.senses, *game.actions]:
            _require(signal.help.strip(), f"{signal.name} has no help")
            _require(known.parse(signal.name).tokens == [signal.name], f"{signal.name} is no word")
    except ValueError as error:
        raise BrokenPromise(error) from None
    roles = {role for side in game.sides.values() for role in side.members.values()}
    for signal in [*game.senses, *game.actions]:
        for role in set(signal.roles) - roles:
            raise BrokenPromise(unknown("role", role, sorted(roles), signal.name))
    for sense in game.senses:
        _require(sense.scale > 0, f"the scale of {sense.name} is not above 0")


def presets_and_teams(game: Game) -> None:
    """Its presets and built-in teams can be read, and each side's default is one of them."""
    for name in ("default", "smoke", "paper"):
        configure(game, [file_layer(game, game.preset(name))])
    for side in game.sides.values():
        teams = {name: built_in_team(game, side, name) for name in game.built_in_teams(side)}
        _require(side.default_team in teams, f"{side.name} have no team {side.default_team}")
        for name, team in teams.items():
            _require(team.side == side.name, f"{name} is filed under {side.name}")


def agents(game: Game) -> None:
    """Agents come in seat order, some for every seat, and each is a member of its seat's side."""
    found = game.agents(_fixture(game, 0).settings)
    seats = [seat for seat, _ in itertools.groupby(agent.seat for agent in found)]
    _require(seats == list(range(len(game.seats))), f"the agents' seats run {seats}")
    for seat, member in found:
        _require(member in game.seats[seat].side.members, f"seat {seat} has no member {member}")


def senses(game: Game) -> None:
    """A sense is finite, a boolean is 0 or 1, and neither depends on which others are read."""
    with Match(_fixture(game, 0)) as match:
        while not match.over:
            together = _sensed(match)
            if match.tick % TICKS_PER_SECOND == 0:
                for name in game.senses.numbers:
                    _check_sense(match, name, together)
            match.step()


def _check_sense(match: Match, name: str, together: Rows) -> None:
    sense, number = match.game.senses.by_name[name], match.game.senses.numbers[name]
    slots = np.s_[:, sense.slot : sense.slot + sense.kind.width]
    values, alone = together[slots], _blank_senses(match)
    match.rules.sense(np.array([(agent, number) for agent in range(len(match.agents))]), alone)
    _require(np.isfinite(values).all(), f"{name} is not finite")
    _require((values == alone[slots]).all(), f"{name} differs when read again")
    if sense.kind is Kind.BOOLEAN:
        _require(np.isin(values, (0, 1)).all(), f"{name} is neither 0 nor 1")


def repeatability(game: Game) -> None:
    """A seed fixes a match, whatever is sensed and whatever other match is played beside it."""
    for seed in _SEEDS:
        fixture = _fixture(game, seed)
        with Match(fixture) as alone:
            alone.run()
        with Match(fixture) as watched, Match(_fixture(game, seed + 1)) as other:
            while not watched.over:
                _sensed(watched)
                watched.step()
                if not other.over:
                    other.step()
        _require(ending(alone) == ending(watched), f"seed {seed} gave two different matches")


def wild_actions(game: Game) -> None:
    """Bodies, senses and fitness stay finite under actions of any size, as evolution will try."""
    rng = Random(0)

    def flail(_senses: object) -> dict[str, Any]:
        size = rng.choice([0.0, 1e-300, 1.0, MAX_COMPONENT])
        return {
            action.name: rng.random() < 0.5
            if action.kind is Kind.BOOLEAN
            else [size * rng.uniform(-1, 1) for _ in range(action.kind.width)]
            for action in game.actions
        }

    with Match(_fixture(game, 0)) as match:
        for agent in range(len(match.agents)):
            match.set_brain(agent, PythonBrain(flail, senses=()))
        while not match.over:
            match.step()
            bodies = np.abs(match.rules.bodies["position"])
            _require((bodies < 1e6).all(), f"a body was 1,000 km away on tick {match.tick}")
            _require(np.isfinite(_sensed(match)).all(), f"a sense overflowed on tick {match.tick}")
        nudges = match.rules.nudges()
        _require(np.shape(nudges) == (len(match.agents),), "it needs one nudge for each agent")
        _require(np.isfinite(match.result().agent_fitness).all(), "a fitness is not finite")


def brains(game: Game) -> None:
    """Every kind of brain can be bred for it, kept in a team file, and sent to a worker to play."""
    for kind in KINDS:
        fixture = _fixture(game, 0, kind)
        sent = pickle.loads(pickle.dumps(fixture))
        _require(sent.play() == fixture.play(), f"a copy of a match of {kind} played otherwise")
        with tempfile.TemporaryDirectory() as folder:
            for (team,) in fixture.teams:
                team.save(path := Path(folder, "team.toml"))
                _require(read_team(path, game) == team, f"a {kind} team changed in its file")


def replays(game: Game) -> None:
    """Recording changes no match, and gives a replay that can be read, with a figure an agent."""
    fixture = _fixture(game, 0)
    result, written = recording.play_to_bytes(fixture, [seat.side.name for seat in game.seats])
    _require(result == fixture.play(), "the recorded match differed")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "match.replay")).write_bytes(written)
        figures = read_replay(path).scene.figures
    _require(len(figures) >= len(game.agents(fixture.settings)), "some agent has no figure")


CHECKS: tuple[Callable[[Game], None], ...] = (
    declarations,
    presets_and_teams,
    agents,
    senses,
    repeatability,
    wild_actions,
    brains,
    replays,
)


def _require(held: object, otherwise: str) -> None:
    if not held:
        raise BrokenPromise(otherwise)


def _fixture(game: Game, seed: int, brain: str = "neat") -> Fixture:
    """Between random teams. Networks are the usual, since nearly all of them move."""
    kind, rng, teams = KINDS[brain], Random(seed), []
    for side, _ in game.seats:
        genomes = {}
        for member, role in side.members.items():
            breeder = kind.breeder(game, role, kind.run_settings())
            genomes[member] = breeder.random(rng)
            for _ in range(_MUTATIONS):
                genomes[member] = breeder.mutate(genomes[member], rng)
        teams.append(Team(game.name, side.name, brain, kind.settings(), genomes))
    return arrange(game, teams, seed, min(game.seconds, _SECONDS), None, None)


def _blank_senses(match: Match) -> Rows:
    return own_slots(match.game.senses, np.zeros_like(match.wiring.senses))


def _sensed(match: Match) -> Rows:
    agents, table, rows = len(match.agents), match.game.senses, _blank_senses(match)
    match.rules.sense(np.array(list(np.ndindex(agents, len(table.numbers)))), rows)
    return rows
