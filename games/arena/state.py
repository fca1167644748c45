"""Who plays in the arena, and a match's state as one record."""

from enum import IntEnum

import numpy as np

from games.arena.settings import Items, Life, Settings, Weapon, Weapons
from push_gp.jit import inline
from push_gp.splitmix import below, derive
from sandbox.game import Agent, Seat, Side
from sandbox.ledger import EventTypes, ledger_type
from sandbox.physics.bodies import BODY
from sandbox.settings import record_type
from sandbox.walking import routes, waypoints
from sandbox.walking import state as walking
from sandbox.walking.levels import MAX_SPAWNS
from sandbox.walking.state import MAX_WALKERS, State
from sandbox.walking.waypoints import MAX_WAYPOINTS

SEATS = (Seat(Side("bots", {"bot": "bot"}, default_team="manual")),) * 2


def agents(settings: Settings) -> list[Agent]:
    return [Agent(seat, "bot") for seat in range(len(SEATS)) for _ in range(settings.teams.bots)]


WEAPONS = tuple(Weapons.model_fields)
BLASTER = WEAPONS.index("blaster")
JUDGING_GUN = len(WEAPONS)  # which is no item, and has no settings


class Item(IntEnum):
    HEALTH = 0
    WEAPON = 1
    AMMO = 2
    ARMOUR = 3


# The routes that a bot can follow are to each kind of item, and these.
STROLL, TRAIL = len(Item), len(Item) + 1
SEARCHED = 2000  # waypoints, or about 90 rooms, within which a bot looks for a path

BOLTS = 6  # that a bot may have in flight
MAX_ITEMS = 20_000

EVENTS = EventTypes(walking.EVENTS)
FRAG = EVENTS.declare("frag", "kills", "A bot killed another.")
SUICIDE = EVENTS.declare("suicide", "suicides", "It died by its own blast or by a fall.")
DEATH = EVENTS.declare("death", "deaths", "It died, in any way.")
SHOT = EVENTS.declare("shot", "shots", "It fired.")
HIT = EVENTS.declare("hit", "hits", "It damaged another.")
SAID_BOT = EVENTS.declare("said-bot", "bot_verdicts", "Its judging gun called another a bot.")
SAID_HUMAN = EVENTS.declare("said-human", "human_verdicts", "It called another a human.")
RIGHT = EVENTS.declare("right", "right_verdicts", "Such a verdict was right.")
WRONG = EVENTS.declare("wrong", "wrong_verdicts", "It was wrong.")
FIRST_PICKUP = len(EVENTS)
for _name in (item.name.lower() for item in Item):
    EVENTS.declare(_name, f"{_name}_pickups", f"It picked up an item: {_name}.")

BOLT = np.dtype(
    [
        ("body", BODY),  # a point, which Bullet never hears of
        ("weapon", "i8"),
        ("flying", "?"),
        ("says_human", "?"),  # if it is from the judging gun
        ("flown", "f8"),  # m
        ("free_at", "i8"),  # the tick on which it may be fired again; until then it is shown
    ],
    align=True,
)

ERRAND = np.dtype(
    [
        ("planned_at", "i8"),  # ticks
        ("followed_at", "i8"),
        ("left", "i8"),  # waypoints of its path, which begins at the goal
        ("path", "i4", (SEARCHED,)),
    ]
)

BOT = np.dtype(
    [
        ("health", "f8"),
        ("armour", "f8"),
        ("ammo", "i8"),
        ("weapon", "i8"),
        ("pitch", "f8"),  # radians above the level
        ("firing", "?"),
        ("judging", "?"),
        ("says_human", "?"),
        ("human", "?"),
        ("judged", "i8"),  # a bit for each of whom it has given its verdict
        ("loaded_at", "i8"),  # ticks
        ("hurt_until", "i8"),
        ("respawns_at", "i8"),
        ("frags", "i8"),
        ("damage_dealt", "f8"),
        ("bolts", BOLT, (BOLTS,)),
        ("heading_for", "i8"),  # a waypoint of the trails
        ("trailed_at", "i8"),  # the tick that chose it
        ("errands", ERRAND, (TRAIL,)),
        ("stalled", "i8"),  # ticks for which it has pushed and not moved
        ("detour_until", "i8"),
        ("detour_side", "f8"),  # 1 for the left, or -1
    ],
    align=True,
)

ITEM = np.dtype(
    [
        ("position", "f8", (3,)),  # of its foot
        ("kind", "i8"),
        ("weapon", "i8"),
        ("waypoint", "i8"),  # from which it can be picked up, or NOBODY
        ("next_beside", "i8"),  # another item that has that waypoint, or NOBODY
        ("returns_at", "i8"),
    ]
)

STATE = np.dtype(
    [
        ("key", "u8"),
        ("limit", "i8"),
        ("life", record_type(Life)),
        ("supply", record_type(Items)),
        ("weapons", record_type(Weapon), (JUDGING_GUN + 1,)),
        ("turing", "?"),
        ("bots", BOT, (MAX_WALKERS,)),
        ("ledger", ledger_type(MAX_WALKERS, len(SEATS), EVENTS)),
        ("has_trails_file", "?"),
        ("main_first", "i8"),  # the waypoints of the main trail
        ("main_count", "i8"),
        ("spawn_count", "i8"),
        ("item_count", "i8"),
        ("spawns", "f8", (MAX_SPAWNS, 3)),
        ("items", ITEM, (MAX_ITEMS,)),
        *walking.FIELDS,
        *waypoints.FIELDS,
        *routes.FIELDS,
        ("trail", "i4", (MAX_WAYPOINTS,)),  # a route
        ("item_beside", "i4", (MAX_WAYPOINTS,)),
    ],
    align=True,
)


@inline
def in_turn(s: State, turn: int) -> int:
    """The bots in an order that favours nobody: the seats alternate, from a start that moves on."""
    place, each = turn + s.tick + below(s.key, s.walker_count), s.walker_count // 2
    return place // 2 % each + place % 2 * each


@inline
def chance(s: State, me: int, purpose: int) -> np.uint64:
    """Random bits for one bot on this tick."""
    return derive(derive(derive(s.key, s.tick), me), purpose)
