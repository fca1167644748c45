"""How bots, bolts and items look."""

from dataclasses import replace

from games.arena.state import WEAPONS, Item
from sandbox.modelling import ball, rod
from sandbox.scene import ORIGIN, SEAT, Model, Part
from sandbox.walking.models import walker

_STEEL, _WHITE = "#39404f", "#ffffff"
_GLOWS = dict(zip(WEAPONS, ("#ffe14d", "#5dff8a", "#5df2ff", "#ff7a1f"), strict=True))
_BOLT_SIZES = dict(zip(WEAPONS, (0.26, 0.2, 0.3, 0.5), strict=True))


def bot() -> Model:
    """A walker with a gun at its hip."""
    model = walker("", hat="#23242e")
    poses = {
        name: (*parts, *_gun(0.55 if "crouched" in name else 0.95, _WHITE, y=-0.22, x=0.1))
        for name, parts in model.poses.items()
    }
    return replace(model, poses=poses, trail=None)


def bolt() -> Model:
    """With a pose for each weapon."""
    poses = {n: (ball(ORIGIN, _BOLT_SIZES[n], _GLOWS[n], glows=True),) for n in WEAPONS}
    poses["judging gun"] = (ball(ORIGIN, 0.4, "#ff5df2", glows=True),)
    return Model(dict(poses), "slides", top=0.2, swells_beyond=45, trail=SEAT)


def item(kind: Item, weapon: int) -> Model:
    parts = {
        Item.HEALTH: [
            Part("box", (0, 0, 0.45), (0.6, 0.6, 0.36), _WHITE),
            Part("box", (0, 0, 0.45), (0.62, 0.18, 0.38), "#1fb85a", glows=True),
            Part("box", (0, 0, 0.45), (0.18, 0.62, 0.38), "#1fb85a", glows=True),
        ],
        Item.ARMOUR: [
            Part("sphere", (0, 0, 0.55), (0.4, 0.62, 0.75), "#9b6be0"),
            Part("box", (0, 0, 0.8), (0.3, 0.85, 0.16), "#d9c6ff"),
        ],
        Item.AMMO: [rod((0, y, 0.2), (0, y, 0.75), 0.18, "#f0a92b") for y in (-0.21, 0, 0.21)],
        Item.WEAPON: _gun(0.55, _GLOWS[WEAPONS[weapon]], y=0.0, x=-0.55, size=1.6),
    }[kind]
    pad = Part("cylinder", (0, 0, 0.03), (1.0, 1.0, 0.06), _STEEL)
    return Model({"default": (pad, *parts)}, "slides", top=0.9, swells_beyond=60)


def _gun(z: float, glow: str, *, x: float, y: float, size: float = 1.0) -> list[Part]:
    return [
        rod((x, y, z), (x + 0.62 * size, y, z), 0.13 * size, _STEEL),
        rod((x + 0.3 * size, y, z), (x + 0.7 * size, y, z), 0.17 * size, glow, glows=True),
    ]
