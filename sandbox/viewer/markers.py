"""Marks that follow things across the picture: badges, beacons, and the flash of a highlight."""

import math
from collections.abc import Sequence

import numpy as np

from sandbox.viewer.cameras import Viewpoint
from sandbox.viewer.canvas import PANEL, WHITE, Canvas
from sandbox.viewer.cast import Cast
from sandbox.viewer.meshes import rgba
from sandbox.viewer.motion import Array, Instant
from sandbox.viewer.story import Line

FLASH_SECONDS = 1.1
_MARGINS = (22.0, 84.0)  # from the sides, and from the top and bottom, to a beacon's pointer


def project(points: Array, view: Viewpoint, canvas: Canvas) -> tuple[Array, Array]:
    """Their places on the canvas, and how many of its units a metre spans there.

    A point behind the camera is far off the canvas, on the side toward which one would turn.
    """
    forward = view.target - view.eye
    forward /= np.linalg.norm(forward)
    offsets = (points - view.eye) @ np.array([view.right, np.cross(forward, view.right), forward]).T
    focal = canvas.height / 2 / math.tan(math.radians(view.field / 2))
    scale = focal / np.maximum(offsets[:, 2], 1e-3)
    return offsets[:, :2] * scale[:, None] + (canvas.width / 2, canvas.height / 2), scale


def mark_figures(
    canvas: Canvas, view: Viewpoint, cast: Cast, now: Instant, selected: int | None
) -> None:
    places, scales = project(now.position, view, canvas)
    heads, _ = project(cast.heads(now), view, canvas)
    for figure in np.flatnonzero(now.shown).tolist():
        model, (x, y) = cast.models[figure], places[figure]
        reach, in_view = cast.heights[figure] * scales[figure], canvas.contains(x, y)
        if model.beacon and in_view:
            radius = min(5 + 1.4 * reach, 40)
            canvas.ring(x, y, radius, radius + 1.6, rgba(model.beacon, 0.9))
        elif model.beacon:
            _point_at(canvas, x, y, model.beacon)
        x, y = heads[figure][0], min(heads[figure][1], y - 0.6 * reach) - 9
        if model.badge and in_view:
            canvas.ring(x, y, 0, 7, rgba(cast.colours[figure], 0.9))
            canvas.text(model.badge[:2], x, y, 9, face="-Bold", anchor=0.5)
        if figure == selected and in_view:
            canvas.arrow(x, y - 18, math.pi / 2, 11, PANEL)
            canvas.arrow(x, y - 18, math.pi / 2, 8, WHITE)


def flash(
    canvas: Canvas, view: Viewpoint, positions: Array, lines: Sequence[Line], seconds: float
) -> None:
    for line in lines:
        if line.figure is not None:
            [(x, y)], _ = project(positions[max(line.tick - 1, 0), [line.figure]], view, canvas)
            age = max(seconds - line.seconds, 0.0) / FLASH_SECONDS
            for reach, colour in ((95, line.colour), (60, "#ffffff")):
                radius = 10 + reach * math.sqrt(age)
                canvas.ring(x, y, radius, radius + 8 * (1 - age), rgba(colour, round(1 - age, 2)))


def _point_at(canvas: Canvas, x: float, y: float, colour: str) -> None:
    centre = np.array([canvas.width, canvas.height]) / 2
    offset = (x, y) - centre
    x, y = centre + offset / (np.abs(offset) / np.maximum(centre - _MARGINS, 1)).max()
    angle = math.atan2(offset[1], offset[0])
    canvas.arrow(x, y, angle, 12, PANEL)
    canvas.arrow(x, y, angle, 8.5, rgba(colour))
