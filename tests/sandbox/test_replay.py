import dataclasses
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sandbox
import worlds
from sandbox.look import PlainLook
from sandbox.recording import Recorder, record
from sandbox.series import arrange
from tests.helpers import QUIDDITCH, TAG, files_in, random_teams

GAMES = ["quidditch", "tag"]


@pytest.fixture(scope="module")
def tag_bytes():
    return sandbox.record("tag", seed=3, seconds=3).to_bytes()


def rewritten(data, member, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize("game", GAMES)
def test_recording_does_not_change_a_match(game, tmp_path):
    options = {"games": 4, "seed": 5, "seconds": 20, "workers": 1}
    results = sandbox.play(game, **options)
    assert sandbox.play(game, record=tmp_path, **options) == results
    for result in results:
        replay = sandbox.read_replay(tmp_path / f"{result.seed}.replay")
        assert (replay.programme.ticks, replay.programme.winner) == (result.ticks, result.winner)
        assert replay.scores[-1, :2].tolist() == result.score


def test_replays_are_the_same_bytes_with_any_number_of_workers(tmp_path):
    for workers in (1, 2):
        sandbox.play("tag", games=3, seconds=2, workers=workers, record=tmp_path / str(workers))
    assert len(files_in(tmp_path / "1")) == 3 and files_in(tmp_path / "1") == files_in(
        tmp_path / "2"
    )


def test_a_replay_holds_what_happened_on_every_tick(tmp_path):
    teams = ["kiddie", *random_teams(4)[1:]]
    sandbox.record("quidditch", *teams, seed=2, seconds=15).save(tmp_path / "a")
    replay, events = sandbox.read_replay(tmp_path / "a"), []
    with sandbox.new_match("quidditch", *teams, seed=2, seconds=15) as match:
        while not match.over:
            happened = match.step().events
            events += [(match.tick, event.name, event.seat) for event in happened]
            places = replay.poses["position"][match.tick]
            assert np.abs(places - match.rules.bodies["position"]).max() <= 0.000501
            assert np.allclose(replay.actions[match.tick], match.actions, rtol=1e-3, atol=1e-30)
    names = replay.programme.event_names
    assert events and events == [(e[0], names[e[1]], e[2]) for e in replay.events.tolist()]


def test_a_replay_carries_its_level_and_teams_and_no_folder_names(tmp_path):
    secret = tmp_path / "secret"
    worlds.save(level := worlds.generate(seed=4, rooms=9), secret / "level.json")
    (team := sandbox.load_team("tag", "seekers", "pursuer")).save(secret / "mine.toml")
    settings = {"world.levels": str(secret / "level.json")}
    sandbox.play("tag", secret / "mine.toml", seconds=1, settings=settings, record=tmp_path / "a")
    replay = sandbox.read_replay(tmp_path / "a")
    assert replay.scene.level == level and replay.programme.entries[0].file == team.to_toml()
    assert b"secret" not in zipfile.ZipFile(tmp_path / "a").read("replay.json")


def test_a_prop_starts_where_the_level_has_it_however_late_it_is_reached():
    replays = [sandbox.record("tag", seed=seed) for seed in range(4)]
    props = [(r, n, f.prop) for r in replays for n, f in enumerate(r.scene.figures) if f.prop]
    assert props
    for replay, figure, prop in props:
        start = replay.scene.level.props[prop].center
        assert np.allclose(replay.poses["position"][0, figure], start, atol=0.1)


@pytest.mark.parametrize("game", GAMES)
def test_a_minute_is_under_a_megabyte(game):
    replay = sandbox.record(game, *(["idle", "evader"] if game == "tag" else []), seconds=60)
    assert replay.seconds == 60 and len(replay.to_bytes()) < 1_000_000


@pytest.mark.parametrize("game", [QUIDDITCH, TAG], ids=GAMES)
def test_every_caption_is_of_an_event_that_the_game_has(game):
    captions = sandbox.record(game.name, seconds=0.05).scene.captions
    assert captions and captions.keys() <= {event.name for event in game.events}


@pytest.mark.parametrize("game", [QUIDDITCH, TAG], ids=GAMES)
def test_a_game_that_declares_no_look_can_be_recorded(game, monkeypatch, tmp_path):
    plain = dataclasses.replace(game, look=PlainLook)
    monkeypatch.setattr("sandbox.match.game_at", lambda _name: plain)
    fixture = arrange(game, [], 1, 2, None, None)
    record(fixture, ["a"] * len(game.seats)).save(tmp_path / "a")
    replay = sandbox.read_replay(tmp_path / "a")
    low, high = replay.scene.bounds
    assert ((low <= replay.poses["position"]) & (replay.poses["position"] <= high)).all()


def test_reading_a_replay_loads_neither_the_simulator_nor_a_game(tag_bytes, tmp_path):
    (tmp_path / "a").write_bytes(tag_bytes)
    code = "import sandbox, sys; sandbox.read_replay(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code, tmp_path / "a"], text=True
    ).split()
    assert "sandbox.replay" in loaded and not {"numba", "games", "panda3d"} & set(loaded)


