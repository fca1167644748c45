"""The viewer's libraries are an optional install."""

import importlib.util
import sys

from sandbox.errors import InputError, require_extra

VIEWER_PYTHON_VERSION = (3, 14)  # the latest that Panda3D has a build for


def require_viewer() -> None:
    """Raise InputError, which says what to install, unless the viewer's libraries are present."""
    if sys.version_info[:2] > VIEWER_PYTHON_VERSION and not importlib.util.find_spec("panda3d"):
        required, actual = ("{}.{}".format(*v) for v in (VIEWER_PYTHON_VERSION, sys.version_info))
        raise InputError(
            f"drawing needs Python {required}, since Panda3D has no build for Python {actual};"
            f" in a clone, with Python {required}: pip install '.[viewer]'"
        )
    require_extra("viewer", "drawing", "panda3d", "imageio_ffmpeg")
