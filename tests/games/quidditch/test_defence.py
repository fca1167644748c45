"""The restart after a goal, guarding, the rewards of each class, and the built-in teams."""

import statistics

import numpy as np
import pytest

import sandbox
from games.quidditch.cast import QUAFFLE, SNITCH
from tests.games.quidditch.stage import (
    BEATER,
    BLUDGER,
    CHASER,
    CLEAR_SKY,
    MATE,
    RIVAL,
    SEEKER,
    Stage,
)
from tests.helpers import team_of
from worlds import PITCH

OWN, THEIRS = np.array(PITCH.hoops)[:, 1]
X, SPOT = np.array([1.0, 0.0, 0.0]), (0, 0, 2)


def score_a_goal(stage):
    stage.put(QUAFFLE, THEIRS - X / 2, 20 * X)
    step = stage.match.step()
    assert [event.name for event in step.events] == ["goal"]
    return step.rewards


def test_the_team_that_scored_cannot_grip_for_five_seconds():
    stage = Stage()
    score_a_goal(stage)
    stage.put(CHASER, SPOT)
    for _ in range(100):
        stage.put(QUAFFLE, SPOT)
        assert stage.play(1) == []
    assert stage.play(1) == ["grip"]


@pytest.mark.parametrize(("seconds", "player"), [(5, RIVAL), (0, CHASER)])
def test_the_team_that_conceded_can_at_once_and_with_no_wait_either_can(seconds, player):
    stage = Stage(quaffle={"restart_seconds": seconds})
    stage.put(player, SPOT)
    score_a_goal(stage)
    assert stage.play(1) == ["grip"]


@pytest.mark.parametrize(
    ("keeper", "quaffle", "seconds"),
    [(5, 40, 2), (16, 40, 0), (10, 5, 0)],
    ids=["in the goalmouth", "outside it", "beaten"],
)
def test_guarding_is_time_in_the_goalmouth_between_the_quaffle_and_the_goal(
    keeper, quaffle, seconds
):
    stage = Stage(quaffle={"sink_speed": 0})
    for chaser, aside in ((CHASER, 0), (MATE, 2)):  # two keepers count as one
        stage.put(chaser, OWN + np.array([keeper, aside, 0]))
    stage.put(QUAFFLE, OWN + quaffle * X)
    assert "guard" not in stage.play(40)
    assert stage.match.result().stats["guard_seconds"] == [seconds, 0, 0]


def test_by_class_a_goal_rewards_only_chasers():
    rewards = score_a_goal(Stage(fitness={"by_class": True}))
    assert rewards.tolist() == [10] * 4 + [0] * 3 + [-10] * 4 + [0] * 6


def test_by_class_a_catch_concerns_only_seekers_and_the_snitch():
    stage = Stage(fitness={"by_class": True})
    stage.put(SEEKER, CLEAR_SKY)
    stage.put(SNITCH, CLEAR_SKY)
    rewards = stage.match.step().rewards
    assert {i: r for i, r in enumerate(rewards) if r} == {SEEKER: 20, SEEKER + 7: -20, SNITCH: -20}


def test_by_class_a_hit_concerns_only_bludgers_and_the_victims_beaters():
    stage = Stage(fitness={"by_class": True, "cover": 2})
    stage.put(CHASER, CLEAR_SKY)
    stage.put(BLUDGER, CLEAR_SKY - X, 15 * X)
    rewards = {i: r for i, r in enumerate(stage.match.step().rewards) if r}
    assert rewards == {BEATER: -2, BEATER + 1: -2, BLUDGER: 0.05, BLUDGER + 1: 0.05}


@pytest.mark.parametrize("way", [1, -1])
def test_carrying_earns_by_the_metre_and_carrying_back_costs_as_much(way):
    stage = Stage(fitness={"advance": 0.5})
    stage.hand_quaffle_to(CHASER, THEIRS - 40 * X)
    stage.order(CHASER, move=way * X)
    earned = sum(stage.match.step().rewards[MATE] for _ in range(20))
    assert earned == pytest.approx(0.5 * (stage.position[CHASER, 0] - THEIRS[0] + 40))
    assert earned * way > 4


@pytest.mark.parametrize(("metres", "bonus"), [(12, 1), (5, 0), (-12, 0)])
def test_a_pass_earns_by_the_metre_and_a_long_forward_one_a_bonus(metres, bonus):
    stage = Stage(fitness={"advance": 0.5, "passing": 4, "player_nudges": 0})
    stage.hand_quaffle_to(CHASER, THEIRS - 40 * X)
    stage.put(MATE, THEIRS + (metres - 40) * X)
    stage.order(CHASER, throw=metres * X)
    assert stage.play(20) == ["throw", "grip", "pass"]
    assert stage.match.result().fitness[0] == pytest.approx(0.5 * metres + bonus)


def test_carrying_forward_and_throwing_back_earns_no_more_than_the_ground_that_is_kept():
    shuttle = """( holding-quaffle EXEC.IF opponent-goal quaffle-ahead move-as-fast-as-possible
        opponent-goal-distance 30.0 FLOAT.< EXEC.IF ( -25:0:0 throw ) ( ) )"""
    team, settings = team_of("players", chaser1=shuttle), {"advance": 1, "player_nudges": 0}
    [result] = sandbox.play("quidditch", team, "idle", "idle", settings={"fitness": settings})
    assert result.stats["throws"][0] > 10 and abs(result.fitness[0]) < THEIRS[0]


def test_tactician_keeps_goal_and_beats_kiddie():
    results = sandbox.play("quidditch", "tactician", "kiddie", games=10, seconds=60, workers=1)
    assert all(result.winner == 0 for result in results)
    assert statistics.fmean(result.stats["guard_seconds"][0] for result in results) > 30


def test_a_seeker_who_leads_its_target_corners_the_skittish_snitch_but_not_the_wild():
    hunter = team_of(
        "players",
        seeker="( snitch object-velocity 0.6 VECTOR.SCALE VECTOR.+ move-as-fast-as-possible )",
    )

    def catches(balls):
        results = sandbox.play("quidditch", hunter, "kiddie", balls, games=10, workers=1)
        return sum(result.stats["snitch_catches"][0] for result in results)

    assert catches("skittish") >= 5 and catches("wild") <= 1
