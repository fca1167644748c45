"""A heat map over the plan of a pitch or a level."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from sandbox.analysis.charts import address, house_style
from sandbox.analysis.heat import Heat, Places
from sandbox.scene import Scene
from worlds.level import Level

_CELLS = 160  # along the longer edge
_BLUR_CELLS = 1.6
_LONG_EDGE_INCHES, _DPI = 4.0, 160
_MARGIN = 0.04  # of the longer edge, for what is at the very bounds


def heat_map(heat: Heat, role: str) -> str:
    low, high = np.array(heat.scene.bounds)[:, :2]
    margin = _MARGIN * (high - low).max()
    low, high = low - margin, high + margin
    shape = np.maximum((high - low) / (high - low).max(), 0.1)
    with house_style():
        figure = Figure(figsize=tuple(_LONG_EDGE_INCHES * shape), dpi=_DPI)
        axes = figure.add_axes((0, 0, 1, 1))
        axes.set_axis_off()
        _draw_ground(axes, heat.scene)
        if heat.scene.level:
            _draw_level(axes, heat.scene.level)
        image = _coloured(density(heat.visits[role], low, high, np.ceil(_CELLS * shape)))
        extent = low[0], high[0], low[1], high[1]
        axes.imshow(image, origin="lower", extent=extent, interpolation="bilinear", zorder=2)
        return address(figure, "png")


def density(
    places: Places, low: NDArray[np.float64], high: NDArray[np.float64], cells: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Smoothed counts, with a row for each y."""
    edges = [np.linspace(low[axis], high[axis], int(cells[axis]) + 1) for axis in (0, 1)]
    return gaussian_filter(np.histogramdd(places, edges)[0].T, _BLUR_CELLS)


def _coloured(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """On a logarithmic scale from the usual count, so that standing still hides no path."""
    visited = counts[counts > 0]
    levels = np.log1p(counts / (np.median(visited) if visited.size else 1))
    warmth = levels / (levels.max() or 1)
    image = colormaps["magma_r"](0.88 * warmth**1.2)
    image[..., 3] = np.minimum(3 * warmth, 0.9)
    return image


def _draw_ground(axes: Axes, scene: Scene) -> None:
    """In pale greys, and with light paint dark, as a plan has it."""
    for patch in scene.ground:
        outline = [*patch.strip[::2], *reversed(patch.strip[1::2])]
        grey = str(1 - 0.3 * float(np.mean(to_rgb(patch.colour))) ** 2)
        axes.add_collection(PolyCollection([outline], facecolors=grey, linewidths=0))


def _draw_level(axes: Axes, level: Level) -> None:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    floors = [np.where(corners < 0, room.min[:2], room.max[:2]) for room in level.rooms]
    axes.add_collection(PolyCollection(floors, facecolors="#f1f3f6", linewidths=0))
    # Walls go over the heat, which blurs into them; furniture under, as it can be climbed.
    for is_wall, colour, layer in ((False, "#c9cfd8", 1), (True, "#3a4556", 3)):
        boxes = [box for box in level.boxes if (box.kind == "wall") == is_wall]
        outlines = [corners * box.half_extents[:2] + box.center[:2] for box in boxes]
        axes.add_collection(PolyCollection(outlines, facecolors=colour, linewidths=0, zorder=layer))
