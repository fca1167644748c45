"""A walker's body, in a pose for each stance, upright or crouched, and for climbing."""

import math

from sandbox.modelling import ball, rod
from sandbox.scene import SEAT, Model, Part, Point
from sandbox.walking.state import HEIGHT, Stance

_SKIN, _TROUSERS, _BANDAGE = "#f0c7a0", "#2c3345", "#ffffff"
_TORSO = 0.58  # m from the hips to the neck

CLIMBING = 2 * len(Stance)  # the number of that pose; the others are 2 * stance + crouched

# For each stance: its forward lean, its hips' height, and a hand's offset from its shoulder.
_POSTURES: dict[Stance, tuple[float, float, Point]] = {
    Stance.DEFAULT: (6, 0.9, (0.08, 0.08, -0.58)),
    Stance.READY: (28, 0.74, (0.25, 0.45, -0.25)),
    Stance.INJURED: (48, 0.82, (-0.08, -0.1, -0.5)),
    Stance.CARRYING: (0, 0.9, (0.0, 0.08, 0.42)),
    Stance.REACHING: (20, 0.88, (0.78, 0.0, 0.03)),
}


def walker(badge: str, *, hat: str) -> Model:
    poses = {}
    for stance, (lean, hips, hand) in _POSTURES.items():
        name, head = stance.name.lower(), _BANDAGE if stance is Stance.INJURED else hat
        arm_swing = 50 if stance is Stance.DEFAULT else 0
        poses[name] = _body(lean, hips, hand, arm_swing, head)
        poses[f"{name}, crouched"] = _body(max(lean, 55), 0.42, hand, 0, head)
    poses["climbing"] = _body(12, 0.8, (0.3, 0.05, 0.55), 20, hat)
    return Model(poses, "walks", top=HEIGHT + 0.1, swells_beyond=45, trail=SEAT, badge=badge)


def _body(lean: float, hips: float, hand: Point, arm_swing: float, hat: str) -> tuple[Part, ...]:
    def up_the_spine(distance: float, y: float = 0.0) -> Point:
        tilt = math.radians(lean)
        return (distance - _TORSO / 2) * math.sin(tilt), y, hips + distance * math.cos(tilt)

    head = up_the_spine(_TORSO + 0.15)
    parts = [
        Part("sphere", up_the_spine(_TORSO / 2), (0.42, 0.56, 0.8), SEAT, (0, lean, 0)),
        ball(head, 0.36, _SKIN),
        Part("sphere", (head[0] - 0.02, 0, head[2] + 0.08), (0.39, 0.39, 0.28), hat),
        Part("box", (head[0] + 0.22, 0, head[2] + 0.07), (0.22, 0.26, 0.04), hat),
    ]
    for side in (-1, 1):
        hip, shoulder = up_the_spine(0, 0.13 * side), up_the_spine(_TORSO - 0.08, 0.28 * side)
        knee = (hip[0] + math.sqrt(max(0.46**2 - (hips / 2) ** 2, 0)), 0.16 * side, hips / 2)
        foot = (hip[0], 0.16 * side, 0.05)
        wrist = (shoulder[0] + hand[0], shoulder[1] + hand[1] * side, shoulder[2] + hand[2])
        stride, wave = (0, 42 * hips * side, 0), (0, -arm_swing * side, 0)
        parts += [
            rod(hip, knee, 0.2, _TROUSERS, hinge=hip, swing=stride),
            rod(knee, foot, 0.17, _TROUSERS, hinge=hip, swing=stride),
            Part(
                "box", (foot[0] + 0.06, *foot[1:]), (0.3, 0.15, 0.1), SEAT, hinge=hip, swing=stride
            ),
            rod(shoulder, wrist, 0.15, SEAT, hinge=shoulder, swing=wave),
            ball(wrist, 0.18, _SKIN, hinge=shoulder, swing=wave),
        ]
    return tuple(parts)
