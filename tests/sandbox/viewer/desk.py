"""A real window on a virtual display, worked by real key presses and clicks."""

import contextlib
import itertools
import os
import re
import shutil
import subprocess
import time

import numpy as np
import pytest
from PIL import ImageGrab

from tests.helpers import PATIENCE_SECONDS

needs_a_desk = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb and xdotool"
)


class Window:
    def __init__(self, display, process):
        self.display, self.process = display, process
        while not (found := self._search()):
            assert process.poll() is None, "it ended before it opened a window"
            time.sleep(0.1)
        self.id = found
        self.xdo("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id, "mousemove", 5, 200)

    def _search(self):
        with contextlib.suppress(subprocess.CalledProcessError):
            return self.xdo("search", "--name", "Evopitch: ")

    def xdo(self, *words):
        command, env = ["xdotool", *map(str, words)], os.environ | {"DISPLAY": self.display}
        return subprocess.check_output(
            command, env=env, text=True, timeout=PATIENCE_SECONDS
        ).strip()

    def until(self, look, holds):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds(seen := look()):
            assert time.monotonic() < deadline, seen
            time.sleep(0.02)
        return seen

    def titled(self, pattern):
        return self.until(lambda: self.xdo("getwindowname", self.id), re.compile(pattern).search)

    def press(self, keys, expected):
        self.xdo("key", *keys.split())
        return self.titled(expected)

    def picture(self):
        return np.asarray(ImageGrab.grab((0, 0, 640, 480), xdisplay=self.display), dtype=int)

    def changed_by(self, *words):
        before = self.picture()
        self.xdo(*words)
        self.until(self.picture, _differs_from(before))

    def changed_by_holding(self, key):
        """A key that goes down and up within one slow frame is never seen to be held."""
        self.changed_by("keydown", key)
        self.xdo("keyup", key)

    def changed_by_dragging(self):
        """It drags on, since a move within the frame in which the button goes down is no drag."""

        def drag():
            self.xdo("mousemove", next(places), 300)
            return self.picture()

        before, places = self.picture(), itertools.cycle(range(420, 320, -10))
        self.xdo("mousedown", 1)
        self.until(drag, _differs_from(before))
        self.xdo("mouseup", 1)

    def status(self):
        return self.process.wait(PATIENCE_SECONDS)


def _differs_from(before):
    return lambda now: (np.abs(now - before).sum(axis=2) > 30).mean() > 0.002
