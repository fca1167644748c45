"""Riders and balls. They are drawn larger than life, to be seen across a pitch of 150 m."""

from sandbox.modelling import ball, rod, scaled
from sandbox.scene import ORIGIN, SEAT, Model, Part

_WOOD, _STRAW, _SKIN, _CREAM = "#6e4425", "#d9b25f", "#f0c7a0", "#f4efe2"
_IRON, _GOLD, _LEATHER = "#23242e", "#ffd52e", "#ff7a1a"
_RIDER_SCALE = 1.5


def _rider(girth: float, helmet: str, cape: str, *kit: Part) -> tuple[Part, ...]:
    parts = [
        rod((-0.8, 0, -0.36), (1.15, 0, -0.22), 0.08, _WOOD),
        rod((-1.55, 0, -0.41), (-0.6, 0, -0.35), 0.42, _STRAW, "cone"),
        Part("sphere", (0.02, 0, 0.08), (0.42 * girth, 0.5 * girth, 0.95), SEAT, (0, 42, 0)),
        ball((0.42, 0, 0.55), 0.33, _SKIN),
        Part("sphere", (0.38, 0, 0.62), (0.38, 0.37, 0.3), helmet),
        Part(
            "cone",
            (-0.38, 0, 0.34),
            (0.1, 0.85 * girth, 1.3),
            cape,
            (0, 86, 0),
            hinge=(0.25, 0, 0.38),
            swing=(4, 5, 0),
        ),
    ]
    for side in (-1, 1):
        knee, foot = (0.18, 0.24 * side, -0.45), (-0.28, 0.2 * side, -0.72)
        parts += [
            rod((0.22, 0.22 * girth * side, 0.3), (0.7, 0.05 * side, -0.2), 0.14, SEAT),
            rod((-0.22, 0.12 * side, -0.2), knee, 0.2, _CREAM),
            rod(knee, foot, 0.17, _WOOD),
        ]
    return scaled([*parts, *kit], _RIDER_SCALE)


def _player(badge: str, parts: tuple[Part, ...]) -> Model:
    return Model({"flying": parts}, "flies", top=1.5, swells_beyond=70, trail=SEAT, badge=badge)


def _wing(side: int) -> Part:
    at, turn, swing = (0, 0.42 * side, 0.1), (12 * side, 0, 0), (38 * side, 0, 0)
    return Part("sphere", at, (0.22, 0.62, 0.03), "#ffffff", turn, glows=True, swing=swing)


_BAT = rod((0.25, -0.42, 0.2), (0.05, -0.85, 1.15), 0.17, "#e3b877")
_PADS = [ball((0.22, 0.3 * side, 0.38), 0.32, _IRON) for side in (-1, 1)]

MODELS = {
    "chaser": _player("C", _rider(1.0, _CREAM, SEAT)),
    "beater": _player("B", _rider(1.35, _IRON, SEAT, _BAT, *_PADS)),
    "seeker": _player("S", _rider(0.85, _GOLD, _GOLD)),
    "bludger": Model(
        {"flying": (ball(ORIGIN, 0.6, _IRON),)},
        "slides",
        top=0.3,
        swells_beyond=40,
        trail=_IRON,
        beacon="#b58cff",
    ),
    "snitch": Model(
        {"flying": (ball(ORIGIN, 0.3, _GOLD, glows=True), _wing(-1), _wing(1))},
        "flies",
        top=0.3,
        swells_beyond=25,
        trail=_GOLD,
        beacon=_GOLD,
    ),
    "quaffle": Model(
        {
            "free": (ball(ORIGIN, 0.75, _LEATHER, glows=True),),
            "held": (ball((0.9, -0.55, 0.35), 0.75, _LEATHER, glows=True),),
        },
        "flies",
        top=0.4,
        swells_beyond=40,
        trail=_LEATHER,
        beacon=_LEATHER,
    ),
}
