"""Finding the team that a user means: a built-in name, a file, a run's champion or a policy."""

import os.path
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sandbox.brains.push import PushKind
from sandbox.config import is_run
from sandbox.errors import InputError, unknown
from sandbox.evolution.folder import RunFolder
from sandbox.game import Game, Side, find_game, game_names, load_game
from sandbox.policies import Driver, Policy, as_policy
from sandbox.scripts import Script, is_script
from sandbox.teams import Team, read_team

CHAMPION = "champion"

type TeamSpec = str | Path | Team | RunFolder | Policy | Driver


class Found(NamedTuple):
    team: Team
    run: RunFolder | None  # that it came from


def built_in_team(game: Game, side: Side, name: str) -> Team:
    path = game.built_in_teams(side)[name]
    if path is None:
        blanks = dict.fromkeys(side.members, PushKind.blank)
        return Team(game.name, side.name, PushKind.name, PushKind.settings(), blanks)
    if policy := as_policy(path):
        return replace(policy, name=name).team(game, side)
    # A variant of a game has that game's folder, whose files give the original's name.
    return replace(read_team(path, game), game=game.name)


def find_team(spec: TeamSpec, game: Game, side: Side) -> Found:
    """The team for a seat. A built-in name comes before a file; write `./kiddie` for the file."""
    found = _find(spec, game, side)
    team, label = found.team, "the team" if isinstance(spec, Team) else name_of(spec)
    if (team.game, team.side) != (game.name, side.name):
        raise InputError(
            f"{label}: is a team of {team.game} {team.side}, but its seat takes {side.name};"
            f" the seats of {game.name} are {', '.join(seat.side.name for seat in game.seats)}"
        )
    return found


def load_teams(spec: TeamSpec, game: Game | None = None) -> list[Team]:
    """Every team that a name stands for when no seat is given: a run has one for each side.

    A policy stands for some only if the `game` is known.
    """
    if isinstance(spec, Team):
        return [spec]
    if policy := as_policy(spec):
        if game is None:
            raise InputError(f"{policy}: is a Python policy, which plays only a game named first")
        return [policy.team(game, side) for side in policy.sides(game)]
    games = [find_game(name) for name in game_names()]
    games = [game, *games] if game and game.script else games
    known = [
        (g, side, n) for g in games for side in g.sides.values() for n in g.built_in_teams(side)
    ]
    name = spec.lower() if isinstance(spec, str) else ""
    if built_in := [built_in_team(*each) for each in known if each[2] == name]:
        return built_in
    path, generation = _locate(spec, list(dict.fromkeys(name for *_, name in known)))
    if not path.is_dir():
        run = _run_around(path, game)
        return [read_team(path, run.game if run else game)]
    run = RunFolder(path, game)
    return [run.champion(side, generation) for side in run.game.sides]


def name_of(spec: TeamSpec) -> str:
    """What the user called a team."""
    if isinstance(spec, Team):
        return spec.side
    return str(spec.path if isinstance(spec, RunFolder) else as_policy(spec) or spec)


def named_game(spec: TeamSpec) -> Game | None:
    """The game that this names, where either a game or a team may stand."""
    if is_script(spec):
        script = Script.read(str(spec))
        return None if script.mentions("policy") else load_game(script)
    return find_game(spec) if isinstance(spec, str) and spec.lower() in game_names() else None


def seating(specs: Sequence[TeamSpec]) -> tuple[str, Sequence[TeamSpec]]:
    """The game that teams are for, and their seats. One alone takes all the seats that it can."""
    spec = specs[0].path if isinstance(specs[0], RunFolder) else specs[0]
    teams = load_teams(spec)
    games = list(dict.fromkeys(team.game for team in teams))
    if len(games) > 1:
        raise InputError(f"{spec} is a team of {' and of '.join(games)}; name the game before it")
    if len(specs) == 1:
        sides, seats = {team.side for team in teams}, find_game(games[0]).seats
        specs = [spec if side.name in sides else side.default_team for side, _ in seats]
    return find_game(games[0]).address, specs


def showcase(game: Game) -> list[str]:
    """For each seat, the built-in champion of its side, or with none its default team."""
    return [
        CHAMPION if CHAMPION in game.built_in_teams(side) else side.default_team
        for side, _ in game.seats
    ]


def _find(spec: TeamSpec, game: Game, side: Side) -> Found:
    if isinstance(spec, Team):
        return Found(spec, None)
    if policy := as_policy(spec):
        return Found(policy.team(game, side), None)
    built_in = game.built_in_teams(side)
    if isinstance(spec, str) and spec.lower() in built_in:
        return Found(built_in_team(game, side, spec.lower()), None)
    if isinstance(spec, str) and not os.path.exists(spec):
        for other in game.sides.values():
            # The caller refuses another side's team, and names the seats.
            if spec.lower() in game.built_in_teams(other):
                return Found(built_in_team(game, other, spec.lower()), None)
    path, generation = _locate(spec, list(built_in))
    if path.is_dir():
        run = RunFolder.of(game, path)
        return Found(run.champion(side.name, generation), run)
    return Found(read_team(path, game), _run_around(path, game))


def _run_around(team_file: Path, game: Game | None) -> RunFolder | None:
    above = team_file.resolve().parents  # RUN/champions/0000/players.toml
    in_run = len(above) > 2 and above[1].name == "champions" and is_run(above[2])
    return RunFolder(above[2], game) if in_run else None


def _locate(spec: object, built_in: list[str]) -> tuple[Path, int | None]:
    text = str(spec.path if isinstance(spec, RunFolder) else spec)
    if text and Path(text).exists():
        return Path(text), None
    if (at := re.fullmatch(r"(.+)@([^/\\]*)", text)) and os.path.isdir(at[1]):
        if not re.fullmatch("[0-9]{1,9}", at[2]):
            raise InputError(f"{text}: a generation is a whole number from 0, such as {at[1]}@0")
        return Path(at[1]), int(at[2])
    if re.search(r"[./\\@]", text):
        raise InputError(f"{text}: no such team file or run folder")
    raise InputError(f"{unknown('team', text, built_in)} (or give a team file or a run folder)")
