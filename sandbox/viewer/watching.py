"""`watch`: checks what was asked for before Panda3D is loaded."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sandbox.errors import InputError, check_range
from sandbox.replay import Replay
from sandbox.viewer.direction import direct, picture_size
from sandbox.viewer.extra import require_viewer
from sandbox.viewer.sources import replays_of
from sandbox.viewer.story import Story
from worlds.level import Level

if TYPE_CHECKING:
    from sandbox.lookup import TeamSpec

_USUAL_SIZE, _GIF_SIZE = (1280, 720), (640, 360)
_USUAL_FPS, _GIF_FPS = 30, 20
_MAX_FRAMES = 500_000
_MAX_GIF_PIXELS = 600_000_000  # in all its frames, which ffmpeg holds while it picks the colours
_TOUR_SECONDS = 30.0  # of a level: once around
_RESULT_SECONDS = 1.5  # for which a clip holds the end of the match


def watch(
    subject: "TeamSpec | Replay | Level",
    *teams: "TeamSpec",
    seed: int | None = None,
    seconds: float | None = None,
    config: str | Path | None = None,
    settings: Mapping[str, Any] | None = None,
    screenshot: str | Path | None = None,
    video: str | Path | None = None,
    at: float | None = None,
    start: float | None = None,
    stop: float | None = None,
    camera: str | None = None,
    follow: str | None = None,
    speed: float = 1.0,
    size: str | tuple[int, int] | None = None,
    fps: float | None = None,
    overlay: bool = True,
    software: bool = False,
    progress: Callable[[int, int], None] = lambda _done, _frames: None,
) -> None:
    """Show a game, a run, teams, a replay or a level: in a window, or as a screenshot or video.

    `at`, `start` and `stop` are seconds into the match.
    """
    require_viewer()
    still, clip = _file(screenshot, (".png", ".jpg", ".jpeg")), _file(video, (".mp4", ".gif"))
    if clip is None and (stop, fps) != (None, None):
        raise InputError("--to and --fps are for a clip: add --video x.mp4")
    is_gif = clip is not None and clip.suffix.lower() == ".gif"
    pixels = picture_size(size or (_GIF_SIZE if is_gif else _USUAL_SIZE))
    fps = (_GIF_FPS if is_gif else _USUAL_FPS) if fps is None else fps
    check_range("fps", fps, 1, 50 if is_gif else 240)

    asked = {"seed": seed, "seconds": seconds, "config": config, "settings": settings or None}
    replays = replays_of([subject, *teams], {k: v for k, v in asked.items() if v is not None})
    replay = next(replays)
    direction = direct(replay, camera, follow, speed, overlay)
    for name, moment in (("--at", at), ("--from", start)):
        if moment is not None and not 0 <= moment < math.inf:
            raise InputError(f"{name} must be 0 or more seconds, not {moment}")
    if not (still and clip):  # there is one moment to name, and either option will do
        at, start = start if at is None else at, at if start is None else start
    direction.seconds = min(start or 0.0, replay.seconds)
    gif = pixels if is_gif else None
    frames = _frames(replay, start or 0.0, stop, speed, fps, gif) if clip else 0

    from sandbox.viewer import film, window
    from sandbox.viewer.screen import Screen

    if still:
        moment = Story(replay).best_moment if at is None else min(at, replay.seconds)
        with Screen(picture_size(size or _USUAL_SIZE), window=False, software=software) as screen:
            film.save_screenshot(replay, replace(direction, seconds=moment), screen, still)
    if clip:
        if direction.camera == "free":  # nobody is there to fly it
            direction.camera = "broadcast"
        with Screen(pixels, window=False, software=software) as screen:
            film.save_clip(replay, direction, screen, clip, frames, fps, progress)
    if not (still or clip):
        with Screen(pixels, window=True, software=software) as screen:
            window.show(replay, replays, direction, screen)


def _file(name: str | Path | None, suffixes: Collection[str]) -> Path | None:
    if name is not None and Path(name).suffix.lower() not in suffixes:
        raise InputError(f"{name}: the name must end in {' or '.join(suffixes)}")
    return None if name is None else Path(name)


def _frames(
    replay: Replay,
    start: float,
    stop: float | None,
    speed: float,
    fps: float,
    gif: tuple[int, int] | None,
) -> int:
    """How many a clip has. One that reaches the end of the match stays there to show the result."""
    end = replay.seconds or (_TOUR_SECONDS if stop is None else math.inf)
    if start >= end:
        raise InputError(f"--from {start:g}: this match is over after {end:g} seconds")
    if stop is not None and not start < stop < math.inf:
        raise InputError(f"--to {stop:g} must be later than --from {start:g}")
    held = _RESULT_SECONDS if replay.seconds and (stop or end) >= end else 0.0
    frames = max(((min(end, stop or end) - start) / speed + held) * fps, 1.0)
    most = min(_MAX_GIF_PIXELS // math.prod(gif), _MAX_FRAMES) if gif else _MAX_FRAMES
    if frames > most:
        raise InputError(
            f"this clip would have {frames:,.0f} frames, and the limit is {most:,};"
            f" shorten it with --from and --to{', lower --size, or make an .mp4' if gif else ''}"
        )
    return round(frames)
