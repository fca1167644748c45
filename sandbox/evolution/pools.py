"""Who plays whom in a generation. Teams go by their indices, and draws by the global `random`."""

import collections
import itertools
import math
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sandbox.config import Evolution
from sandbox.errors import InputError
from sandbox.game import Agent, Game
from sandbox.seats import scoring_sides, seats_of

type Pairing = tuple[tuple[int, ...], ...]  # for each seat, the teams that take its agents in turn
type Pool = Sequence[Pairing]


def pools(game: Game, agents: Sequence[Agent], settings: Evolution, teams: range) -> list[Pool]:
    """Among one island's teams, which have the same indices on every side."""
    if settings.pools == "groups":
        return [[pairing] for pairing in _groups(game, agents, teams)]
    return [_pool(game, teams, turn, settings.rivals) for turn in range(len(teams))]


def _pool(game: Game, teams: range, turn: int, rivals: int) -> Pool:
    """Every side's team whose turn it is, and rivals for each side that scores."""
    scoring, entered = scoring_sides(game), {}
    for side in game.sides:
        steps = random.sample(range(1, len(teams)), rivals) if side in scoring else []
        entered[side] = [teams[(turn + step) % len(teams)] for step in (0, *steps)]
    return round_robin(game, entered)


def round_robin(game: Game, teams: Mapping[str, Sequence[int]]) -> Pool:
    """Every way to fill the seats from each side's teams. Too few fill several seats each."""
    seats = {side: seats_of(game, side) for side in game.sides}
    line_ups = [_line_ups(teams[side], len(seats[side])) for side in seats]
    side_by_side = [seat for own in seats.values() for seat in own]
    places = [side_by_side.index(seat) for seat in range(len(game.seats))]
    rows = (sum(line_up, ()) for line_up in itertools.product(*line_ups))
    return [tuple([(row[place],) for place in places]) for row in rows]


def _line_ups(teams: Sequence[int], seats: int) -> list[tuple[int, ...]]:
    repeated = tuple(itertools.islice(itertools.cycle(teams), seats))
    return list(itertools.combinations(teams, seats)) or [repeated]


def _groups(game: Game, agents: Sequence[Agent], teams: range) -> list[Pairing]:
    """Each agent comes from another team, dealt from a shuffle until every team has played."""
    sides = [game.seats[agent.seat].side.name for agent in agents]
    decks = {side: itertools.cycle(random.sample(teams, len(teams))) for side in game.sides}
    sizes = collections.Counter(agent.seat for agent in agents)
    hands = [(decks[seat.side.name], sizes[number]) for number, seat in enumerate(game.seats)]
    games = math.ceil(len(teams) / min(map(sides.count, game.sides)))
    return [tuple(tuple(itertools.islice(*hand)) for hand in hands) for _ in range(games)]


def checked_pools(game: Game, given: Iterable[Any], teams: range) -> list[Pool]:
    """What a researcher's own tool gave, in which a seat's one team may be a bare index."""
    try:
        found: list[Pool] = [
            [tuple(tuple(t) if isinstance(t, Iterable) else (t,) for t in each) for each in pool]
            for pool in given
        ]
        seated = [
            seat for pool in found for seats in pool for seat in zip(game.seats, seats, strict=True)
        ]
    except TypeError, ValueError:
        raise InputError(
            f"pools must return pools, each a list of games, each of {len(game.seats)} teams"
        ) from None
    for side in game.sides:
        groups = [group for seat, group in seated if seat.side.name == side]
        if not all(groups) or set().union(*groups) != set(teams):
            raise InputError(
                f"pools must give a game to each team of {side} from {teams[0]} to {teams[-1]},"
                " and to no other"
            )
    return [pool for pool in found if pool]
