import resource
import shutil
import sys
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import panda3d.core as p3d
import pytest
from PIL import Image

import sandbox
import worlds
from sandbox.viewer.direction import Direction
from sandbox.viewer.screen import Screen
from sandbox.viewer.sources import replays_of
from sandbox.viewer.view import View
from tests.helpers import files_in

STORED = Path(__file__).parents[2] / "stored" / "tag-1.replay"  # of three seconds


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB"), dtype=int)


def share_of(picture, channel):
    """Of pixels in which that one of red, green and blue is much the strongest."""
    others = np.delete(picture, channel, axis=2).max(axis=2)
    return (picture[..., channel] > 1.5 * others + 10).mean()


@pytest.fixture
def shoot(evopitch):
    def run(line):
        status, out, err = evopitch(f"watch {line} --screenshot x.png --size 320x180")
        assert (status, out) == (0, "x.png\n"), err
        return pixels("x.png")

    return run


@pytest.mark.parametrize("game", ["quidditch", "tag"])
def test_both_teams_show_with_opengl_and_alike_without(shoot, game):
    line = f"{game} --seed 3 --seconds 3 --at 2 --no-overlay"
    usual, software = shoot(line), shoot(f"{line} --software")
    assert usual.shape == (180, 320, 3) and np.abs(usual - software).mean() < 8
    assert all(share_of(picture, c) > 0.0005 for picture in (usual, software) for c in (0, 2))


def test_each_option_changes_the_picture(shoot):
    options = [
        "",
        "--at 1",
        "--camera overhead",
        "--camera FOLLOW",
        "--follow snitch",
        "--no-overlay",
    ]
    assert len({shoot(f"quidditch --seconds 2 {o}").tobytes() for o in options}) == len(options)


def test_a_replay_shows_what_its_match_does(shoot, evopitch):
    evopitch("play tag --seed 4 --seconds 3 --record any.name")
    played = shoot("tag pursuer evader --seed 4 --seconds 3 --at 2")
    assert np.abs(shoot("any.name --at 2") - played).mean() < 0.5


def test_a_level_file_can_be_seen(shoot):
    worlds.save(worlds.generate(seed=1, rooms=6), "a.json")
    worlds.save(worlds.generate(seed=2, rooms=6), "b.json")
    assert np.abs(shoot("a.json") - shoot("b.json")).mean() > 3


def test_a_run_fills_every_seat_and_a_generation_can_be_chosen(smoke_run):
    for spec, generation in ((smoke_run, 2), (f"{smoke_run.path}@0", 0)):
        entries = next(replays_of([spec], {"seconds": 1})).programme.entries
        champions = [
            smoke_run.champion(side, generation) for side in ("players", "players", "balls")
        ]
        assert [entry.file for entry in entries] == [team.to_toml() for team in champions]


@pytest.mark.parametrize("name", ["-a b;$x.mp4", "x.GIF"])
def test_a_clip_has_the_frames_that_were_asked_for(tmp_path, name):
    options = {"start": 1, "stop": 3, "speed": 2, "fps": 10, "size": (200, 120)}
    sandbox.watch("tag", seconds=4, video=tmp_path / name, **options)
    about, *frames = imageio_ffmpeg.read_frames(tmp_path / name)
    assert (about["size"], len(set(frames)), len(frames)) == ((200, 120), 10, 10)
    assert list(tmp_path.iterdir()) == [tmp_path / name]


def test_a_clip_that_is_interrupted_leaves_the_old_file(tmp_path):
    def interrupt(_done, _frames):
        raise KeyboardInterrupt

    (path := tmp_path / "x.mp4").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        sandbox.watch("tag", seconds=1, video=path, size="64x64", progress=interrupt)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_screenshots_in_software_neither_use_up_memory_nor_affect_each_other(tmp_path):
    def megabytes_after(at):
        sandbox.watch(STORED, screenshot=tmp_path / f"{at}.jpg", at=at, software=True)
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6

    before, first = megabytes_after(0), pixels(tmp_path / "0.jpg")
    *_, after = map(megabytes_after, (1, 2, 3, 1, 2, 3, 1, 0))
    assert after - before < 120 and np.abs(pixels(tmp_path / "0.jpg") - first).mean() < 0.01


@pytest.mark.parametrize("speed", [1, 16])
def test_a_clip_of_a_whole_match_ends_on_its_result(tmp_path, speed):
    sandbox.watch(STORED, video=tmp_path / "x.mp4", speed=speed, fps=4, size="320x180")
    _, *frames = imageio_ffmpeg.read_frames(tmp_path / "x.mp4")
    sandbox.watch(STORED, screenshot=tmp_path / "end.png", at=3, size="320x180")
    last = np.frombuffer(frames[-1], np.uint8).reshape(180, 320, 3)
    banner = np.s_[120:145, 110:210]
    assert len(frames) == round(12 / speed) + 6
    assert np.abs(last - pixels(tmp_path / "end.png"))[banner].mean() < 12


