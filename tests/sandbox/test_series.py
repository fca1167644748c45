import shutil

import pytest

import sandbox
from sandbox import InputError


def test_a_game_depends_on_its_seed_alone():
    six = sandbox.play("quidditch", games=6, seed=4, seconds=10, workers=2)
    assert [result.seed for result in six] == [4, 5, 6, 7, 8, 9]
    assert six[2:4] == sandbox.play("quidditch", games=2, seed=6, seconds=10, workers=1)
    assert len({tuple(result.fitness) for result in six}) == 6


def test_seats_left_out_get_the_defaults():
    full = sandbox.play("quidditch", "kiddie", "kiddie", "wild", seconds=5)
    assert sandbox.play("Quidditch", "KIDDIE", seconds=5) == full


def test_a_run_stands_for_its_champion_of_each_seat(smoke_run):
    def files(generation):
        folder = smoke_run.path / "champions" / generation
        return [folder / f"{side}.toml" for side in ("players", "players", "balls")]

    def played(teams):
        return sandbox.play("quidditch", *teams, seconds=5)

    assert played([smoke_run, smoke_run.path, str(smoke_run.path)]) == played(files("0002"))
    assert played([f"{smoke_run.path}@0"] * 3) == played(files("0000"))


@pytest.fixture
def other_rules(smoke_run, tmp_path):
    folder = shutil.copytree(smoke_run.path, tmp_path / "other")
    text = (folder / "config.toml").read_text()
    (folder / "config.toml").write_text(text.replace("noise = 0.05", "noise = 0.5"))
    return folder


def noise(*teams, **options):
    match = sandbox.new_match("quidditch", *teams, **options)
    return match.rules.state["rules"]["radar"]["noise"][0]


def test_a_team_from_a_run_plays_under_that_runs_rules(other_rules):
    assert noise("kiddie", other_rules) == 0.5
    assert noise(other_rules / "champions/0001/players.toml") == 0.5


def test_where_two_runs_rules_differ_the_user_must_choose(smoke_run, other_rules):
    with pytest.raises(InputError, match=r"radar.noise = 0.05, but .*other has 0.5; choose"):
        noise(smoke_run, other_rules)
    assert noise(smoke_run, other_rules, settings={"radar.noise": 0.2}) == 0.2
    assert noise(smoke_run, other_rules, config=other_rules / "config.toml") == 0.5


@pytest.mark.parametrize(
    ("teams", "options", "message"),
    [
        (["kidie"], {}, "did you mean kiddie"),
        (["wild"], {}, "its seat takes players"),
        (["missing.toml"], {}, "no such team file"),
        (["x" * 5000], {}, "unknown team"),
        (["idle"] * 4, {}, "has 3 seats"),
        ([], {"games": 0}, "games must be from 1"),
        ([], {"seconds": float("nan")}, "seconds must be from"),
        ([], {"seed": -1}, "seed must be from 0"),
        ([], {"workers": 0}, "workers must be from 1"),
        ([], {"settings": {"push.steps": 5}}, "does not change a game"),
    ],
)
def test_bad_requests_are_refused(teams, options, message):
    with pytest.raises(InputError, match=message):
        sandbox.play("quidditch", *teams, **options)


@pytest.mark.parametrize(("at", "message"), [("9", "it has 0 to 2"), ("-1", "a whole number")])
def test_a_generation_that_a_run_lacks_is_refused(smoke_run, at, message):
    with pytest.raises(InputError, match=message):
        sandbox.play("quidditch", f"{smoke_run.path}@{at}")
