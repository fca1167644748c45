import dataclasses

import pytest

import sandbox
import worlds
from sandbox import InputError
from sandbox.config import configure
from sandbox.walking.levels import TRAINING_SEEDS
from tests.helpers import TAG, files_in


def play(*teams, games=1, **world):
    return sandbox.play("tag", *teams, games=games, seconds=5, settings={"world": world}, workers=1)


def test_by_default_play_uses_levels_that_training_never_does():
    levels = [result.level for result in play(games=3)]
    assert len(set(levels)) == 3 and not any(level in TRAINING_SEEDS for level in levels)
    assert TAG.levels(configure(TAG, []).part(TAG.settings), True) == TRAINING_SEEDS


def test_a_levels_seed_is_apart_from_the_matchs():
    first, second = play(games=2, levels=7)
    assert first.level == second.level == 7 and first.fitness != second.fitness
    assert [result.level for result in play(games=4, levels="7-9")] == [7, 8, 9, 7]


def test_a_saved_level_plays_as_its_seed_does(tmp_path):
    for seed in (9, 10):
        worlds.save(worlds.generate(seed=seed, rooms=5), tmp_path / f"{seed}.json")
    from_seeds, from_files = play(games=2, levels="9-10", rooms=5), play(games=2, levels=tmp_path)
    assert [result.level for result in from_files] == [str(tmp_path / f"{n}.json") for n in (9, 10)]
    assert [result.fitness for result in from_files] == [result.fitness for result in from_seeds]
    assert play(levels=tmp_path / "9.json") == from_files[:1]


@pytest.mark.parametrize(
    ("world", "message"),
    [
        ({"levels": "9-3"}, "seeds run upward"),
        ({"levels": "nowhere"}, "nowhere is not a level file"),
        ({"rooms": "1-30", "teams": 6}, "4 spawns for 6 seekers; raise world.rooms"),
        ({"rooms": 0}, "world.rooms"),
        ({"rooms": "many"}, "world.rooms"),
        ({"templates": "none.toml"}, "none.toml: No such file"),
    ],
)
def test_bad_levels_are_refused_before_a_run_folder_is_made(tmp_path, world, message):
    settings = {"teams.seekers": world.pop("teams", 4), "world": world}
    with pytest.raises(InputError, match=message):
        sandbox.evolve("tag", preset="smoke", settings=settings, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_level_with_too_few_spawns_is_refused(tmp_path):
    level = worlds.generate(seed=0, rooms=3)
    worlds.save(dataclasses.replace(level, spawns=level.spawns[:1]), tmp_path / "few.json")
    with pytest.raises(InputError, match=r"few\.json has . spawns for 4 seekers"):
        play(levels=tmp_path / "few.json")


@pytest.mark.parametrize("cause", ["inside a box", "outside every room"])
def test_a_misplaced_spawn_is_refused(tmp_path, cause):
    level = worlds.generate(seed=0, rooms=3)
    at = (*level.boxes[0].center[:2], 0) if cause == "inside a box" else (500, 0, 0)
    spawns = (level.spawns[0]._replace(position=at), *level.spawns[1:])
    worlds.save(dataclasses.replace(level, spawns=spawns), tmp_path / "bad.json")
    with pytest.raises(InputError, match=rf"spawns\[0\] is {cause}"):
        play(levels=tmp_path)


def test_a_folder_named_like_a_seed_is_not_taken_for_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    worlds.save(worlds.generate(), tmp_path / "2027" / "0.json")
    with pytest.raises(InputError, match="both seeds and a path"):
        play(levels="2027")
    assert play(levels="./2027")[0].level.endswith("0.json")


def test_a_run_resumes_after_its_levels_move_but_not_after_they_change(tmp_path):
    worlds.save(worlds.generate(), tmp_path / "here" / "0.json")
    settings = {"world.levels": tmp_path / "here"}
    run = sandbox.evolve(
        "tag", preset="smoke", generations=1, settings=settings, out=tmp_path / "r"
    )
    (tmp_path / "here").rename(tmp_path / "there")
    run.config_path.write_text(run.config_path.read_text().replace("/here", "/there"))
    assert sandbox.resume(run.path, generations=2).generations == 2
    worlds.save(worlds.generate(seed=1), tmp_path / "there" / "1.json")
    with pytest.raises(InputError, match=r"world\.levels is files with the digest"):
        sandbox.resume(run.path, generations=3)


def test_a_runs_teams_play_under_its_rules_but_not_in_its_training_levels(tmp_path):
    settings = {"world.levels": "0-3", "teams.runners": 2}
    run = sandbox.evolve("tag", preset="smoke", generations=1, settings=settings, out=tmp_path)
    [result] = play(run, run)
    assert sum(result.score) == 2 and result.level not in range(4)


@pytest.mark.parametrize(
    "options",
    [
        {"preset": "smoke", "settings": {"evolution": {"relative": True, "finalists": 2}}},
        {"preset": "paper", "settings": {"evolution.population": 10}},
    ],
    ids=["push in teams", "neat in groups"],
)
def test_a_run_is_the_same_bytes_on_two_workers_and_after_resuming(tmp_path, options):
    sandbox.evolve("tag", generations=3, out=tmp_path / "a", workers=1, **options)
    sandbox.evolve("tag", generations=2, out=tmp_path / "b", workers=2, **options)
    sandbox.resume(tmp_path / "b", generations=3, workers=2)
    assert files_in(tmp_path / "a") == files_in(tmp_path / "b")
