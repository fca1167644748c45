"""The fixed teams that every champion meets."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from sandbox.analysis.entrants import Entrant, default, enter
from sandbox.errors import InputError
from sandbox.game import Game
from sandbox.lookup import TeamSpec
from sandbox.seats import scoring_sides, seats_of
from sandbox.teams import Team

type Panel = Mapping[str, Sequence[Entrant]]  # by side


def choose_panel(game: Game, opponents: Sequence[TeamSpec], neutrals: Sequence[TeamSpec]) -> Panel:
    """For each side that a champion can meet, the teams that were chosen, or else its default."""
    scoring = scoring_sides(game)
    met = [side for side in game.sides if scoring != [side] or len(seats_of(game, side)) > 1]
    chosen = []
    for spec in opponents:
        chosen += _entered(spec, game, [side for side in met if side in scoring], "--opponent")
    for spec in neutrals:
        chosen += _entered(spec, game, [side for side in met if side not in scoring], "--neutral")
    return {side: [e for e in chosen if e.side == side] or [default(game, side)] for side in met}


def line_ups(game: Game, panel: Panel, side: str) -> Iterator[dict[str, Team]]:
    """Every way to fill the seats that a champion of that side leaves."""
    others = [each for each in panel if each != side or len(seats_of(game, side)) > 1]
    for entrants in itertools.product(*(panel[each] for each in others)):
        yield {entrant.side: entrant.team for entrant in entrants}


def _entered(spec: TeamSpec, game: Game, sides: Sequence[str], option: str) -> list[Entrant]:
    """On each of those sides that it can play."""
    entrants, refusals = [], []
    for side in sides:
        try:
            entrants.append(enter(spec, game, side))
        except InputError as error:
            refusals.append(str(error))
    if not entrants:
        cause = refusals[0] if refusals else f"{game.name} has no seat for one"
        raise InputError(f"{option}: {cause}")
    return entrants
