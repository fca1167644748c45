"""The hall of fame: past champions, who test every new team and must keep earning their places.

Teams go by their indices, and draws by the global `random`.
"""

import itertools
import random
from collections.abc import Mapping, Sequence

from sandbox.evolution.pools import Pairing, Pool
from sandbox.game import Game
from sandbox.seats import scoring_seats

type Entrants = Mapping[str, Sequence[int]]  # by side


def trials(game: Game, teams: range, hall: Entrants, opponents: int) -> list[Pool]:
    """Pools in each of which all of a side's teams take one seat against the same line-up."""
    decks = {
        side: itertools.cycle(random.sample(members, len(members)))
        for side, members in hall.items()
    }
    pools: list[Pool] = []
    for side in game.sides:
        for taken in itertools.islice(itertools.cycle(scoring_seats(game, side)), opponents):
            others = {
                number: (next(decks[seat.side.name]),)
                for number, seat in enumerate(game.seats)
                if number != taken
            }
            places = range(len(game.seats))
            pools.append([tuple(others.get(n, (team,)) for n in places) for team in teams])
    return pools


def play_off(game: Game, entrants: Entrants) -> list[Pool]:
    """All against all, from every seat, as a Latin square.

    Each pool is to have one seed, and has one team in each seat that does not score. An entrant
    meets about as many of its games in each, so none is favoured by a level or a ball.
    """
    size = max(map(len, entrants.values()))
    scoring = scoring_seats(game)
    pools: list[list[Pairing]] = [[] for _ in range(size)]
    for first, step in itertools.product(range(size), repeat=2):
        pool = (2 * first + step) % size
        turns = {seat: first + place * step for place, seat in enumerate(scoring)}
        teams = [entrants[seat.side.name] for seat in game.seats]
        pairing = tuple((each[turns.get(n, pool) % len(each)],) for n, each in enumerate(teams))
        pools[pool].append(pairing)

    def is_contest(pairing: Pairing) -> bool:
        return len({(game.seats[seat].side, pairing[seat]) for seat in scoring}) > 1

    # A team plays itself only where the pool would otherwise have no game.
    return [[*filter(is_contest, pool)] or pool for pool in pools]
