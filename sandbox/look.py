"""What a game declares in order to be watched, and the look of one that declares nothing."""

import itertools
from typing import TYPE_CHECKING, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from sandbox.modelling import rectangle, stroke
from sandbox.physics.bodies import Form, in_use
from sandbox.scene import ORIGIN, POSE, SEAT, Caption, Figure, Kit, Model, Part, Patch, Scene

if TYPE_CHECKING:
    from sandbox.match import Match

KITS = (
    Kit("Red", "#e5443b"),
    Kit("Blue", "#2f7fee"),
    Kit("Violet", "#9b6be0"),
    Kit("Teal", "#17b3a3"),
    Kit("Amber", "#f0a92b"),
    Kit("Pink", "#ee6fb0"),
)


class Look(Protocol):
    """One match's appearance. It only reads the match."""

    def capture(self) -> NDArray[np.void]:
        """A new POSE for each figure as things stand. More figures may join as play goes on."""

    def scene(self) -> Scene:
        """With every figure that has been captured."""


@runtime_checkable
class Perspective(Protocol):
    """A look that limits what a live player is shown. Without one, players see everything."""

    def seen_by(self, agent: int, poses: NDArray[np.void]) -> NDArray[np.bool_]:
        """For each pose of the latest capture."""

    def turn_of(self, agent: int) -> float:
        """The radians about z from the scene's axes to those of the agent's senses and actions."""


class PlainLook:
    """Every body as it is to Bullet. The first are taken for the agents'."""

    def __init__(self, match: "Match") -> None:
        self._match = match
        self._low, self._high = np.full(3, -1.0), np.full(3, 1.0)

    def capture(self) -> NDArray[np.void]:
        bodies = in_use(self._match.rules.bodies)
        poses = np.zeros(len(bodies), POSE)
        poses["position"], poses["shown"] = bodies["position"], ~bodies["absent"]
        poses["shown"] &= bodies["shape"]["form"] != Form.FLOOR
        poses["spotlight"][: len(self._match.agents)] = True
        reach = bodies["shape"]["half_extents"]
        self._take_in(np.vstack([bodies["position"] - reach, bodies["position"] + reach]))
        return poses

    def scene(self) -> Scene:
        game, agents = self._match.game, self._match.agents
        figures, models = [], {}
        for index, shape in enumerate(in_use(self._match.rules.bodies)["shape"]):
            name = f"body {index}"
            figure = Figure(name, name)
            if index < len(agents):
                seat, member = agents[index]
                role = game.seats[seat].side.members[member]
                figure = Figure(f"{member} {index}", name, seat, role)
            figures.append(figure)
            models[name] = _plain_model(shape, index < len(agents))
        (west, south, bottom), (east, north, top) = self._low.tolist(), self._high.tolist()
        low, high = (west - 2, south - 2), (east + 2, north + 2)
        return Scene(
            bounds=((*low, bottom), (*high, top)),
            kits=tuple(itertools.islice(itertools.cycle(KITS), len(game.seats))),
            figures=tuple(figures),
            models=models,
            captions={event.name: Caption(f"{{agent}}: {event.name}") for event in game.events},
            ground=(rectangle(low, high, "#69ad5a"), *_grid(low, high)),
            span=min(20.0, high[0] - low[0]),
        )

    def _take_in(self, points: NDArray[np.float64]) -> None:
        """Widen the bounds of play."""
        self._low = np.vstack([self._low, points]).min(axis=0)
        self._high = np.vstack([self._high, points]).max(axis=0)


def _plain_model(shape: np.void, is_agent: bool) -> Model:
    x, y, z = np.maximum(2 * shape["half_extents"], 0.01).tolist()
    colour = SEAT if is_agent else "#d8dde6" if shape["mass"] else "#8793a6"
    part = Part("box" if shape["form"] == Form.BOX else "sphere", ORIGIN, (x, y, z), colour)
    return Model({"default": (part,)}, "slides", top=z / 2, trail=SEAT if is_agent else None)


def _grid(low: tuple[float, float], high: tuple[float, float]) -> list[Patch]:
    """Lines that show motion, some tens of them whatever the size of play."""
    gap = 10.0 ** np.floor(np.log10(max(high[0] - low[0], high[1] - low[1]) / 3))
    xs, ys = (np.arange(np.ceil(low[axis] / gap) * gap, high[axis], gap) for axis in (0, 1))
    lines = [[(x, low[1]), (x, high[1])] for x in xs] + [[(low[0], y), (high[0], y)] for y in ys]
    return [stroke(line, gap / 40, "#7fbd70") for line in lines]
