import os
import subprocess
from pathlib import Path

import pytest

import sandbox
import worlds
from sandbox.viewer.story import Story
from tests.helpers import EVOPITCH
from tests.sandbox.viewer.desk import needs_a_desk

pytestmark = needs_a_desk


def test_a_match_is_watched_with_keys_and_mouse(window_of, tmp_path):
    sandbox.play("quidditch", games=2, seconds=20, record=tmp_path, workers=1)
    first_goal = Story(sandbox.read_replay(tmp_path / "0.replay")).highlights[0].tick
    window = window_of("watch", tmp_path)
    window.titled(r"seed 0, 0:(?!00)")
    window.press("space Home", "paused at tick 0,")
    window.press("period period period comma", "tick 2,")
    window.press("Right Right Left", "tick 102,")
    window.press("Home bracketright", f"tick {first_goal - 60},")
    window.press("Up Up Down", "speed 2,")
    window.press("2 Tab Tab", "follow camera, Red chaser2$")
    window.press("shift+Tab shift+Tab", "quaffle$")
    window.press("Escape c", "overhead camera$")
    window.xdo("mousemove", 339, 460, "sleep", 0.3, "click", 1)  # the middle of the timeline
    window.titled("tick (199|200),")
    window.press("Home 1", "tick 0, .* broadcast")
    window.xdo("mousemove", 320, 300, "sleep", 0.3, "click", 1)
    window.titled("camera, quaffle$")
    for key in ("h", "Escape", "o", "o"):
        window.changed_by("key", key)
    window.changed_by("click", 5)
    window.changed_by_dragging()
    window.press("n", "seed 1,")
    window.xdo("key", "q")
    assert window.status() == 0


@pytest.mark.parametrize("renderer", [[], ["--software"]], ids=["opengl", "software"])
def test_a_level_is_flown_through(window_of, tmp_path, renderer):
    worlds.save(worlds.generate(seed=1), tmp_path / "level.json")
    window = window_of("watch", tmp_path / "level.json", *renderer)
    window.titled("level 1, free camera")
    window.until(window.picture, lambda picture: picture.std() > 20)
    window.changed_by("key", "x")
    window.changed_by_holding("w")
    window.press("space period bracketright Tab End n 2 1 3", "overhead camera$")


def test_with_no_display_it_suggests_a_screenshot():
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    replay = Path(__file__).parents[2] / "stored" / "tag-1.replay"
    done = subprocess.run(
        [EVOPITCH, "watch", replay], env=env, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2 and "--screenshot" in done.stderr and "Traceback" not in done.stderr
