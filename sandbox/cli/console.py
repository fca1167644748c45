"""What the commands say on standard error while they work."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

_REDRAW_SECONDS = 0.2

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds))).removeprefix("0:")


class StatusBar:
    """A bar on a terminal, and nothing in a log. It has no thread, so workers can fork under it."""

    def __init__(self) -> None:
        columns = BarColumn(20), TextColumn("{task.description}", markup=False)
        self._progress = Progress(
            *columns,
            console=console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        self._task = self._progress.add_task("", total=1.0)
        self._drawn_at = time.monotonic()

    @property
    def due(self) -> bool:
        return console.is_terminal and time.monotonic() - self._drawn_at >= _REDRAW_SECONDS

    def show(self, share: float, text: str) -> None:
        self._progress.start()
        self._progress.update(self._task, completed=share, description=text, refresh=True)
        self._drawn_at = time.monotonic()

    def close(self) -> None:
        if self._progress.live.is_started:
            self._progress.stop()


@contextlib.contextmanager
def progress_of(things: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how many are done, and how many there are."""
    started = 0.0

    def show(done: int, total: int) -> None:
        nonlocal started
        if done == 1:  # after any compile, and again for each series
            started = time.monotonic()
        elif bar.due:
            left = (time.monotonic() - started) / (done - 1) * (total - done)
            bar.show(done / total, f"{things} {done}/{total}, ETA {clock(left)}")

    with contextlib.closing(StatusBar()) as bar:
        yield show
