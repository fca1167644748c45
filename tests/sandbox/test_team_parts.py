"""Programs for one action, and functions that a team shares."""

import pytest

import sandbox
from sandbox.errors import InputError
from sandbox.teams import read_team
from tests.games.quidditch.stage import CHASER, MATE, Stage
from tests.helpers import QUIDDITCH

HEADER = 'format = 1\ngame = "quidditch"\nside = "players"\nbrain = "push"'
MEMBERS = QUIDDITCH.sides["players"].members


@pytest.fixture
def team(tmp_path):
    def written(programs, steps=200):
        lines = [
            f'"{name}" = "{text}"' for name, text in (dict.fromkeys(MEMBERS, "") | programs).items()
        ]
        header = f"{HEADER}\npush.steps = {steps}"
        (tmp_path / "team.toml").write_text("\n".join([header, "[programs]", *lines]))
        return read_team(tmp_path / "team.toml")

    return written


def acted(team, holding):
    """The slots of chaser1's move and throw."""
    stage = Stage()
    stage.hand_quaffle_to(CHASER if holding else MATE)
    stage.match.set_brain(CHASER, team.brain_of("chaser1"))
    stage.play(1)
    return stage.match.actions[CHASER, :4].tolist(), stage.match.actions[CHASER, 4:8].tolist()


def test_a_throw_program_runs_only_while_the_quaffle_is_held(team):
    split = team({"chaser1": "1:0:0 move", "chaser1:throw": "0:5:0 throw"})
    assert acted(split, holding=True) == ([1, 1, 0, 0], [1, 0, 5, 0])
    assert acted(split, holding=False) == ([1, 1, 0, 0], [0, 0, 0, 0])


def test_members_may_share_one_and_it_may_steer_too(team):
    shared = team({"chaser1": "1:0:0 move", "chaser2, chaser1:throw": "0:1:0 move"})
    assert [acted(shared, holding)[0] for holding in (False, True)] == [[1, 1, 0, 0], [1, 0, 1, 0]]


def test_it_has_stacks_and_steps_of_its_own(team):
    split = team({"chaser1": "9:9:9 EXEC.Y 1", "chaser1:throw": "throw"})
    assert acted(split, holding=True)[1] == [1, 0, 0, 0]


def test_a_blank_one_changes_nothing(team):
    assert acted(team({"chaser1": "2:0:0 throw", "chaser1:throw": ""}), True)[1] == [1, 2, 0, 0]


def test_a_function_may_call_another_and_read_a_sense_in_any_letter_case(team):
    programs = {"chaser1": "$Outer move", "$OUTER": "$inner 2.0 VECTOR.SCALE", "$inner": "own-goal"}
    plain = team({"chaser1": "own-goal 2.0 VECTOR.SCALE move"})
    assert acted(team(programs), False) == acted(plain, False) != acted(team({}), False)


def test_defining_functions_costs_no_steps_and_endless_calls_end(team):
    assert acted(team({"chaser1": "$go", "$go": "1:0:0 move"}, steps=4), False)[0] == [1, 1, 0, 0]
    assert acted(team({"chaser1": "$go", "$go": "1:0:0 move"}, steps=3), False)[0] == [0] * 4
    assert acted(team({"chaser1": "$go", "$go": "$go $go"}, steps=10**5), False)[0] == [0] * 4


def test_parts_are_saved_shown_and_recorded(team, tmp_path, evopitch):
    mine = team({"chaser1": "$go", "chaser1:throw": "throw", "$go": "move"})
    mine.save(tmp_path / "saved.toml")
    (tmp_path / "shown.toml").write_text(evopitch("show saved.toml")[1])
    assert read_team(tmp_path / "saved.toml") == read_team(tmp_path / "shown.toml") == mine
    programs = sandbox.record("quidditch", mine, seconds=1).programme.programs
    assert "chaser1:throw" in programs[0] and "move" in programs[0] and programs[1] == "( )"


def test_simplifying_strips_each_part_and_drops_functions_that_nobody_needs(team):
    mine = team(
        {
            "chaser1": "$idle $go",
            "chaser1:throw": "holding-quaffle EXEC.IF throw 3",
            "$go": "quaffle move",
            "$idle": "1",
        }
    )
    shorter = sandbox.simplify("quidditch", "players", mine, games=1).team.written_genomes()
    assert shorter["chaser1"] == "( $go )" and shorter["chaser1:throw"].strip("( )") == "throw"
    assert "$go" in shorter and "$idle" not in shorter


@pytest.mark.parametrize(
    ("programs", "cause"),
    [
        ({"chaser9:throw": ""}, "unknown member 'chaser9'"),
        ({"chaser1:trow": ""}, "did you mean throw"),
        ({"$": ""}, "is \\$ and a word"),
        ({"$a b": ""}, "is \\$ and a word"),
        ({"$go": "mvoe"}, "programs.\\$go: .*did you mean 'move'"),
        ({f"$f{n}": "" for n in range(33)}, "at most 32 functions"),
    ],
)
def test_a_bad_part_is_refused_with_its_cause(team, programs, cause):
    with pytest.raises(InputError, match=f"team.toml: .*{cause}"):
        team(programs)
