"""How the arena is shown: bots, then their bolts, then items, then props."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.arena import models
from games.arena.items import is_there
from games.arena.shooting import is_target
from games.arena.state import BOLTS, SEATS, WEAPONS, Item
from push_gp.jit import bound, inline, kernel
from push_gp.vectors import length, load, store
from sandbox.look import KITS
from sandbox.match import Match
from sandbox.physics.bodies import position
from sandbox.scene import POSE, Caption, Figure, Kit, Scene
from sandbox.walking.look import WalkingLook
from sandbox.walking.state import State, centre

_CAPTIONS = {
    "frag": Caption("{agent} frags {other}"),
    "suicide": Caption("{agent} loses a frag", headline="Suicide"),
    "right": Caption("{agent} judges {other} rightly"),
    "wrong": Caption("{agent} misjudges {other}"),
    "weapon": Caption("{agent} finds a weapon"),
}
_ALIKE = Kit("Players", KITS[3].colour)
_LOYALTY = 0.4  # the camera stays with a duel until another is this much closer


class ArenaLook(WalkingLook):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._seats = [agent.seat for agent in match.agents]
        self._items = self._s["items"][: self._s["item_count"]]
        self._extras = len(self._seats) * BOLTS + len(self._items)
        duel, poses = np.array([0, len(self._seats) - 1]), np.zeros(0, POSE)
        self._pose_extras = bound(_pose_bolts_and_items, self._state, duel, then=[poses])

    def capture(self) -> NDArray[np.void]:
        poses = super().capture()
        self._pose_extras(poses)
        return poses

    def scene(self) -> Scene:
        each = len(self._seats) // len(SEATS)
        bots = [
            Figure(f"{KITS[seat].name} bot{index % each + 1}", "bot", seat, "bot")
            for index, seat in enumerate(self._seats)
        ]
        bolts = [Figure("bolt", "bolt", seat) for seat in self._seats for _ in range(BOLTS)]
        items, shapes = [], {"bot": models.bot(), "bolt": models.bolt()}
        for kind, weapon in self._items[["kind", "weapon"]].tolist():
            name = WEAPONS[weapon] if kind == Item.WEAPON else Item(kind).name.lower()
            items.append(Figure(name, name))
            shapes[name] = models.item(Item(kind), weapon)
        scene = self.scene_with([*bots, *bolts, *items])
        kits = (_ALIKE,) * len(SEATS) if self._s["turing"] else KITS[: len(SEATS)]
        return replace(scene, kits=kits, models=scene.models | shapes, captions=_CAPTIONS)


@kernel
def _pose_bolts_and_items(state: Any, duel: Any, poses: Any) -> None:
    s = state[0]
    first_item = s.walker_count * (1 + BOLTS)
    for index in range(s.walker_count * BOLTS):
        bolt, pose = s.bots[index // BOLTS].bolts[index % BOLTS], poses[s.walker_count + index]
        store(pose.position, position(bolt.body))
        pose.pose, pose.shown = bolt.weapon, bolt.flying or bolt.free_at > s.tick + 1
    for index in range(s.item_count):
        store(poses[first_item + index].position, load(s.items[index].position))
        poses[first_item + index].shown = is_there(s, s.items[index])
    _choose_duel(s, duel)
    poses[duel[0]].spotlight = poses[duel[1]].spotlight = True


@inline
def _choose_duel(s: State, duel: Any) -> None:
    """The two opponents that are closest."""
    latest, least = (duel[0], duel[1]), math.inf
    for me in range(s.walker_count):
        for other in range(me + 1, s.walker_count):
            weight = _LOYALTY if (me, other) == latest else 1
            gap = length(centre(s, other) - centre(s, me)) * weight
            if gap < least and is_target(s, me, other) and not s.walkers[me].out:
                duel[0], duel[1], least = me, other, gap
