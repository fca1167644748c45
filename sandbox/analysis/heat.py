"""Where the agents of each role spend their time."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.analysis.entrants import default
from sandbox.analysis.referee import Referee
from sandbox.evolution.folder import RunFolder
from sandbox.game import Game, game_at
from sandbox.match import Fixture
from sandbox.recording import record
from sandbox.scene import Scene
from sandbox.seats import seats_of

_WATCHED_SECONDS = 600  # of game time for each generation, if the games go their full length
_MOST_GAMES = 20
_MOST_MAPS = 9

type Places = NDArray[np.float64]  # a row of x and y for each agent on each tick
_NOWHERE = np.zeros((0, 2))


class Heat(NamedTuple):
    generation: int
    scene: Scene
    visits: dict[str, Places]  # by role


def survey(
    run: RunFolder, generations: Sequence[int], first: Fixture, referee: Referee
) -> list[Heat]:
    """Each generation's champions play together, all in one level so that the maps add up."""
    game = run.game
    first = first._replace(levels=[first.level], seconds=min(first.seconds, _WATCHED_SECONDS))
    games = min(round(_WATCHED_SECONDS / first.seconds), _MOST_GAMES)
    tracked = {}
    for generation in generations:
        teams = tuple(
            [run.champion(side.name, generation)]
            if _is_first_of_side(game, seat)
            else [default(game, side.name).team]
            for seat, (side, _) in enumerate(game.seats)
        )
        fixtures = [first._replace(teams=teams, seed=first.seed + n) for n in range(games)]
        tracked[generation] = list(referee.map(track, fixtures))
    seen = (role for tracks in tracked.values() for _, visits in tracks for role in visits)
    roles = list(dict.fromkeys(seen))[:_MOST_MAPS]
    return [
        Heat(generation, tracks[0][0], {role: _pooled(role, tracks) for role in roles})
        for generation, tracks in tracked.items()
    ]


def _pooled(role: str, tracks: Sequence[tuple[Scene, dict[str, Places]]]) -> Places:
    return np.concatenate([visits.get(role, _NOWHERE) for _, visits in tracks])


def track(fixture: Fixture) -> tuple[Scene, dict[str, Places]]:
    """The champions' agents by role, and by name the game's own figures that move, like a ball."""
    game = game_at(fixture.game)
    replay = record(fixture, [each.side.name for each in game.seats])
    followed: dict[str, list[int]] = {}
    moves = np.ptp(replay.poses["position"], axis=0).any(axis=1)
    for index, figure in enumerate(replay.scene.figures):
        wanted = moves[index] if figure.seat is None else _is_first_of_side(game, figure.seat)
        if wanted and figure.prop is None:
            followed.setdefault(figure.role or figure.name, []).append(index)
    followed = dict(itertools.islice(followed.items(), _MOST_MAPS))
    poses = {role: replay.poses[:, figures] for role, figures in followed.items()}
    return replay.scene, {role: p["position"][p["shown"]][:, :2] for role, p in poses.items()}


def _is_first_of_side(game: Game, seat: int) -> bool:
    """A champion takes only its side's first seat: against itself, it would play a mirror image."""
    return seat == seats_of(game, game.seats[seat].side.name)[0]
