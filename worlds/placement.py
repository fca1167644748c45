"""Putting props and spawns on the spots that their rules allow."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice

from worlds.grid import METRE
from worlds.layout import Placed
from worlds.level import Prop, Spawn
from worlds.stream import Stream
from worlds.templates import PropRule, Rule, Spot, Template

type Place = tuple[int, int]

OPPONENT_GAP = 5000
OPPONENT_GAP_IN_ONE_ROOM = 3000


class NoSpace(Exception):
    """This floor plan will not do, though another may. The message says what it lacks."""


def place_props(rooms: Sequence[Placed], rules: Sequence[PropRule], stream: Stream) -> list[Prop]:
    """As many as each rule asks for while spots last, and never under its least."""
    props: list[Prop] = []
    taken: set[Place] = set()
    for rule in rules:
        places = _places(rooms, lambda template: template.prop_spots, rule, stream)
        free = (place for place in places if place not in taken)
        chosen = list(islice(free, rule.count(len(rooms))))
        if len(chosen) < rule.at_least:
            raise NoSpace(f"props.{rule.name}: too few spots for {rule.at_least}")
        taken.update(chosen)
        width, depth, height = (length / (2 * METRE) for length in rule.size)
        props += [
            Prop(rule.name, (x / METRE, y / METRE, height), (width, depth, height), rule.mass)
            for x, y in chosen
        ]
    return props


def place_spawns(rooms: Sequence[Placed], rules: Sequence[Rule], stream: Stream) -> list[Spawn]:
    """The sides choose in turn, so that neither takes all the space from the other."""
    gap = OPPONENT_GAP if len(rooms) > 1 else OPPONENT_GAP_IN_ONE_ROOM
    counts = [rule.count(len(rooms)) for rule in rules]
    if sum(counts) > sum(len(room.template.spawn_spots) for room in rooms):
        raise NoSpace(f"spawns: too few spots for {sum(counts)}")
    offers = [_places(rooms, lambda template: template.spawn_spots, r, stream) for r in rules]
    chosen: list[tuple[str, Place]] = []
    for turn in range(max(counts)):
        for rule, count, places in zip(rules, counts, offers, strict=True):
            if turn >= count:
                continue
            opponents = [place for side, place in chosen if side != rule.name]
            place = next((place for place in places if _apart(place, opponents, gap)), None)
            if place is None:
                raise NoSpace(
                    f"spawns.{rule.name}: too few spots for {count} "
                    f"that are {gap // METRE} m from every opponent"
                )
            chosen.append((rule.name, place))
    return [Spawn((x / METRE, y / METRE, 0.0), (side,)) for side, (x, y) in chosen]


def _places(
    rooms: Sequence[Placed], spots: Callable[[Template], Sequence[Spot]], rule: Rule, stream: Stream
) -> Iterator[Place]:
    """Each spot that the rule allows, once, in random order."""
    firsts = list(accumulate((len(spots(room.template)) for room in rooms), initial=0))
    for number in stream.shuffled(range(firsts[-1])):
        index = bisect_right(firsts, number) - 1
        spot = spots(rooms[index].template)[number - firsts[index]]
        if rule.allows(spot):
            x, y = rooms[index].corner
            yield x + spot.x, y + spot.y


def _apart(place: Place, others: Sequence[Place], gap: int) -> bool:
    return all((place[0] - x) ** 2 + (place[1] - y) ** 2 >= gap**2 for x, y in others)
