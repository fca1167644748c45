import random
import shutil
from pathlib import Path

import pytest

import sandbox
from sandbox import InputError
from tests.helpers import files_in, smoke


def test_a_run_folder_holds_its_settings_log_checkpoint_and_champions(smoke_run):
    champions = {f"champions/000{n}/{side}.toml" for n in range(3) for side in ("players", "balls")}
    others = {"config.toml", "generations.csv", "versions.toml"}
    others |= {"checkpoint.json", "checkpoint-previous.json"}
    assert set(files_in(smoke_run.path)) == champions | others
    assert [(row["generation"], row["games"]) for row in smoke_run.log()] == [
        (n, 24) for n in range(3)
    ]


@pytest.mark.parametrize("workers", [2, 3])
def test_the_number_of_workers_changes_no_byte(smoke_run, tmp_path, workers):
    assert files_in(smoke(tmp_path, workers=workers).path) == files_in(smoke_run.path)


def test_the_seed_decides_the_run_and_the_global_random_is_left_alone(smoke_run, tmp_path):
    state = random.getstate()
    assert smoke(tmp_path, seed=8).champion("players") != smoke_run.champion("players")
    assert random.getstate() == state


def test_a_runs_own_config_repeats_it(smoke_run, tmp_path):
    sandbox.evolve("quidditch", config=smoke_run.config_path, out=tmp_path, workers=1)
    assert files_in(tmp_path) == files_in(smoke_run.path)


def test_an_extended_run_equals_one_that_never_stopped(smoke_run, tmp_path):
    smoke(tmp_path, generations=1)
    sandbox.resume(tmp_path, generations=3, workers=1)
    assert files_in(tmp_path) == files_in(smoke_run.path)


def test_resuming_to_fewer_generations_loses_nothing(smoke_run, tmp_path):
    copy = shutil.copytree(smoke_run.path, tmp_path / "copy")
    sandbox.resume(copy, generations=1)
    assert files_in(copy) == files_in(smoke_run.path)


def test_minutes_stop_a_run_and_take_a_finished_one_further(tmp_path):
    run = smoke(tmp_path, minutes=1e-9)
    assert len(run.log()) == 1
    assert len(sandbox.resume(tmp_path, minutes=5, workers=1).log()) == 3
    assert len(sandbox.resume(tmp_path, minutes=1e-9, workers=1).log()) == 4


def test_games_lengthen_as_generations_pass(tmp_path):
    schedule = {"first_seconds": 1, "last_seconds": 2, "last_generation": 2}
    run = smoke(tmp_path, generations=4, settings={"schedule": schedule})
    assert [row["game_seconds"] for row in run.log()] == [1, 1.5, 2, 2]


def test_evolve_never_overwrites(smoke_run, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    before = files_in(smoke_run.path)
    for taken in (smoke_run.path, tmp_path, tmp_path / "notes.txt"):
        with pytest.raises(InputError, match="already in use"):
            smoke(taken, seed=1)
    assert files_in(smoke_run.path) == before and files_in(tmp_path) == {"notes.txt": b"mine"}


def test_without_out_each_run_gets_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [smoke(None, generations=1).path.as_posix() for _ in range(2)]
    assert names == ["runs/quidditch-1", "runs/quidditch-2"]


def test_bad_settings_leave_no_folder_behind(tmp_path):
    with pytest.raises(InputError):
        smoke(tmp_path / "run", settings={"radar.nose": 1})
    assert not (tmp_path / "run").exists()


def test_a_run_in_use_cannot_be_resumed(smoke_run):
    with smoke_run.lock(), pytest.raises(InputError, match="another process"):
        sandbox.resume(smoke_run.path)


@pytest.mark.parametrize(
    ("file", "edit", "message"),
    [
        ("checkpoint.json", lambda text: text.replace('"format": 1', '"format": 9'), "newer"),
        (
            "config.toml",
            lambda text: text.replace("population = 8", "population = 9"),
            "population is 9",
        ),
        ("config.toml", lambda text: text.replace("seed = 7", "seed = 8"), "so far had 7"),
        ("generations.csv", lambda text: text.replace(",", ";"), "line 2 is not as"),
        ("generations.csv", lambda text: text.replace("\n", ",note\n"), "line 2 is not as"),
    ],
)
def test_a_damaged_run_is_refused_and_left_as_it_is(smoke_run, tmp_path, file, edit, message):
    copy = shutil.copytree(smoke_run.path, tmp_path / "copy")
    (copy / file).write_text(edit((copy / file).read_text()))
    before = files_in(copy)
    with pytest.raises(InputError, match=message):
        sandbox.resume(copy, generations=5)
    assert files_in(copy) == before


def test_a_log_that_a_spreadsheet_saved_or_that_is_gone_does_not_stop_a_run(smoke_run, tmp_path):
    log = shutil.copytree(smoke_run.path, tmp_path / "copy") / "generations.csv"
    log.write_bytes(b"\xef\xbb\xbf" + log.read_bytes().replace(b"\n", b"\r\n"))
    assert [row["generation"] for row in sandbox.resume(log.parent, generations=4).log()] == [
        0,
        1,
        2,
        3,
    ]
    log.unlink()
    run = sandbox.resume(log.parent, generations=5)
    assert [row["generation"] for row in run.log()] == [4] and run.generations == 5


def test_resuming_under_other_versions_is_pointed_out(smoke_run, tmp_path, caplog):
    copy = shutil.copytree(smoke_run.path, tmp_path / "copy")
    (copy / "versions.toml").write_text('numba = "0.1"')
    sandbox.resume(copy)
    assert "began with numba 0.1" in caplog.text


def test_the_champion_outscores_generation_0s(tmp_path):
    run = sandbox.evolve("quidditch", generations=20, out=tmp_path)
    results = sandbox.play("quidditch", run, f"{run.path}@0", games=20, seconds=60)
    assert sum(r.score[0] for r in results) > sum(r.score[1] for r in results)


def test_a_log_saved_without_its_last_line_end_keeps_that_row(smoke_run, tmp_path):
    log = shutil.copytree(smoke_run.path, tmp_path / "copy") / "generations.csv"
    log.write_text(log.read_text().rstrip())
    assert sandbox.resume(log.parent).log() == smoke_run.log()


def test_the_first_line_again_leaves_an_extended_run_its_total(smoke_run, tmp_path):
    copy = shutil.copytree(smoke_run.path, tmp_path / "copy")
    smoke(copy, generations=2, resume_if_exists=True)
    assert files_in(copy) == files_in(smoke_run.path)


def test_a_run_keeps_the_rules_and_methods_of_its_day(tmp_path):
    stored = Path(__file__).parents[2] / "stored" / "format-1"
    assert sandbox.new_match("quidditch", stored).settings.quaffle.restart_seconds == 0
    assert sandbox.new_match("quidditch").settings.quaffle.restart_seconds == 5
    again = sandbox.evolve(
        "quidditch", config=stored / "config.toml", generations=1, out=tmp_path, workers=1
    )
    assert again.config == sandbox.RunFolder(stored).config.model_copy(update={"generations": 1})
