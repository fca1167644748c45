"""Which seats each side of a game has, and how a team takes them in turn."""

from collections.abc import Mapping

from sandbox.game import Game
from sandbox.match import Fixture
from sandbox.teams import Team


def seats_of(game: Game, side: str) -> list[int]:
    return [number for number, seat in enumerate(game.seats) if seat.side.name == side]


def scoring_seats(game: Game, side: str | None = None) -> list[int]:
    """Of that side, or of all."""
    seats = range(len(game.seats)) if side is None else seats_of(game, side)
    return [number for number in seats if game.seats[number].scores]


def scoring_sides(game: Game) -> list[str]:
    return list(dict.fromkeys(seat.side.name for seat in game.seats if seat.scores))


def neutral_sides(game: Game) -> list[str]:
    """Those that do not score, such as quidditch's balls."""
    return [side for side in game.sides if not scoring_seats(game, side)]


def is_contest(game: Game) -> bool:
    return len(scoring_seats(game)) > 1


def take_turn(
    game: Game, first: Fixture, team: Team, others: Mapping[str, Team], turn: int
) -> tuple[int, Fixture]:
    """A team's seat, and its game, so many seeds after `first`. `others` fill the rest, by side.

    It takes its side's scoring seats in turn, and so changes ends.
    """
    seats = scoring_seats(game, team.side)
    taken = seats[turn % len(seats)]
    teams = ([team if n == taken else others[seat.side.name]] for n, seat in enumerate(game.seats))
    return taken, first._replace(teams=tuple(teams), seed=first.seed + turn)
