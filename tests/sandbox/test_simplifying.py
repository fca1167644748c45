import dataclasses

import numpy as np
import pytest

import sandbox
from sandbox.analysis import simplifying
from sandbox.analysis.situations import first_differences
from sandbox.brains import KINDS
from sandbox.brains.base import Evidence
from sandbox.brains.push import PushSettings, vocabulary
from sandbox.series import arrange
from sandbox.teams import read_team
from tests.helpers import QUIDDITCH, TAG, random_teams, team_of

PUSH = KINDS["push"]
SENSES = np.random.default_rng(0).normal(size=(1000, QUIDDITCH.senses.width))


def stripped(text, senses=SENSES, counterexamples=(), **limits):
    program = vocabulary(QUIDDITCH).parse(text)
    evidence = Evidence(lambda: senses, counterexamples)
    return PUSH.simplified(QUIDDITCH, program, PushSettings(**limits), evidence).text


def against_kiddie(team):
    return arrange(QUIDDITCH, ["kiddie", team], 3, 20, None, None)


def test_what_the_prelude_provides_need_not_be_said_again():
    assert stripped("( my-object-of-interest 1 2 INTEGER.+ move )") == "( move )"


def test_code_beyond_the_step_limit_does_not_come_to_life():
    text = "( 1 2 3 snitch move quaffle move )"
    assert stripped(text) == "( quaffle move )"
    assert stripped(text, steps=6) == "( snitch move )"


def test_a_draw_stays_if_it_shifts_a_later_one_that_matters():
    assert (
        stripped("( FLOAT.RAND 1 VECTOR.RAND move FLOAT.RAND )")
        == "( FLOAT.RAND VECTOR.RAND move )"
    )


def test_a_branch_stays_that_only_one_situation_takes():
    text, senses = "( lead 50.0 FLOAT.< EXEC.IF move throw )", SENSES.copy()
    assert stripped(text, senses) == "( move )"
    senses[-1, QUIDDITCH.senses.by_name["lead"].slot] = 60
    assert stripped(text, senses) == text


def test_a_program_too_costly_to_check_is_left_alone(monkeypatch):
    monkeypatch.setattr("sandbox.brains.push.simplifying._CHECK_STEPS", 100_000)
    text = "( move EXEC.Y $a )"  # a name may mean anything, so the loop has to be run
    assert stripped(text, steps=10) == "( move )"
    assert stripped(text, steps=1000) == text


def test_a_counterexample_brings_the_random_draws_of_its_match():
    text = "( FLOAT.RAND 0.99 FLOAT.< EXEC.IF move throw )"
    old, new = (against_kiddie(team_of("players", seeker=t)) for t in (text, "( move )"))
    [(member, situation)] = first_differences(old, new)
    assert member == "seeker" and situation.tick > 0
    assert stripped(text, SENSES[:1]) == "( move )"
    assert "throw" in stripped(text, SENSES[:1], [situation])


def test_a_fresh_game_that_differs_is_fed_back(monkeypatch):
    monkeypatch.setattr(simplifying, "with_rare_situations", lambda _game, rows, _seed: rows[:1])
    text = "( seconds-left 119.0 FLOAT.< EXEC.IF midfield snitch move )"
    team = team_of("players", seeker=text.replace("move", "move 1 2 3"))
    found = sandbox.simplify("quidditch", "players", team, games=1)
    assert found.team.genomes["seeker"].text == text and found.games == 1


def test_a_team_that_cannot_be_confirmed_is_left_as_it_was(monkeypatch):
    monkeypatch.setattr(type(PUSH), "simplified_member", lambda *_: {"seeker": PUSH.blank})
    pursuer = sandbox.load_team("tag", "seekers", "pursuer")
    assert sandbox.simplify("tag", "seekers", pursuer, games=1) == (pursuer, 0, 0)


def test_a_chaser_that_never_gets_the_quaffle_keeps_its_code_for_holding_it():
    text = "( holding-quaffle EXEC.IF throw ( ) )"
    team, _, _ = sandbox.simplify("quidditch", "players", team_of("players", text), games=1)
    assert "holding-quaffle" in team.genomes["chaser1"].text
    assert team.genomes["beater1"].text == "( )"


def test_random_programs_shrink_and_play_unseen_games_as_before():
    team = random_teams(5)[0]
    found = sandbox.simplify("quidditch", "players", team, games=2)
    assert sum(found.team.sizes().values()) < sum(team.sizes().values()) / 2
    old, new = (
        sandbox.play("quidditch", "kiddie", each, games=3, seconds=30, workers=1)
        for each in (team, found.team)
    )
    assert old == new


def test_a_team_is_simplified_under_the_rules_of_its_run(tmp_path):
    rules = {"quaffle.points": 0, "snitch.points": 0}
    run = sandbox.evolve(
        "quidditch", preset="smoke", settings=rules, generations=1, out=tmp_path, workers=1
    )
    team = team_of("players", seeker="( lead 0.0 FLOAT.= EXEC.IF move throw )")
    team.save(run.champion_path("players"))
    here, usual = (sandbox.simplify("quidditch", "players", t, games=1).team for t in (run, team))
    assert here.genomes["seeker"].text == "( move )" and "lead" in usual.genomes["seeker"].text


def test_a_network_loses_the_links_that_reach_no_action():
    kind, idle = KINDS["neat"], sandbox.load_team("tag", "runners", "idle")
    live = ["$a -> move.x 1.234", "bias -> $a 1.0"]
    genome = kind.read(TAG, [*live, "bias -> $deaf 1", "$mute -> move.y 1", "bias -> move.y 0"])
    team = dataclasses.replace(
        idle, brain="neat", settings=kind.settings(), genomes={"runner": genome}
    )
    found = sandbox.simplify("tag", "runners", team, games=2)
    assert found.team.written_genomes() == {"runner": live} and found.games == 2


@pytest.mark.parametrize(
    ("side", "options", "cause"),
    [("seekers", {"games": 0}, "games"), ("seekers", {"seed": -1}, "seed"), ("bots", {}, "bots")],
)
def test_bad_arguments_are_refused_by_name(side, options, cause):
    with pytest.raises(sandbox.InputError, match=cause):
        sandbox.simplify("tag", side, "idle", **options)


def test_show_prints_a_team_file_with_the_sizes_before_and_after(evopitch, tmp_path):
    idle = sandbox.load_team("tag", "seekers", "idle")
    program = vocabulary(TAG).parse("( 1 ( 2 move ) )")
    dataclasses.replace(idle, genomes={"seeker": program}).save(tmp_path / "old.toml")
    status, out, errors = evopitch("show old.toml --simplify")
    (tmp_path / "new.toml").write_text(out)
    assert status == 0 and "# size 2, was 5" in out and "10 fresh games" in errors
    assert read_team(tmp_path / "new.toml").written_genomes() == {"seeker": "( move )"}
