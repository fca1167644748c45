"""How tag is shown: who is who, what the feed says, and where the camera looks."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from games.tag.state import SEATS, SEEKERS
from sandbox.look import KITS
from sandbox.match import Match
from sandbox.scene import Caption, Figure, Kit, Scene
from sandbox.walking.look import WalkingLook
from sandbox.walking.models import walker

_CAPTIONS = {
    "catch": Caption("{agent} catches {other}", headline="Caught!"),
    "escape": Caption("{agent} got away"),
    "climb": Caption("{agent} climbs"),
    "grab": Caption("{agent} picks something up"),
    "stance-injured": Caption("{agent} is hurt"),
}
_LOYALTY = 0.6  # the camera stays with a chase until another is this much closer


class TagLook(WalkingLook):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._agents = match.agents
        self._seekers = sum(agent.seat == SEEKERS for agent in match.agents)
        self._chase = (0, 0)

    def capture(self) -> NDArray[np.void]:
        poses = super().capture()
        seekers, runners = poses[: self._seekers], poses[self._seekers : len(self._agents)]
        gaps = np.square(seekers["position"][:, None] - runners["position"]).sum(axis=2)
        gaps[:, ~runners["shown"]] = np.inf
        gaps[self._chase] *= _LOYALTY**2
        if runners["shown"].any():
            self._chase = divmod(int(gaps.argmin()), len(runners))
        seekers["spotlight"][self._chase[0]] = runners["spotlight"][self._chase[1]] = True
        return poses

    def scene(self) -> Scene:
        walkers = [
            Figure(f"{role}{index + 1 - self._seekers * seat}", role, seat, role)
            for index, (seat, role) in enumerate(self._agents)
        ]
        scene = self.scene_with(walkers)
        models = {"seeker": walker("S", hat="#23242e"), "runner": walker("R", hat="#f4efe2")}
        kits = [Kit(s.side.name.title(), kit.colour) for s, kit in zip(SEATS, KITS, strict=False)]
        return replace(scene, kits=tuple(kits), models=scene.models | models, captions=_CAPTIONS)
