import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
from sandbox import InputError, PythonBrain
from sandbox.brains.push import PushBrain
from sandbox.match import ending
from tests.helpers import random_teams, team_of


def test_stepping_from_outside_gives_the_same_match_with_its_events_and_rewards():
    [played] = sandbox.play("quidditch", "kiddie", "idle", seed=3, seconds=30)
    with sandbox.new_match("quidditch", "kiddie", "idle", seed=3, seconds=30) as match:
        steps = [match.step() for _ in range(played.ticks)]
        assert match.result() == played
        with pytest.raises(RuntimeError, match="over"):
            match.step()
    assert [step.over for step in steps] == [False] * (played.ticks - 1) + [True]
    goals = [step for step in steps if any(event.name == "goal" for event in step.events)]
    assert len(goals) == played.stats["goals"][0] > 0
    assert goals[0].rewards[:14].tolist() == [10] * 7 + [-10] * 7


def test_several_matches_can_be_alive_at_once():
    expected = sandbox.play("quidditch", games=6, seconds=5, workers=1)
    matches = [sandbox.new_match("quidditch", seed=seed, seconds=5) for seed in range(6)]
    for _ in range(100):
        for match in matches:
            match.step()
    assert [match.result() for match in matches] == expected


def test_a_python_brain_can_take_over_an_agent_and_hand_it_back():
    def kiddie(senses):
        chase = senses["my-object-of-interest"] * 1000
        return {"move": chase, "throw": senses["opponent-goal"]}

    push = team_of("players", "( 1000.0 VECTOR.SCALE move opponent-goal throw )")
    [expected] = sandbox.play("quidditch", push, "idle", seconds=15)
    with sandbox.new_match("quidditch", push, "idle", seconds=15) as match:
        for agent in range(4):
            match.set_brain(agent, PythonBrain(kiddie))
        for _ in range(200):
            match.step()
        for agent in range(4):
            match.set_brain(agent, push.brain_of("chaser1"))
        assert match.run() == expected and expected.stats["throws"][0] > 0


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"mvoe": (1, 0, 0)}, "did you mean move"),
        ({"move": (math.nan, 0, 0)}, "finite vector"),
        ({"move": 1}, "finite vector"),
    ],
)
def test_a_python_brains_bad_action_is_refused(actions, message):
    match = sandbox.new_match("quidditch")
    match.set_brain(0, PythonBrain(lambda _: actions))
    with pytest.raises(InputError, match=message):
        match.step()


def test_a_brain_that_asks_for_an_unknown_sense_is_refused_and_changes_nothing():
    match = sandbox.new_match("quidditch", seconds=2)
    with pytest.raises(InputError, match="did you mean quaffle"):
        match.set_brain(0, PythonBrain(dict, senses=["quafle"]))
    assert [match.run()] == sandbox.play("quidditch", seconds=2)


@settings(max_examples=20)
@given(st.integers(0, 2**32))
def test_computing_only_the_senses_that_brains_read_changes_nothing(seed):
    teams = random_teams(seed)
    lazy = sandbox.play("quidditch", *teams, seconds=10)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(PushBrain, "reads", lambda _, game: game.senses.by_name)
        assert sandbox.play("quidditch", *teams, seconds=10) == lazy


@pytest.mark.parametrize(
    ("program", "move"),
    [
        ("( 1:0:0 move 0:0.5:0 move )", [1, 0, 0.5, 0]),
        ("( 1:0:0 move 0:0.5:0 move-as-fast-as-possible )", [1, 0, 1, 0]),
        ("( VECTOR.FLUSH move )", [0, 0, 0, 0]),
        ("( CODE.STACKDEPTH FLOAT.FROMINTEGER VECTOR.FROMFLOAT move )", [1, 2, 2, 2]),
    ],
)
def test_the_last_action_counts_and_the_program_is_not_on_code(program, move):
    match = sandbox.new_match("quidditch", team_of("players", program))
    match.step()
    assert match.actions[0, :4].tolist() == move


def test_each_agent_draws_other_random_numbers_on_each_tick():
    match, drawn = sandbox.new_match("quidditch", team_of("players", "( VECTOR.RAND move )")), []
    for _ in range(5):
        match.step()
        drawn += match.actions[:7, 1:4].tolist()
    assert len(np.unique(drawn, axis=0)) == 35


@pytest.mark.parametrize("game", ["quidditch", "tag"])
def test_an_ending_has_the_place_of_each_body_in_use_and_of_no_other(game):
    with sandbox.new_match(game, seconds=1) as match:
        match.run()
        bodies = match.rules.bodies
        assert ending(match)[1] == bodies["position"][bodies["shape"]["form"] > 0].tobytes()
