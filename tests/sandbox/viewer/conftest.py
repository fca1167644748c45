import os
import subprocess

import pytest

from tests.helpers import EVOPITCH, HAS_VIEWER
from tests.sandbox.viewer.desk import Window

collect_ignore_glob = [] if HAS_VIEWER else ["test_*.py"]


@pytest.fixture(scope="module")
def display():
    screen = ["-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"]
    screen += ["-r"]  # or a key would repeat if xdotool stalled while pressing it
    with subprocess.Popen(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def window_of(display):
    """Runs a command that opens one."""
    started = []

    def start(*arguments):
        command = [EVOPITCH, *map(str, arguments), "--size", "640x480"]
        started.append(subprocess.Popen(command, env=os.environ | {"DISPLAY": display}))
        return Window(display, started[-1])

    yield start
    for process in started:
        process.kill()
        process.wait()
