"""Something to draw on: a window, or a buffer for a machine with no display or no OpenGL."""

import functools
import os
import sys
from typing import Any, Self

import panda3d.core as p3d
from PIL import Image

from sandbox.errors import InputError

FRAME_SECONDS = 1 / 60  # of a window, at the least
LONGEST_FRAME_SECONDS = 0.25  # counted, so that a stall does not skip play

_SAMPLES = 4
_HEADLESS, _SOFTWARE = "p3headlessgl", "p3tinydisplay"
_LARGEST_SUPERSAMPLED = 2048  # pixels a side: the software renderer is limited to twice that

# Panda never frees a software buffer's pixels, so each is kept, by size, to be used again.
_spare_buffers: dict[tuple[int, int], Any] = {}

# A renderer that is not there is no news: the next is tried.
p3d.load_prc_file_data("", "notify-level fatal\nnotify-level-display fatal\ntextures-power-2 none")


class Screen:
    """Close it, or use it in a `with` block."""

    def __init__(self, size: tuple[int, int], *, window: bool, software: bool = False) -> None:
        self._engine, self._title = p3d.GraphicsEngine.get_global_ptr(), ""
        modules = [] if software else ["pandagl"] if window else [_HEADLESS, "pandagl"]
        for module in (*modules, _SOFTWARE):
            self.in_software = module == _SOFTWARE
            # It cannot smooth edges, so a picture is drawn larger and then shrunk.
            doubles = self.in_software and not window and max(size) <= _LARGEST_SUPERSAMPLED
            self._shrink = 2 if doubles else 1
            drawn = (size[0] * self._shrink, size[1] * self._shrink)
            self.output = self._open(module, drawn, window, smooth=not self.in_software)
            if self.output is not None and window and "llvmpipe" in self.renderer:
                self.close()  # with no graphics card, smooth edges would halve the frame rate
                self.output = self._open(module, drawn, window, smooth=False)
            if self.output is not None:
                break
        else:
            raise InputError(
                "no window can be opened here; is there a display?"
                " Without one, add --screenshot x.png or --video x.mp4"
                if window
                else f"no renderer here can draw {size[0]}x{size[1]} pixels"
            )
        self.output.set_clear_color_active(True)
        self.world = self.output.make_display_region()
        self.overlay = self.output.make_display_region()
        self.overlay.set_sort(1)

    @property
    def renderer(self) -> str:
        return self.output.get_gsg().get_driver_renderer() or "Panda3D's software renderer"

    @property
    def size(self) -> tuple[int, int]:
        """In the pixels that are drawn."""
        return max(self.output.get_x_size(), 1), max(self.output.get_y_size(), 1)

    @property
    def shown_size(self) -> tuple[int, int]:
        return self.size[0] // self._shrink, self.size[1] // self._shrink

    def set_title(self, title: str) -> None:
        """Of a window."""
        if title != self._title:
            self._title = title
            self.output.request_properties(p3d.WindowProperties(title=title))

    def render(self) -> None:
        self._engine.render_frame()
        # Panda keeps every placement and style that was ever drawn until it is told to let go.
        p3d.TransformState.garbage_collect()
        p3d.RenderState.garbage_collect()

    def picture(self) -> Image.Image:
        """The latest frame."""
        shot = self.output.get_screenshot()
        layout = "BGRX" if shot.get_num_components() == 4 else "BGR"
        image = Image.frombuffer("RGB", self.size, shot.get_ram_image(), "raw", layout, 0, -1)
        return image.reduce(self._shrink) if self._shrink > 1 else image

    def close(self) -> None:
        if self.in_software and not isinstance(self.output, p3d.GraphicsWindow):
            self.output.remove_all_display_regions()
            self.output.set_active(False)
            _spare_buffers[self.size] = self.output
        else:
            self._engine.remove_window(self.output)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self, module: str, size: tuple[int, int], window: bool, smooth: bool) -> Any:
        if module == _SOFTWARE and not window and size in _spare_buffers:
            _spare_buffers[size].set_active(True)
            return _spare_buffers.pop(size)
        pipe = _pipe(module, window)
        if pipe is None or not pipe.is_valid():
            return None
        buffer = p3d.FrameBufferProperties()
        buffer.set_rgba_bits(8, 8, 8, 0)
        buffer.set_depth_bits(24)
        buffer.set_multisamples(_SAMPLES if smooth else 0)
        buffer.set_back_buffers(int(window))
        flags = p3d.GraphicsPipe.BF_require_window if window else p3d.GraphicsPipe.BF_refuse_window
        properties = p3d.WindowProperties(size=size, title="Evopitch")
        flags |= p3d.GraphicsPipe.BF_fb_props_optional
        output = self._engine.make_output(pipe, "evopitch", 0, buffer, properties, flags)
        self._engine.open_windows()
        return output if output is not None and output.is_valid() else None


@functools.cache
def _pipe(module: str, window: bool) -> Any:
    selection = p3d.GraphicsPipeSelection.get_global_ptr()
    if module == _SOFTWARE and not window:
        return selection.make_pipe("TinyOffscreenGraphicsPipe", module)
    if module != _HEADLESS and sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return None  # Panda would try display 0, which may be somebody else's
    return selection.make_module_pipe(module)
