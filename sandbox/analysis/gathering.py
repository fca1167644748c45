"""From what a user names to the field of a tournament: its game, its teams and its neutrals."""

import collections
import os.path
from collections.abc import Sequence
from pathlib import Path

from sandbox.analysis.entrants import (
    MAX_ENTRANTS,
    Entrant,
    Field,
    champion,
    champions,
    default,
    enter,
    finished_generations,
    runs_of,
)
from sandbox.errors import InputError, check_range
from sandbox.evolution.folder import RunFolder
from sandbox.game import IDLE, Game, find_game, game_names
from sandbox.lookup import TeamSpec, load_teams, name_of, named_game
from sandbox.policies import as_policy
from sandbox.seats import neutral_sides, scoring_sides
from sandbox.teams import Team


def gather(specs: Sequence[TeamSpec], every: int | None, neutrals: Sequence[TeamSpec]) -> Field:
    """A run alone, or any run when `every` is given, stands for a series of its champions."""
    game, specs = _game_of([spec.path if isinstance(spec, RunFolder) else spec for spec in specs])
    if not specs:
        sides = [game.sides[side] for side in scoring_sides(game)]
        specs = list(dict.fromkeys(name for side in sides for name in game.built_in_teams(side)))
    entrants, chosen = list[Entrant](), list(neutrals)
    for spec in specs:
        sides_played = _sides_of(spec, game)
        rated = [side for side in scoring_sides(game) if side in sides_played]
        found = [enter(spec, game, side) for side in rated]
        if not found:
            chosen.append(spec)
        elif (run := found[0].run) and _is_folder(spec) and (every is not None or len(specs) == 1):
            found = champions(run, finished_generations(run), every)
        entrants += found
        check_range("the number of teams", len(entrants), 0, MAX_ENTRANTS)
    if every is not None and not any(map(_is_folder, specs)):
        raise InputError("--every picks the champions of a run, but no run folder was given")
    entrants.sort(key=lambda entrant: scoring_sides(game).index(entrant.side))
    return Field(game, _told_apart(entrants), _neutrals(game, entrants, chosen))


def _game_of(specs: Sequence[TeamSpec]) -> tuple[Game, Sequence[TeamSpec]]:
    """The game that is named first, or else the only one that all the teams play; and the teams."""
    if not specs:
        raise InputError("a tournament needs a run folder, or several teams")
    first = specs[0]
    lone_folder = len(specs) == 1 and _is_folder(first)
    if not lone_folder and (named := named_game(first)):
        return named, specs[1:]
    games, versions = None, set[Game]()
    for spec in (spec for spec in specs if as_policy(spec) is None):
        # A bare name may be a built-in team of a game that an earlier run brought with it.
        is_name = isinstance(spec, str) and not os.path.exists(spec.partition("@")[0])
        brought = next((game for game in versions if game.script and is_name), None)
        played = sorted({team.game for team in load_teams(spec, brought)})
        versions |= set(map(find_game, played))
        if spec == IDLE:  # which every game has
            continue
        games = games or played
        if not set(played) & set(games):
            raise InputError(
                f"{_label(spec)}: plays {' or '.join(played)},"
                f" but the teams before it play {' or '.join(games)}"
            )
        games = [game for game in games if game in played]
    if len(games := games or list(game_names())) > 1:
        raise InputError(
            f"{_label(first)} is a team of both {' and '.join(games)}; name the game first, as in:"
            f" evopitch tournament {games[0]} {' '.join(map(name_of, specs))}"
        )
    if len(files := sorted(game.address for game in versions if game.name == games[0])) > 1:
        raise InputError(f"{' and '.join(files)} differ; name the one to play first")
    return find_game(games[0]), specs


def _sides_of(spec: TeamSpec, game: Game) -> list[str]:
    teams = load_teams(spec, game)
    if sides := [team.side for team in teams if team.game == game.name]:
        return sides
    raise InputError(f"{_label(spec)}: plays {teams[0].game}, not {game.name}")


def _neutrals(game: Game, entrants: Sequence[Entrant], specs: Sequence[TeamSpec]) -> list[Entrant]:
    """What was chosen; else the run's latest, if all entrants are of one run; else the default."""
    sides = neutral_sides(game)
    chosen: dict[str, Entrant] = {}
    for spec in specs:
        fitting = [side for side in _sides_of(spec, game) if side in sides and side not in chosen]
        if not fitting:
            raise InputError(
                f"{_label(spec)}: {game.name} has no free seat for it among those that do not"
                f" score ({', '.join(sides) or 'there are none'})"
            )
        chosen |= {side: enter(spec, game, side) for side in fitting}
    runs = runs_of(entrants)
    if len(runs) == 1 and all(entrant.run for entrant in entrants):
        for latest in finished_generations(runs[0])[-1:]:
            chosen = {side: champion(runs[0], side, latest) for side in sides} | chosen
    return [chosen.get(side) or default(game, side) for side in sides]


def _told_apart(entrants: Sequence[Entrant]) -> list[Entrant]:
    seen = collections.Counter[tuple[str, str]]()
    named = []
    for entrant in entrants:
        seen[key := (entrant.side, entrant.name)] += 1
        suffix = f" ({seen[key]})" if seen[key] > 1 else ""
        named.append(entrant._replace(name=entrant.name + suffix))
    return named


def _is_folder(spec: TeamSpec) -> bool:
    return isinstance(spec, str | Path) and os.path.isdir(spec)


def _label(spec: TeamSpec) -> str:
    return f"the team of {spec.side}" if isinstance(spec, Team) else name_of(spec)