def test_another_file_is_replaced_only_by_force(evopitch):
    Path("a.replay").write_text("mine")
    status, _, err = evopitch("play tag --seconds 1 --record a.replay")
    assert status == 2 and "--force" in err and Path("a.replay").read_text() == "mine"
    assert evopitch("play tag --seconds 1 --record a.replay --force")[0] == 0
    assert evopitch("play tag --seconds 1 --record a.replay")[0] == 0


def test_with_games_the_path_is_a_folder_even_for_one(evopitch):
    assert evopitch("play tag --seconds 1 --seed 7 --games 1 --record out")[0] == 0
    assert list(files_in(Path("out"))) == ["7.replay"]


def test_a_replay_too_large_to_read_back_is_refused_as_it_begins():
    with pytest.raises(sandbox.InputError, match="a replay lasts at most"):
        sandbox.record("arena", seconds=3600, settings={"world.rooms": 120})


def test_a_replay_that_props_make_too_large_keeps_the_ticks_that_fit(monkeypatch, tmp_path):
    monkeypatch.setattr("sandbox.recording.most_rows", lambda figures, _: 10 * 601 // figures)
    fixture = arrange(TAG, ["pursuer", "evader"], 0, 30, None, {"world.rooms": 120})
    with sandbox.Match(fixture) as match:
        recorder = Recorder(match, fixture, ["a", "b"])
        with pytest.raises(sandbox.InputError, match="lasts at most"):
            while not match.over:
                recorder.note(match.step())
        recorder.replay().save(tmp_path / "cut.replay")
    replay = sandbox.read_replay(tmp_path / "cut.replay")
    assert len(replay.poses) == 10 * 601 // len(replay.scene.figures) < 601


def test_a_game_too_long_to_record_is_refused_before_it_is_played(evopitch):
    status, _, err = evopitch("play quidditch --seconds 3601 --record a")
    assert status == 2 and "3,600 seconds" in err


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], 2, "newer than this Evopitch"),
        (["programme", "ticks"], 70_000, "damaged"),
        (["programme", "ticks"], 10**9, "programme.ticks"),
        (["programme", "winner"], 2, "missing seat"),
        (["programme", "controls", 0, "slot"], 99, "missing action"),
        (["scene", "kits"], [], "missing kit"),
        (["scene", "kits", 0, "colour"], "red", "colour"),
        (["scene", "figures", 0, "model"], "ghost", "ghost"),
        (["scene", "figures", 0, "prop"], 999, "missing prop"),
        (["scene", "span"], float("nan"), "scene.span"),
    ],
)
def test_a_replay_that_does_not_add_up_is_refused(tag_bytes, tmp_path, path, value, cause):
    def change(text):
        place = document = json.loads(text)
        for step in path[:-1]:
            place = place[step]
        place[path[-1]] = value
        return json.dumps(document)

    (tmp_path / "a").write_bytes(rewritten(tag_bytes, "replay.json", change))
    with pytest.raises(sandbox.InputError, match=cause):
        sandbox.read_replay(tmp_path / "a")


def test_a_track_that_unzips_to_more_than_it_should_is_not_read(tag_bytes, tmp_path):
    (tmp_path / "a").write_bytes(rewritten(tag_bytes, "scores", lambda _: bytes(1_000_000)))
    with pytest.raises(sandbox.InputError, match="scores is over"):
        sandbox.read_replay(tmp_path / "a")


@given(share=st.floats(0, 1, exclude_max=True), byte=st.none() | st.integers(0, 255))
def test_a_damaged_file_is_refused_or_reads_as_it_was(tag_bytes, tmp_path_factory, share, byte):
    at, path = int(share * len(tag_bytes)), tmp_path_factory.getbasetemp() / "damaged.replay"
    path.write_bytes(
        tag_bytes[:at] + (b"" if byte is None else bytes([byte]) + tag_bytes[at + 1 :])
    )
    try:
        assert sandbox.read_replay(path).to_bytes() == tag_bytes
    except sandbox.InputError as error:
        assert str(error).startswith(str(path))
