"""The pitch's markings and hoops, and the stands and country around it."""

import functools
import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random

import numpy as np

from sandbox.look import KITS
from sandbox.modelling import arc, ball, ellipse, rod, stroke
from sandbox.scene import Part, Patch
from worlds.pitch import PITCH

_A, _B = PITCH.length / 2, PITCH.width / 2
_STANDS_A, _STANDS_B = PITCH.bubble[0] + 3, PITCH.bubble[1] + 3
_CHALK, _GOLD, _CANVAS, _TIMBER = "#f3f7ec", "#f2c341", "#f1e8d2", "#9a8a76"
_LINE = 0.35  # m wide
_AREA = 26.0  # m from each end to the edge of its scoring area
_BAYS = 44  # of the stands
_TIERS = 4


@functools.cache
def markings() -> tuple[Patch, ...]:
    stripes = pairwise(np.linspace(-1, 1, 19).tolist())
    patches = [
        ellipse(_STANDS_A + 2, _STANDS_B + 2, "#4f9147"),
        *(ellipse(_A, _B, ("#62b04f", "#58a548")[n % 2], *ends) for n, ends in enumerate(stripes)),
        stroke(arc((0, 0), _A, _B), _LINE, _CHALK),
        stroke([(0, -_B), (0, _B)], _LINE, _CHALK),
        stroke(arc((0, 0), 9, 9), _LINE, _CHALK),
        ellipse(0.7, 0.7, _CHALK),
    ]
    for end, kit in zip((-1, 1), KITS, strict=False):
        x = _A - _AREA
        y = _B * math.sqrt(1 - (x / _A) ** 2)
        area = [(end * px, py) for px, py in arc((x, 0), 6, y, 90, 270)]
        sand = arc((end * (_A - PITCH.hoop_setback), 0), 1.6, 9.5)
        patches += [stroke(area, _LINE, _CHALK), stroke(sand, 3.4, "#dcc98f")]
        patches.append(
            stroke(arc((0, 0), _A + 1.2, _B + 1.2, 90 - end * 50, 90 - end * 130), 1, kit.colour)
        )
    return tuple(patches)


@functools.cache
def scenery() -> tuple[Part, ...]:
    rng = Random(0)
    return (*_hoops(), *_stands(rng), *_towers(), *_country(rng))


def _hoops() -> Iterator[Part]:
    tube = 0.36
    across = 2 * (PITCH.hoop_radius + tube)  # the opening keeps its full size
    for hoops, kit in zip(PITCH.hoops, KITS, strict=False):
        for x, y, z in hoops:
            yield Part("ring", (x, y, z), (across, across, tube), _GOLD, (0, 90, 0))
            yield rod((x, y, 0), (x, y, z - across / 2 + 0.1), 0.3, _GOLD)
            yield rod((x, y, 0), (x, y, 4), 0.8, kit.colour)


def _around(angle: float, beyond: float) -> tuple[float, float]:
    return (_STANDS_A + beyond) * math.cos(angle), (_STANDS_B + beyond) * math.sin(angle)


def _home_colour(x: float) -> str:
    """Faded, so that the players stand out against it."""
    return "#8ba6cc" if x > 0 else "#cc9088"


def _stands(rng: Random) -> Iterator[Part]:
    for bay in range(_BAYS):
        for tier in range(_TIERS + 1):  # the first is the hoarding
            out, height = 1.9 * tier, 1.3 + 1.1 * tier
            (x0, y0), (x1, y1) = (_around(math.tau * (bay + k) / _BAYS, out) for k in (0, 1))
            x, y, length = (x0 + x1) / 2, (y0 + y1) / 2, math.hypot(x1 - x0, y1 - y0)
            turn = (0, 0, round(math.degrees(math.atan2(y1 - y0, x1 - x0)), 1))
            colour = _TIMBER if tier else _CANVAS if bay % 2 else _home_colour(x)
            at = round(x, 2), round(y, 2), height / 2
            yield Part("box", at, (round(length + 0.3, 2), 2.0, height), colour, turn)
            for seat in range(round(length / 1.7) if tier else 0):
                share = (seat + rng.random() * 0.7) / round(length / 1.7)
                at = (
                    round(x0 + (x1 - x0) * share, 1),
                    round(y0 + (y1 - y0) * share, 1),
                    height + 0.5,
                )
                coat = rng.choice([_home_colour(x + rng.gauss(0, 25))] * 3 + [_CANVAS, "#77798a"])
                yield Part("box", at, (0.6, 0.6, 1.0), coat)


def _towers() -> Iterator[Part]:
    """None on the near side, where the broadcast camera is."""
    for degrees in (-16, 12, 40, 60, 80, 100, 120, 140, 168, 196):
        x, y = _around(math.radians(degrees), 12.5)
        for storey in range(6):
            colour = _CANVAS if storey % 2 else _home_colour(x)
            yield Part("box", (x, y, 3.4 * storey + 1.7), (5, 5, 3.4), colour)
        yield Part("box", (x, y, 20.7), (6.4, 6.4, 0.6), _TIMBER)
        yield Part("box", (x, y, 22.0), (4.4, 4.4, 2.0), "#4a3a2c")
        yield rod((x, y, 23), (x, y, 30), 8, _home_colour(x), "cone")
        yield ball((x, y, 30.2), 0.9, _GOLD)


def _country(rng: Random) -> Iterator[Part]:
    for _ in range(150):
        angle, height = rng.uniform(-0.6, math.pi + 0.6), round(rng.uniform(11, 21))
        x, y = map(round, _around(angle, rng.uniform(28, 110)))
        green = rng.choice(["#2f6b45", "#3a7a4a", "#467f55"])
        yield rod((x, y, 0), (x, y, height), height * 0.45, green, "cone")
    for number in range(30):
        distance, height = rng.uniform(620, 900), round(rng.uniform(55, 130))
        x, y = map(round, _around(math.tau * number / 30, distance))
        haze = "#8fb2bd" if distance < 760 else "#a9c4d4"
        yield rod((x, y, 0), (x, y, height), height * 4.2, haze, "cone")
