"""What each client is shown of a match: its scene, the figures in view, and the events."""

import json
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from sandbox.live.protocol import Happening, Setting, Sight
from sandbox.look import Perspective
from sandbox.match import Event, Match, located
from sandbox.modelling import prop_model
from sandbox.scene import Figure, Scene
from worlds.exports import data as level_json


class Outlook:
    scene: Scene  # with every prop from the start, so that it tells nobody which have been touched

    @located
    def __init__(self, match: Match) -> None:
        self._look, self._figure_count = match.game.look(match), -1
        self._perspective = self._look if isinstance(self._look, Perspective) else None
        self.setting = b""
        self.capture()

    @located
    def capture(self) -> None:
        """Take in how things stand. `setting` changes only if a figure joins that is no prop."""
        self._poses = poses = self._look.capture()
        if len(poses) != self._figure_count:
            self._take_scene()
        numbers = np.column_stack([poses["position"], poses["heading"]]).clip(-1e6, 1e6).round(3)
        columns = self._numbers, *numbers.T.tolist(), poses["pose"].tolist()
        self._rows = list(zip(*columns, strict=True))

    def turn_of(self, agent: int) -> float:
        return self._perspective.turn_of(agent) if self._perspective else 0.0

    def seen_by(self, agent: int | None) -> list[int]:
        """Figures, in the order of the capture. A spectator, who is no agent, sees them all."""
        if agent is None or self._perspective is None:
            return np.flatnonzero(self._poses["shown"]).tolist()
        return np.flatnonzero(self._perspective.seen_by(agent, self._poses)).tolist()

    def sight(self, seen: Iterable[int], rewards: list[float]) -> Sight:
        return Sight.model_construct(figures=[self._rows[n] for n in seen], rewards=rewards)

    def news(self, events: Iterable[Event], agent: int | None, seen: list[int]) -> list[Happening]:
        """Its own events; and of those that have a caption, the highlights and what it can see."""

        def is_told(event: Event) -> bool:
            if agent is not None and agent in (event.agent, event.other):
                return True
            caption = self.scene.captions.get(event.name)
            return caption is not None and (
                bool(caption.headline) or agent is None or event.agent in seen
            )

        return [Happening(**event._asdict()) for event in events if is_told(event)]

    def _take_scene(self) -> None:
        scene, self._figure_count = self._look.scene(), len(self._poses)
        others = [figure for figure in scene.figures if figure.prop is None]
        places = iter(range(len(others)))
        self._numbers = [
            next(places) if figure.prop is None else len(others) + figure.prop
            for figure in scene.figures
        ]
        level = scene.level
        props = {f"prop {n}": prop for n, prop in enumerate(level.props if level else ())}
        figures = (*others, *(Figure(name, name, prop=n) for n, name in enumerate(props)))
        if not self.setting or len(figures) != len(self.scene.figures):
            models = scene.models | {name: prop_model(prop) for name, prop in props.items()}
            self.scene = replace(scene, figures=figures, models=models, level=None)
            plan = json.loads(level_json.encode(level, ".json")) if level else None
            self.setting = Setting.model_construct(scene=self.scene, level=plan).encoded()
