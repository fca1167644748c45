"""What is being shown, and how: the state that options set and keys change."""

import re
from dataclasses import dataclass

from sandbox.errors import InputError, check_range, unknown
from sandbox.replay import Replay

CAMERAS = ("broadcast", "follow", "overhead", "free")
SPEEDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16)
MIN_SIDE, MAX_SIDE = 64, 4096  # pixels


@dataclass
class Direction:
    seconds: float = 0.0  # into the match
    speed: float = 1.0
    paused: bool = False
    camera: str = "broadcast"
    selected: int | None = None  # a figure, which the follow camera follows
    page: int = 0  # of its program
    overlay: bool = True
    help: bool = False
    trails: bool = True
    whole_walls: bool = False


def direct(
    replay: Replay, camera: str | None, follow: str | None, speed: float, overlay: bool
) -> Direction:
    """Check what a user asked for."""
    check_range("speed", speed, SPEEDS[0], SPEEDS[-1])
    figures = replay.scene.figures
    usual = "follow" if follow is not None else "broadcast" if figures else "free"
    camera = usual if camera is None else camera.strip().lower()
    if camera not in CAMERAS:
        raise unknown("camera", camera, CAMERAS)
    if not figures and (follow is not None or camera == "follow"):
        raise InputError("a level has nobody to follow")
    selected = None if follow is None else find_figure(replay, follow)
    return Direction(speed=speed, camera=camera, selected=selected, overlay=overlay)


def find_figure(replay: Replay, name: str) -> int:
    """By its number or its name, such as `red-chaser1`; `chaser1` or `chaser` finds the first."""
    names, wanted = [_typed(figure.name) for figure in replay.scene.figures], _typed(name)
    for pattern in ("{}", ".*-{}", "(.*-)?{}[0-9]+"):
        for number, known in enumerate(names):
            if wanted == str(number) or re.fullmatch(pattern.format(re.escape(wanted)), known):
                return number
    raise unknown("name to follow", wanted, names)


def picture_size(size: str | tuple[int, int]) -> tuple[int, int]:
    if isinstance(size, str):
        if not (sides := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX*,\u00d7]\s*([0-9]{1,9})\s*", size)):
            raise InputError(f"size {size:.40}: write WIDTHxHEIGHT, such as 1280x720")
        size = int(sides[1]), int(sides[2])
    for name, side in zip(("width", "height"), size, strict=True):
        check_range(f"the picture's {name}", side, MIN_SIDE, MAX_SIDE)
    return size


def _typed(name: str) -> str:
    return re.sub(r"[\s_]+", "-", name.strip().lower())
