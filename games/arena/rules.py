"""One match in the arena: how it is laid out, and the order in which its rules apply."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from games.arena import items, trails
from games.arena.actions import act
from games.arena.judging import GUN
from games.arena.lives import respawn, suffer
from games.arena.navigation import watch_progress
from games.arena.senses import SENSES
from games.arena.settings import Settings, World
from games.arena.shooting import fire, fly_bolts, is_loaded
from games.arena.state import MAX_ITEMS, STATE, agents, in_turn
from games.arena.trail_file import check_trails, read_trails
from push_gp.jit import KernelMethod, blank_record, kernel
from push_gp.vectors import Vec
from sandbox.errors import InputError
from sandbox.game import LevelName
from sandbox.ledger import NOBODY
from sandbox.seeds import derive_seed
from sandbox.settings import record_values
from sandbox.signals import Rows
from sandbox.walking.levels import MAX_SPAWNS, level_names, venue
from sandbox.walking.presence import enter, leave, settle
from sandbox.walking.routes import clear_route
from sandbox.walking.state import GRAVITY, HEIGHT, places
from sandbox.walking.waypoints import candidates, link_waypoints, waypoint
from worlds.level import Level, Point

_write_senses = SENSES.writer()

_HALF_DAMAGE = 200.0  # dealing this much earns half of the nudges


def levels(settings: Settings, training: bool) -> Sequence[LevelName]:
    world = settings.world
    names = level_names(world, training, {})
    for name in names[:1] if isinstance(names, range) else names:
        _spawns(world, name)
    if world.trails:
        if len(names) > 1:
            raise InputError("world.trails is for one level; name it in world.levels")
        check_trails(world.trails, venue(world, names[0]))
    return names


@kernel
def _sense(state: Any, wanted: Any, senses: Rows) -> None:
    _write_senses(state[0], wanted, senses)


@kernel
def _act(state: Any, actions: Rows) -> None:
    act(state[0], actions)


@kernel
def _referee(state: Any) -> bool:
    s = state[0]
    settle(s)
    fly_bolts(s)
    items.hand_out_items(s)
    for turn in range(s.walker_count):
        me = in_turn(s, turn)
        if s.bots[me].firing and is_loaded(s, me):
            fire(s, me)
        if not s.walkers[me].out:
            watch_progress(s, me)
            suffer(s, me)
        elif s.tick >= s.bots[me].respawns_at:
            respawn(s, me)
    return False  # only the clock ends it


class Arena:
    gravity, tight = GRAVITY, True
    sense, act, referee = KernelMethod(_sense), KernelMethod(_act), KernelMethod(_referee)

    def __init__(self, settings: Settings, seed: int, limit: int, level: LevelName) -> None:
        blocks, bounds, plan = venue(settings.world, level)
        self.state = blank_record(STATE)
        s, spawns = self.state[0], _spawns(settings.world, level)
        self._count, self._nudge_weight = len(agents(settings)), settings.fitness.nudges
        self.bodies, self.ledger = s["bodies"], self.state["ledger"]
        s["key"], s["limit"] = derive_seed(seed, "arena"), limit
        s["walking"], s["turing"] = record_values(settings.walker), settings.turing
        s["free_for_all"] = settings.teams.free_for_all or settings.turing
        s["life"], s["supply"] = record_values(settings.life), record_values(settings.items)
        s["weapons"] = [*record_values(settings.weapons), record_values(GUN)]
        s["spawn_count"], s["spawns"][: len(spawns)] = len(spawns), spawns
        starts = np.tile((*spawns[0], 0.0), (self._count, 1))
        _lay_out(self.state, blocks, bounds, starts, candidates(plan, blocks))
        self._furnish(plan, settings.world.trails)
        _place_items(self.state)
        self.recast([False] * self._count)
        if s["walkers"]["out"][: self._count].all():
            raise InputError(f"the level {level} has no spawn with room for a bot")

    def agent_places(self) -> Rows:
        return places(self.state[0])

    def nudges(self) -> Rows:
        dealt = self.state[0]["bots"]["damage_dealt"][: self._count]
        return self._nudge_weight * dealt / (dealt + _HALF_DAMAGE)

    def recast(self, humans: Sequence[bool]) -> None:
        bots = self.state[0]["bots"][: self._count]
        bots["human"], bots["judged"], bots["frags"] = humans, 0, 0
        bots["bolts"]["flying"], bots["bolts"]["free_at"] = False, 0
        _respawn_all(self.state)

    def _furnish(self, level: Level, trails_file: str) -> None:
        s = self.state[0]
        points, sites = s["waypoints"][: s["linked_count"]], trails.find_sites(self.state, level)
        placed = sorted(items.tagged_items(level) or items.dealt_items(points[sites].tolist()))
        if len(placed) > MAX_ITEMS:
            raise InputError(f"a level may have at most {MAX_ITEMS:,} items")
        beside = trails.nearest_waypoints(points, [at for at, *_ in placed]).tolist()
        s["item_count"] = len(placed)
        for index, item in enumerate(placed):
            s["items"][index] = (*item, beside[index] if beside else NOBODY, NOBODY, 0)
        if trails_file:
            nodes, main_count, _ = read_trails(trails_file)
            trails.lay_trails(self.state, nodes, main_count)
        else:
            trails.derive_trails(self.state, list(dict.fromkeys([*sites, *beside])))


def _spawns(world: World, level: LevelName) -> list[Point]:
    spawns = venue(world, level).level.spawns
    found = [at for at, tags in spawns if items.TAGS.isdisjoint(map(str.lower, tags))]
    if not found:
        raise InputError(f"the level {level} has no spawn for a bot")
    return found[:MAX_SPAWNS]


@kernel
def _lay_out(state: Any, blocks: Any, bounds: Any, starts: Any, points: Any) -> None:
    enter(state[0], blocks, bounds, starts)
    link_waypoints(state[0], points)


@kernel
def _place_items(state: Any) -> None:
    s = state[0]
    clear_route(s, s.item_beside)
    for index in range(s.item_count):
        item = s.items[index]
        standing = waypoint(s, max(item.waypoint, 0)) + Vec(0.0, 0.0, HEIGHT / 2)
        if not items.within_reach(s, item, standing):
            item.waypoint = NOBODY
        if item.waypoint != NOBODY:
            item.next_beside, s.item_beside[item.waypoint] = s.item_beside[item.waypoint], index


@kernel
def _respawn_all(state: Any) -> None:
    s = state[0]
    for me in range(s.walker_count):
        leave(s, me)
    for turn in range(s.walker_count):
        respawn(s, in_turn(s, turn))
