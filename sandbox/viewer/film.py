"""Screenshots and clips, which need no display."""

import math
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import imageio_ffmpeg

from sandbox.replay import Replay
from sandbox.viewer.direction import Direction
from sandbox.viewer.screen import Screen
from sandbox.viewer.view import View
from worlds.writing import replacing

_TOUR_DEGREES = 12.0  # a second, around a scene in which nothing moves

_ENCODINGS = {
    # Players need an even width and height, and can start sooner with the index at the front.
    ".mp4": "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -c:v libx264 -preset ultrafast -crf 27"
    " -pix_fmt yuv420p -movflags +faststart",
    ".gif": "-vf split[a][b];[a]palettegen=max_colors=128[p];[b][p]paletteuse=dither=none",
}


def save_screenshot(replay: Replay, direction: Direction, screen: Screen, path: Path) -> None:
    View(replay, screen).draw(direction)
    with replacing(path) as partial:
        screen.picture().save(partial, quality=88)


def save_clip(
    replay: Replay,
    direction: Direction,
    screen: Screen,
    path: Path,
    frames: int,
    fps: float,
    progress: Callable[[int, int], None],
) -> None:
    """So many frames, from the direction's time and at its speed."""

    def pictures() -> Iterator[bytes]:
        view, step = View(replay, screen), direction.speed / fps
        for frame in range(frames):
            seconds = min(direction.seconds + frame * step, replay.seconds)
            view.draw(replace(direction, seconds=seconds))
            yield screen.picture().tobytes()
            if not replay.seconds:
                view.cameras.drag(-math.radians(_TOUR_DEGREES) * step, 0.0)
            progress(frame + 1, frames)

    _encode(pictures(), screen.shown_size, fps, path)


def _encode(pictures: Iterator[bytes], size: tuple[int, int], fps: float, path: Path) -> None:
    source = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {fps} -i -"
    options = f"-y -loglevel error {source} {_ENCODINGS[path.suffix.lower()]}".split()
    with replacing(path) as partial:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), *options, f"file:{partial}"]
        with (
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as encoder,
            ThreadPoolExecutor(1) as writer,  # hands one picture over while the next is drawn
        ):
            assert encoder.stdin is not None
            try:
                handed = writer.submit(encoder.stdin.write, next(pictures))
                for picture in pictures:
                    handed.result()
                    handed = writer.submit(encoder.stdin.write, picture)
                handed.result()
            except BrokenPipeError:
                pass  # ffmpeg has failed, and says why below
            except BaseException:
                encoder.kill()
                raise
            finally:
                writer.shutdown()
                # Unlike closing the pipe, this does not raise if buffered frames cannot be sent.
                _, complaint = encoder.communicate()
        if encoder.returncode:
            raise OSError(f"{path}: ffmpeg failed: {complaint.decode(errors='replace').strip()}")
