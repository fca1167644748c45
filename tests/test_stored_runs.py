"""Files as each format wrote them. They must open in every later release: never regenerate one."""

import contextlib
import shutil
from pathlib import Path

import pytest

import sandbox
from sandbox.live.verdicts import Verdicts
from tests.helpers import HAS_VIEWER

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("stored", sorted(STORED.glob("*/")), ids=lambda p: p.name)
def test_a_stored_run_plays_and_resumes(stored, tmp_path):
    copy = shutil.copytree(stored, tmp_path / "run")
    game = sandbox.RunFolder(copy).game
    side = game.seats[0].side.name
    before = sandbox.RunFolder(copy).champion(side, 0)
    [result] = sandbox.play(game.name, *[copy] * len(game.seats), seconds=1)
    total = sandbox.RunFolder(copy).generations + 1
    run = sandbox.resume(copy, generations=total, workers=1)
    assert result.ticks > 0 and run.champion(side, 0) == before
    assert [row["generation"] for row in run.log()] == list(range(total))
    assert run.log()[-1]["ticks_so_far"] == sum(row["ticks"] for row in run.log())


@pytest.mark.parametrize("stored", sorted(STORED.glob("*.replay")), ids=lambda p: p.name)
def test_a_stored_replay_opens_whole_and_can_be_drawn(stored, tmp_path):
    replay = sandbox.read_replay(stored)
    assert (replay.programme.seed, replay.seconds, replay.scores[-1].tolist()) == (3, 3.0, [1, 3])
    assert len(replay.scene.level.rooms) == 12 and replay.poses["shown"][-1, :8].sum() == 7
    if HAS_VIEWER:
        sandbox.watch(replay, screenshot=tmp_path / "x.png", size="64x64")


def test_stored_verdicts_give_their_table(tmp_path):
    copy = Path(shutil.copy(STORED / "verdicts-1.db", tmp_path))
    with contextlib.closing(Verdicts(copy)) as verdicts:
        table = {row.name: (row.humanness, row.accuracy) for row in verdicts.standings()}
    assert table == {"hunter1": (1, None), "hunter2": (0, None), "scripted-judge": (None, 0.5)}