def test_an_endless_tour_is_refused(tmp_path):
    with pytest.raises(sandbox.InputError, match="the limit is"):
        sandbox.watch(worlds.generate(seed=1), video=tmp_path / "x.mp4", stop=1e308)


def test_a_screenshot_and_a_clip_made_together_keep_their_own_moment_and_size(tmp_path):
    still, clip = tmp_path / "x.png", tmp_path / "x.gif"
    sandbox.watch(STORED, screenshot=still, at=2, video=clip, stop=1, fps=2)
    with Image.open(clip) as gif:
        assert (gif.size, gif.n_frames, pixels(still).shape) == ((640, 360), 2, (720, 1280, 3))


def test_a_folders_hidden_and_damaged_replays_are_passed_over(tmp_path, caplog):
    for name in ("._0.replay", "1.replay"):
        (tmp_path / name).write_text("junk")
    with pytest.raises(sandbox.InputError, match=r"1\.replay: not a replay"):
        next(replays_of([tmp_path], {}))
    shutil.copy(STORED, tmp_path / "0.replay")
    replays = replays_of([tmp_path], {})
    assert [next(replays).seconds for _ in range(2)] == [3, 3]
    assert len(caplog.messages) == 1 and "1.replay" in caplog.text


def test_frames_leave_nothing_behind(tmp_path):
    kept = []

    def count(_done, _frames):
        kept.append(p3d.TransformState.get_num_states())

    sandbox.watch(STORED, video=tmp_path / "x.mp4", size="64x64", progress=count)
    assert kept[-1] < kept[20] + 1000


def test_no_shadow_in_view_is_culled():
    with Screen((320, 180), window=False, software=True) as screen:
        view = View(sandbox.read_replay(STORED), screen)
        shadows = screen.world.get_camera().get_top().find("shadows").node()

        def picture(seconds, culling):
            shadows.set_final(not culling)
            view.draw(Direction(seconds=seconds, overlay=False))
            return np.asarray(screen.picture())

        for seconds in np.linspace(0, 3, 20):
            assert (picture(seconds, True) != picture(seconds, False)).any(axis=2).sum() <= 5


def test_a_teams_name_is_drawn_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sandbox.load_team("tag", "seekers", "idle").save(name := "\x01b\x01{seat} \u4e16.toml")
    sandbox.watch(name, seconds=1, screenshot="x.jpg", size="320x180")
    assert pixels("x.jpg").std() > 10


def test_evolve_saves_a_screenshot_every_so_often_and_the_same_champions(evopitch, smoke_run):
    line = "evolve quidditch --preset smoke --seed 7 --generations 2 --screenshot-every 2 --out run"
    assert evopitch(line)[0] == evopitch("resume run --generations 3")[0] == 0
    assert list(files_in(Path("run/screenshots"))) == ["0000.png", "0002.png"]
    assert files_in(Path("run/champions")) == files_in(smoke_run.path / "champions")


def test_without_the_extra_watch_says_what_to_install_and_the_rest_works(evopitch, monkeypatch):
    monkeypatch.setitem(sys.modules, "panda3d", None)
    for line in ("watch tag", "evolve tag --screenshot-every 5 --out run"):
        status, _, err = evopitch(line)
        assert status == 2 and "evopitch[viewer]" in err and not Path("run").exists()
    assert evopitch("play tag --seconds 1 --record a.replay")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("quiditch", "did you mean quidditch"),
        ("idle", "name the game"),
        ("missing.replay", "missing.replay: No such file"),
        ("missing.json", "missing.json: No such file"),
        ("a.replay --seed 2", "shown as it is"),
        ("a.replay --screenshot x.txt", "must end in .png"),
        ("a.replay --video x.avi", "must end in .mp4"),
        ("a.replay --to 3", "add --video"),
        ("a.replay --video x.mp4 --from 50", "over after"),
        ("a.replay --video x.mp4 --from 1 --to 1", "must be later"),
        ("a.replay --video x.gif --size 4000x4000", "limit is 37"),
        ("a.replay --video x.mp4 --fps 0", "fps must be"),
        ("a.replay --at nan", "--at must be"),
        ("a.replay --size 720p", "WIDTHxHEIGHT"),
        ("a.replay --size 10x10", "width must be"),
        ("a.replay --speed 0", "speed must be"),
        ("a.replay --camera overhed", "did you mean overhead"),
        ("a.replay --follow snitch", "choose from seeker1"),
    ],
)
def test_bad_input_is_refused_with_its_cause(evopitch, line, cause):
    shutil.copy(STORED, "a.replay")
    status, _, err = evopitch(f"watch {line}")
    assert status == 2 and cause in err and [p.name for p in Path().iterdir()] == ["a.replay"]
