"""Damage, death, frags and respawning."""

import math

from games.arena.state import BLASTER, DEATH, FRAG, HIT, SUICIDE, TRAIL, chance
from push_gp.jit import helper, inline
from push_gp.splitmix import below, fraction
from push_gp.vectors import Vec, length, load
from sandbox.clock import ticks
from sandbox.ledger import NOBODY, record
from sandbox.walking.presence import come_back, landed_hard, leave
from sandbox.walking.state import HEIGHT, State, centre
from sandbox.walking.surroundings import CONTACT, fits

_HURT_TICKS = 10  # for which it feels a hit
_WHERE, _FACING = 0, 1  # purposes of chance


@helper
def damage(s: State, me: int, amount: float, attacker: int) -> None:
    bot = s.bots[me]
    absorbed = min(bot.armour, amount * s.life.armour_share)
    lost = min(bot.health, amount - absorbed)
    bot.armour, bot.health = bot.armour - absorbed, bot.health - lost
    bot.hurt_until = s.tick + _HURT_TICKS
    if attacker != me:
        s.bots[attacker].damage_dealt += absorbed + lost
        record(s.ledger, HIT, s.ledger.seat_of[attacker], attacker, me)
    if bot.health <= 0.0:
        die(s, me, attacker)
        if attacker == me:
            award(s, me, -1)
            record(s.ledger, SUICIDE, s.ledger.seat_of[me], me, NOBODY)
        else:
            award(s, attacker, 1)
            record(s.ledger, FRAG, s.ledger.seat_of[attacker], attacker, me)


@inline
def die(s: State, me: int, killer: int) -> None:
    leave(s, me)
    s.bots[me].health, s.bots[me].respawns_at = 0.0, s.tick + ticks(s.life.respawn_seconds)
    record(s.ledger, DEATH, s.ledger.seat_of[me], me, killer)


@inline
def award(s: State, me: int, frags: int) -> None:
    s.bots[me].frags += frags
    s.ledger.returns[me] += frags
    s.ledger.score[s.ledger.seat_of[me]] += frags


@inline
def suffer(s: State, me: int) -> None:
    """A hard landing hurts, and low health keeps a bot in the injured stance."""
    if landed_hard(s, me):
        damage(s, me, s.life.fall_damage, me)
    if s.bots[me].health <= s.life.injured_health:
        s.walkers[me].injured_until = max(s.walkers[me].injured_until, s.tick + 1)


@helper
def respawn(s: State, me: int) -> None:
    """At a random spawn that is free. With none, it waits."""
    first = below(chance(s, me, _WHERE), s.spawn_count)
    for turn in range(s.spawn_count):
        spot = load(s.spawns[(first + turn) % s.spawn_count])
        if _is_free(s, spot):
            come_back(s, me, spot, fraction(chance(s, me, _FACING)) * math.tau)
            bot = s.bots[me]
            bot.health, bot.armour, bot.ammo, bot.weapon = s.life.health, 0.0, s.life.ammo, BLASTER
            bot.loaded_at, bot.hurt_until, bot.heading_for, bot.trailed_at = 0, 0, NOBODY, NOBODY
            bot.stalled, bot.detour_until = 0, 0
            for kind in range(TRAIL):
                bot.errands[kind].left, bot.errands[kind].followed_at = 0, NOBODY
            return


@inline
def _is_free(s: State, spot: Vec) -> bool:
    for other in range(s.walker_count):
        gap = centre(s, other) - spot - Vec(0.0, 0.0, HEIGHT / 2)
        beside = length(Vec(gap.x, gap.y, 0.0)) < CONTACT and abs(gap.z) < HEIGHT
        if beside and not s.walkers[other].out:
            return False
    return fits(s, spot, spot.z, HEIGHT)
