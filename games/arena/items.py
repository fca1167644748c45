"""What there is to pick up: where it lies, what it gives, and when it comes back."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from games.arena.state import BLASTER, FIRST_PICKUP, WEAPONS, Item, in_turn
from push_gp.jit import helper, inline
from push_gp.vectors import Vec, dot, load
from sandbox.clock import ticks
from sandbox.ledger import NOBODY, record
from sandbox.physics.terrain import clear_line
from sandbox.walking.state import HEIGHT, State, centre
from worlds.level import Level, Point

REACH = 1.2  # m

type Placed = tuple[Point, Item, int]  # with its weapon

_FOUND_WEAPONS = [weapon for weapon in range(len(WEAPONS)) if weapon != BLASTER]
_KINDS = {item.name.lower(): item for item in Item} | {"armor": Item.ARMOUR}
_KINDS |= {WEAPONS[weapon]: Item.WEAPON for weapon in _FOUND_WEAPONS}
TAGS = frozenset(_KINDS)


def tagged_items(level: Level) -> list[Placed]:
    """At the spawns whose tags name them."""
    found, weapons = [], itertools.cycle(_FOUND_WEAPONS)
    for position, tags in level.spawns:
        for tag in [tag for tag in map(str.lower, tags) if tag in TAGS]:
            weapon = (
                next(weapons) if tag == "weapon" else WEAPONS.index(tag) if tag in WEAPONS else 0
            )
            found.append((position, _KINDS[tag], weapon))
    return found


def dealt_items(places: Sequence[Point]) -> list[Placed]:
    """Each kind in turn."""
    weapons = itertools.cycle(_FOUND_WEAPONS)
    kinds = zip(places, itertools.cycle(Item), strict=False)
    return [(at, kind, next(weapons) if kind is Item.WEAPON else BLASTER) for at, kind in kinds]


@inline
def is_there(s: State, item: Any) -> bool:
    return s.tick >= item.returns_at


@inline
def within_reach(s: State, item: Any, at: Vec) -> bool:
    """Of a bot whose centre is there."""
    middle = load(item.position) + Vec(0.0, 0.0, HEIGHT / 2)
    return dot(middle - at, middle - at) <= REACH**2 and clear_line(s.terrain, at, middle)


@helper
def hand_out_items(s: State) -> None:
    """Items are in order of x, so each bot looks at only those in a strip beside it."""
    xs = s.items[: s.item_count].position[:, 0]
    for turn in range(s.walker_count):
        me = in_turn(s, turn)
        at = centre(s, me)
        index = len(xs) if s.walkers[me].out else int(np.searchsorted(xs, at.x - REACH))
        while index < len(xs) and xs[index] <= at.x + REACH:
            if is_there(s, s.items[index]) and within_reach(s, s.items[index], at):
                _take(s, me, index)
            index += 1


@inline
def _take(s: State, me: int, index: int) -> None:
    bot, supply, item = s.bots[me], s.supply, s.items[index]
    if item.kind == Item.HEALTH:
        bot.health = max(bot.health, min(bot.health + supply.health, supply.most))
    elif item.kind == Item.ARMOUR:
        bot.armour = min(bot.armour + supply.armour, supply.most)
    else:
        bot.ammo = max(bot.ammo, min(bot.ammo + supply.ammo, supply.most))
    if item.kind == Item.WEAPON:
        bot.weapon = item.weapon
    item.returns_at = s.tick + ticks(supply.respawn_seconds)
    record(s.ledger, FIRST_PICKUP + item.kind, s.ledger.seat_of[me], me, NOBODY)
