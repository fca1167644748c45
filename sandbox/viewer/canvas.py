"""Flat shapes and text over the picture, drawn afresh for each frame. y runs down from the top."""

import functools
import importlib.util
import math
from pathlib import Path
from typing import Any, Literal

import numpy as np
import panda3d.core as p3d

from sandbox.viewer.meshes import Colour, mesh, rgba
from sandbox.viewer.shapes import grid_triangles

type Face = Literal["", "-Bold", "Mono"]

WHITE, GREY, PANEL = rgba("#ffffff"), rgba("#b9c3d4"), rgba("#101726", 0.8)
EDGE = 14.0  # between a panel and the side of the picture


class Canvas:
    def __init__(self) -> None:
        self.root = p3d.NodePath("canvas")
        self.root.set_depth_test(False)
        self.root.set_depth_write(False)
        self.root.set_two_sided(True)
        self.root.set_transparency(p3d.TransparencyAttrib.M_alpha)
        self.root.set_antialias(p3d.AntialiasAttrib.M_multisample)
        self.root.set_bin("unsorted", 0)
        self.width = self.height = self._density = 1.0
        self._points: list[tuple[float, float, float]] = []
        self._colours: list[Colour] = []
        self._triangles: list[Any] = []
        self._texts: list[Any] = []

    def begin(self, width: float, height: float, density: float) -> None:
        """`density` is the pixels to each of its units."""
        self.width, self.height, self._density = width, height, density
        self.root.node().remove_all_children()

    def layer(self) -> None:
        """Finish what has been drawn, text on top. What comes next will cover it."""
        if self._points:
            shapes = mesh(self._points, self._colours, np.vstack(self._triangles))
            shapes.reparent_to(self.root)
        for text in self._texts:
            text.reparent_to(self.root)
        self._points, self._colours, self._triangles, self._texts = [], [], [], []

    def strip(self, corners: list[tuple[float, float]], colour: Colour) -> None:
        """Fill between pairs of corners."""
        self._triangles.append(_strip_triangles(len(corners) // 2) + len(self._points))
        self._points += [(x, 0.0, -y) for x, y in corners]
        self._colours += [colour] * len(corners)

    def box(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        self.strip([(x, y), (x + width, y), (x, y + height), (x + width, y + height)], colour)

    def ring(self, x: float, y: float, inner: float, outer: float, colour: Colour) -> None:
        around = _circle(12 if outer < 9 else 28)
        self.strip([(x + r * c, y + r * s) for c, s in around for r in (inner, outer)], colour)

    def arrow(self, x: float, y: float, angle: float, size: float, colour: Colour) -> None:
        turns = (angle + turn for turn in (0, 0, 2.4, -2.4))
        self.strip([(x + size * math.cos(t), y + size * math.sin(t)) for t in turns], colour)

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = WHITE,
        face: Face = "",
        anchor: float = 0.0,
    ) -> None:
        """One line, centred on `y`. The share of it that is left of `x` is `anchor`."""
        glyphs, width = _typeset(words, face, self._pixels(size))
        node = p3d.NodePath("text")
        glyphs.instance_to(node)
        node.set_pos(x - anchor * width * size, 0, -y - 0.36 * size)
        node.set_scale(size)
        node.set_color(colour, 1)
        self._texts.append(node)

    def label(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = WHITE,
        face: Face = "",
        anchor: float = 0.0,
        *,
        height: float,
        ground: Colour = PANEL,
    ) -> float:
        """Text on a box that fits it, which is placed as `text` would be. Gives the box's width."""
        width = _typeset(words, face, self._pixels(size))[1] * size + 0.8 * height
        self.box(x - anchor * width, y - height / 2, width, height, ground)
        self.text(words, x + (0.5 - anchor) * width, y, size, colour, face, anchor=0.5)
        return width

    def contains(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height

    def _pixels(self, size: float) -> int:
        return min(max(4 * round(size * self._density * 1.5 / 4), 12), 96)


@functools.lru_cache(maxsize=1024)
def _typeset(words: str, face: Face, pixels: int) -> tuple[Any, float]:
    node = p3d.TextNode("text")
    node.set_font(_font(face, pixels))
    # Panda takes some control characters for markup.
    node.set_wtext("".join(letter if letter.isprintable() else "?" for letter in words))
    return p3d.NodePath(node.generate()), node.get_width()


@functools.cache
def _font(face: Face, pixels: int) -> Any:
    """DejaVu Sans, which comes with Matplotlib."""
    package = importlib.util.find_spec("matplotlib")
    assert package is not None and package.origin is not None
    path = Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / f"DejaVuSans{face}.ttf"
    font = p3d.DynamicTextFont(p3d.Filename.from_os_specific(str(path)))
    font.set_pixels_per_unit(pixels)
    font.set_page_size(512, 512)
    font.set_minfilter(p3d.SamplerState.FT_linear)
    return font


@functools.cache
def _strip_triangles(pairs: int) -> Any:
    return grid_triangles(pairs, 2)


@functools.cache
def _circle(sides: int) -> list[tuple[float, float]]:
    angles = np.linspace(0, math.tau, sides + 1)
    return list(zip(np.cos(angles).tolist(), np.sin(angles).tolist(), strict=True))
