"""What a bot senses: all that a walker does, itself, its target, and the way to go."""

import math

from games.arena.judging import has_judged
from games.arena.navigation import way_along
from games.arena.shooting import BOLT_RADIUS, is_loaded, weapon_in_hand
from games.arena.state import BOLTS, STROLL, TRAIL, Item
from push_gp.vectors import ZERO, Vec, dot, length
from sandbox.clock import TICK_SECONDS
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import position, velocity
from sandbox.physics.terrain import clear_line
from sandbox.signals import Kind
from sandbox.walking import senses as walking
from sandbox.walking.sight import OPPONENTS, nearest_in_view
from sandbox.walking.state import RADIUS, State, are_allies, centre, to_own

SENSES = walking.SENSES.copy()


# Itself


@SENSES.declare("alive", Kind.BOOLEAN)
def alive(s: State, me: int) -> bool:
    """Whether I am alive. The dead see from where they fell, know no way, and can do nothing."""
    return not s.walkers[me].out


@SENSES.declare("health", Kind.FLOAT, scale=100)
def health(s: State, me: int) -> float:
    """My health."""
    return s.bots[me].health


@SENSES.declare("armour", Kind.FLOAT, scale=100)
def armour(s: State, me: int) -> float:
    """My armour."""
    return s.bots[me].armour


@SENSES.declare("ammo", Kind.FLOAT, scale=40)
def ammo(s: State, me: int) -> float:
    """My ammunition."""
    return float(s.bots[me].ammo)


@SENSES.declare("weapon", Kind.FLOAT, scale=2)
def weapon(s: State, me: int) -> float:
    """The weapon in my hand: 0 blaster, 1 repeater, 2 lance, 3 cannon."""
    return float(weapon_in_hand(s, me))


@SENSES.declare("loaded", Kind.BOOLEAN)
def loaded(s: State, me: int) -> bool:
    """Whether my weapon is ready to fire."""
    return is_loaded(s, me)


@SENSES.declare("taking-damage", Kind.BOOLEAN)
def taking_damage(s: State, me: int) -> bool:
    """Whether I was hurt in the last half second."""
    return s.tick < s.bots[me].hurt_until


@SENSES.declare("frags", Kind.FLOAT, scale=5)
def frags(s: State, me: int) -> float:
    """My frags so far."""
    return float(s.bots[me].frags)


@SENSES.declare("seconds-left", Kind.FLOAT, scale=60)
def seconds_left(s: State, me: int) -> float:
    """Seconds until the time limit."""
    return (s.limit - s.tick) * TICK_SECONDS


# The fight


@SENSES.declare("clear-shot", Kind.BOOLEAN)
def clear_shot(s: State, me: int) -> bool:
    """Whether the nearest opponent in view has no cover from my bolts."""
    other = nearest_in_view(s, me, OPPONENTS)
    return other != NOBODY and clear_line(s.terrain, centre(s, me), centre(s, other))


@SENSES.declare("on-target", Kind.BOOLEAN)
def on_target(s: State, me: int) -> bool:
    """Whether my heading passes through that opponent."""
    offset = walking.nearest_opponent(s, me)
    return offset.x > 0.0 and abs(offset.y) <= RADIUS + BOLT_RADIUS


@SENSES.declare("unjudged", Kind.BOOLEAN, extra="turing")
def unjudged(s: State, me: int) -> bool:
    """Whether I have yet to give my verdict on the nearest opponent in view."""
    other = nearest_in_view(s, me, OPPONENTS)
    return s.turing and other != NOBODY and not has_judged(s, me, other)


@SENSES.declare("incoming", Kind.VECTOR, scale=5)
def incoming(s: State, me: int) -> Vec:
    """The offset to the nearest opposing bolt that is coming closer, with nothing between us."""
    nearest, least = ZERO, math.inf
    for other in range(s.walker_count):
        for slot in range(BOLTS if other != me and not are_allies(s, me, other) else 0):
            bolt = s.bots[other].bolts[slot]
            offset = position(bolt.body) - centre(s, me)
            closing = (
                bolt.flying and dot(offset, velocity(bolt.body)) < 0 and length(offset) < least
            )
            if closing and clear_line(s.terrain, centre(s, me), position(bolt.body)):
                nearest, least = offset, length(offset)
    return to_own(s, me, nearest)


# The way


@SENSES.declare("trail", Kind.VECTOR)
def trail(s: State, me: int) -> Vec:
    """The direction along the main trail, or along an auxiliary trail that leads to it."""
    return way_along(s, me, TRAIL)


@SENSES.declare("way-to-anywhere", Kind.VECTOR)
def way_to_anywhere(s: State, me: int) -> Vec:
    """The direction in which to walk to a random waypoint within a dozen rooms, and so on."""
    return way_along(s, me, STROLL)


def _declare_way(name: str, kind: int) -> None:
    def way(s: State, me: int) -> Vec:
        return way_along(s, me, kind)

    way.__doc__ = f"The way to walk to the nearest {name} on the floor, or zero if there is none."
    SENSES.declare(f"way-to-{name}", Kind.VECTOR)(way)


for _item in Item:
    _declare_way(_item.name.lower(), _item.value)


@SENSES.declare("place", Kind.VECTOR, scale=30)
def place(s: State, me: int) -> Vec:
    """Where I am, in the level's metres and along its axes."""
    return centre(s, me)


@SENSES.declare("east", Kind.VECTOR)
def east(s: State, me: int) -> Vec:
    """The direction of the level's +x."""
    return to_own(s, me, Vec(1.0, 0.0, 0.0))
