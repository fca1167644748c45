"""Firing, the flight of bolts, and what they hit."""

import math
from typing import Any

from games.arena.judging import judge
from games.arena.lives import damage
from games.arena.state import BLASTER, BOLTS, JUDGING_GUN, SHOT, in_turn
from push_gp.jit import helper, inline
from push_gp.vectors import Vec, length, store, unit
from sandbox.clock import TICK_SECONDS, ticks
from sandbox.ledger import NOBODY, record
from sandbox.physics.bodies import position, previous, velocity
from sandbox.physics.sweeps import first_touch, position_at
from sandbox.physics.terrain import cast, clear_line
from sandbox.walking.state import RADIUS, State, are_allies, body_of, centre, to_level

RANGE = 30.0  # m
BOLT_RADIUS = 0.1
AFTERGLOW = 3  # ticks between a bolt's end and its next use
_STANDOFF = 0.02  # m short of a wall where a bolt ends, so that its blast starts in the open


@inline
def weapon_in_hand(s: State, me: int) -> int:
    """The one that it picked up last, while it has the ammunition."""
    bot = s.bots[me]
    return bot.weapon if bot.ammo >= s.weapons[bot.weapon].ammo else BLASTER


@inline
def is_loaded(s: State, me: int) -> bool:
    bot = s.bots[me]
    affordable = bot.ammo >= s.weapons[weapon_in_hand(s, me)].ammo
    return s.tick >= bot.loaded_at and affordable and not s.walkers[me].out


@inline
def is_target(s: State, me: int, other: int) -> bool:
    return other != me and not s.walkers[other].out and not are_allies(s, me, other)


@helper
def fire(s: State, me: int) -> None:
    """A bolt leaves its centre, and flies from the next tick on."""
    bot = s.bots[me]
    weapon = JUDGING_GUN if bot.judging else weapon_in_hand(s, me)
    for slot in range(BOLTS):
        bolt = bot.bolts[slot]
        if not bolt.flying and s.tick >= bolt.free_at:
            course = to_level(s, me, Vec(math.cos(bot.pitch), 0.0, math.sin(bot.pitch)))
            store(bolt.body.position, centre(s, me))
            store(bolt.body.velocity, course * s.weapons[weapon].speed)
            bolt.weapon, bolt.says_human = weapon, bot.says_human
            bolt.flying, bolt.flown = True, 0.0
            bot.ammo -= s.weapons[weapon].ammo
            bot.loaded_at = s.tick + ticks(s.weapons[weapon].reload_seconds)
            record(s.ledger, SHOT, s.ledger.seat_of[me], me, NOBODY)
            return


@helper
def fly_bolts(s: State) -> None:
    """Those of a bot that has died fly on."""
    for turn in range(s.walker_count):
        me = in_turn(s, turn)
        for slot in range(BOLTS):
            if s.bots[me].bolts[slot].flying:
                _fly(s, me, s.bots[me].bolts[slot])


@inline
def _fly(s: State, me: int, bolt: Any) -> None:
    body = bolt.body
    start, step = position(body), velocity(body) * TICK_SECONDS
    store(body.previous, start)
    store(body.position, start + step)
    solid = cast(s.terrain, start, step, 1.0, 0.0)
    if start.z + step.z * solid < 0.0:
        solid = -start.z / step.z
    ends, victim = min(solid, (RANGE - bolt.flown) / length(step)), NOBODY
    for other in range(s.walker_count):
        if is_target(s, me, other):
            time = first_touch(body, body_of(s, other), RADIUS + BOLT_RADIUS)
            if time < ends:
                ends, victim = time, other
    bolt.flown += length(step)
    if ends < 1.0:
        at = position_at(body, ends) - unit(position(body) - previous(body)) * _STANDOFF
        store(body.position, at)
        bolt.flying, bolt.free_at = False, s.tick + AFTERGLOW
        if bolt.weapon != JUDGING_GUN:
            _strike(s, me, s.weapons[bolt.weapon], at, victim)
        elif victim != NOBODY:
            judge(s, me, victim, bolt.says_human)


@inline
def _strike(s: State, me: int, weapon: Any, at: Vec, victim: int) -> None:
    """A blast spares teammates, but not the one who fired it."""
    if victim != NOBODY:
        damage(s, victim, weapon.damage, me)
    for other in range(s.walker_count if weapon.blast else 0):
        exposed = is_target(s, me, other) or (other == me and not s.walkers[me].out)
        share = 1.0 - length(centre(s, other) - at) / weapon.blast
        if (
            exposed
            and other != victim
            and share > 0
            and clear_line(s.terrain, at, centre(s, other))
        ):
            damage(s, other, weapon.damage * share, me)
