import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox import InputError
from sandbox.teams import read_team
from tests.helpers import QUIDDITCH, random_teams

SKITTISH = QUIDDITCH.built_in_teams(QUIDDITCH.sides["balls"])["skittish"]
TEXT = SKITTISH.read_text()


@settings(max_examples=20)
@given(st.integers(0, 2**32))
def test_a_team_survives_its_file(tmp_path_factory, seed):
    path = tmp_path_factory.getbasetemp() / "team.toml"
    for team in random_teams(seed):
        team.save(path)
        assert read_team(path) == team


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "  \n\n"),
        TEXT.replace("[programs]", "[Programs]").replace("snitch =", "SNITCH ="),
        TEXT.replace('"balls"', '"Balls"').replace("VECTOR", "vector").replace("move-", "Move-"),
    ],
    ids=["bom", "crlf", "blank lines", "keys", "values"],
)
def test_a_file_as_people_save_it_is_the_same_team(tmp_path, saved):
    (tmp_path / "team.toml").write_bytes(saved.encode())
    assert read_team(tmp_path / "team.toml") == read_team(SKITTISH)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("bubble-edge", "buble-edge", "programs.snitch: line 5, column 3 .* mean 'bubble-edge'"),
        ("$repel", "repel", "unknown instruction 'repel'"),
        ("bludger2 =", "bludgr2 =", "did you mean programs.bludger2"),
        ("bludger2 =", "# bludger2 =", "programs.bludger2 is missing"),
        ("bludger2 =", "Bludger1 =", "programs.bludger1 is given twice"),
        ("bludger2 =", "bludger2 = 5 #", "a program is text in quotes"),
        ('"balls"', '"bals"', "did you mean balls"),
        ('game = "quidditch"', "", 'a line such as game = "[a-z]+"'),
        ("format = 1", "format = 2", "newer than this Evopitch"),
        ("format = 1", "", "needs the key format, with the value 1"),
        ("[programs]", "[push]\nsteps = 0\n[programs]", "push.steps = 0: should be greater"),
        ("[programs]", "[programs", r"not valid TOML: .*line \d+"),
        ("[programs]", f"x = {'[' * 5000}", "nested too deeply"),
        ("[programs]", "#" * 5_000_000, "larger than the limit"),
    ],
    ids=range(14),
)
def test_an_error_names_the_file_the_place_and_the_cause(tmp_path, old, new, message):
    (tmp_path / "team.toml").write_text(TEXT.replace(old, new))
    with pytest.raises(InputError, match=f"team.toml: .*{message}"):
        read_team(tmp_path / "team.toml")


def test_another_encoding_is_named_as_the_cause(tmp_path):
    (tmp_path / "team.toml").write_text(TEXT, "utf-16")
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_team(tmp_path / "team.toml")


def test_a_team_carries_its_step_limit(tmp_path):
    (tmp_path / "team.toml").write_text(TEXT + "\n[push]\nsteps = 7\n")
    assert read_team(tmp_path / "team.toml").brain_of("snitch").limits.steps == 7
