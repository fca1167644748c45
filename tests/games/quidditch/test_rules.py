import numpy as np
import pytest

import sandbox
from games.quidditch.cast import PLAYER_COUNT, QUAFFLE, SNITCH
from tests.games.quidditch.stage import (
    BEATER,
    BLUDGER,
    CHASER,
    CLEAR_SKY,
    MATE,
    RIVAL,
    SEEKER,
    Stage,
    agent,
)
from tests.helpers import random_teams, team_of
from worlds import PITCH

HOOP = np.array(PITCH.hoops[1][1])  # the middle one that seat 0 attacks
X = np.array([1.0, 0.0, 0.0])


def test_players_start_grounded_in_their_own_halves_and_balls_at_midfield():
    position = Stage().position
    assert (position[:7, 0] < 0).all() and (position[7:14, 0] > 0).all()
    assert (position[:PLAYER_COUNT, 2] < 1).all()
    assert (np.abs(position[PLAYER_COUNT:, 0]) <= 2).all()


def test_the_quaffle_is_thrown_up_and_sinks_as_through_water():
    stage = Stage()
    stage.play(50)
    assert stage.position[QUAFFLE, 2] > 10
    stage.play(80)
    assert -2.5 < stage.velocity[QUAFFLE, 2] < -2.2


@pytest.mark.parametrize(("effort", "speed"), [(0.5, 9), (1, 18), (50, 18)])
def test_speed_follows_effort_up_to_full(effort, speed):
    stage = Stage()
    stage.put(CHASER, (-50, 0, 25))
    stage.order(CHASER, move=X * effort)
    stage.play(90)
    assert stage.velocity[CHASER] == pytest.approx(X * speed, abs=0.02)


def test_players_jostle_each_other():
    stage = Stage()
    stage.put(CHASER, CLEAR_SKY - 3 * X, 10 * X)
    stage.put(RIVAL, CLEAR_SKY)
    stage.play(10)
    assert stage.velocity[RIVAL, 0] > stage.velocity[CHASER, 0] > 0


@pytest.mark.parametrize("player", [BEATER, SEEKER])
def test_only_chasers_grip_the_quaffle(player):
    stage = Stage()
    stage.put(player, CLEAR_SKY)
    stage.put(QUAFFLE, CLEAR_SKY)
    assert stage.play(5) == []


def test_the_holder_carries_the_quaffle_and_drops_it_after_ten_seconds():
    stage = Stage()
    stage.hand_quaffle_to(CHASER)
    stage.order(CHASER, move=0.1 * X)
    assert stage.play(199) == []
    assert (stage.position[QUAFFLE] == stage.position[CHASER]).all()
    assert stage.play(1) == ["drop"]
    assert stage.play(20) == []


@pytest.mark.parametrize(("catcher", "event"), [(MATE, "pass"), (RIVAL, "interception")])
def test_a_throw_can_be_passed_or_intercepted(catcher, event):
    stage = Stage()
    stage.hand_quaffle_to(CHASER)
    stage.put(catcher, CLEAR_SKY - 20 * X)
    stage.order(CHASER, throw=-20 * X)
    assert stage.play(30) == ["throw", "grip", event]


@pytest.mark.parametrize(
    ("side", "events"), [(1, ["throw", "grip", "interception"]), (-1, ["throw"])]
)
def test_a_chaser_beside_the_thrower_blocks_only_a_throw_that_comes_their_way(side, events):
    stage = Stage()
    stage.hand_quaffle_to(CHASER)
    stage.put(RIVAL, CLEAR_SKY + side * 1.45 * X)
    stage.order(CHASER, throw=20 * X)
    assert stage.play(5) == events


def test_only_the_holder_can_throw():
    stage = Stage()
    stage.hand_quaffle_to(CHASER)
    stage.order(MATE, throw=X)
    assert stage.play(3) == []


@pytest.mark.parametrize(("distance", "score"), [(5, [10, 0]), (40, [10, 0]), (60, [0, 0])])
def test_a_throw_with_no_aim_scores_ten_if_the_goal_is_in_range(distance, score):
    stage = Stage()
    stage.hand_quaffle_to(CHASER, HOOP - distance * X)
    stage.order(CHASER, throw=(0, 0, 0))
    stage.play(100)
    assert stage.score == score


def test_after_a_goal_the_quaffle_is_thrown_up_at_midfield():
    stage = Stage()
    stage.put(QUAFFLE, HOOP - 0.5 * X, 20 * X)
    assert stage.play(1) == ["goal"]
    assert stage.position[QUAFFLE, 0] == 0 and stage.velocity[QUAFFLE, 2] > 10


def test_an_own_goal_counts_for_the_opponents():
    stage = Stage()
    stage.hand_quaffle_to(RIVAL, HOOP - 5 * X)
    stage.order(RIVAL, throw=-5 * X)  # backward, in its own frame
    stage.play(10)
    assert stage.score == [10, 0]


def test_carrying_the_quaffle_through_a_hoop_does_not_score():
    stage = Stage()
    stage.hand_quaffle_to(CHASER, HOOP - 2 * X)
    stage.order(CHASER, move=X)
    assert stage.play(20) == [] and stage.position[QUAFFLE, 0] > HOOP[0]


@pytest.mark.parametrize(("keeper", "first"), [(1.0, "grip"), (2.0, "goal")])
def test_of_a_save_and_a_goal_in_one_tick_the_earlier_counts(keeper, first):
    stage = Stage()
    stage.put(RIVAL, HOOP + keeper * X)
    stage.put(QUAFFLE, HOOP - 0.8 * X, 35 * X)
    assert stage.play(1) == [first]


def test_a_bludger_knocks_a_chaser_away_and_loosens_their_grip():
    stage = Stage()
    stage.hand_quaffle_to(CHASER)
    stage.put(BLUDGER, CLEAR_SKY - 1.5 * X, 20 * X)
    assert stage.play(1) == ["hit", "fumble"]
    assert stage.velocity[CHASER, 0] > 10
    assert stage.play(15) == []


def test_a_beater_bats_a_bludger_away_and_dazes_it():
    stage = Stage()
    stage.put(BEATER, CLEAR_SKY)
    stage.put(BLUDGER, CLEAR_SKY - 2.5 * X, 20 * X)
    stage.match.set_brain(BLUDGER, team_of("balls", "( 0:0:1 move )").brain_of("bludger1"))
    assert stage.play(20) == ["bat"]
    assert stage.position[BLUDGER, 0] < CLEAR_SKY[0] - 20 and stage.velocity[BLUDGER, 2] < 1
    stage.play(10)
    assert stage.velocity[BLUDGER, 2] > 5


def test_two_beaters_cannot_keep_a_bludger_between_them():
    stage = Stage()
    stage.put(BEATER, CLEAR_SKY)
    stage.put(agent("beater2"), CLEAR_SKY - 5 * X)
    stage.put(BLUDGER, CLEAR_SKY - 2.5 * X, 20 * X)
    assert stage.play(30) == ["bat"]


@pytest.mark.parametrize(("seat", "score"), [(0, [150, 0]), (1, [0, 150])])
def test_the_snitch_is_worth_150_and_ends_the_game(seat, score):
    stage = Stage()
    stage.put(agent("seeker", seat), stage.position[SNITCH])
    assert stage.match.step().over
    result = stage.match.result()
    assert (result.score, result.winner, result.ticks) == (score, seat, 1)
    assert result.fitness[2] == pytest.approx(-20, abs=0.01)


def test_only_seekers_catch_the_snitch():
    stage = Stage()
    stage.put(CHASER, stage.position[SNITCH])
    assert stage.play(2) == []


def test_the_time_limit_ends_the_game():
    [result] = sandbox.play("quidditch", "idle", "idle", "idle", seconds=7.5)
    assert (result.ticks, result.score, result.winner) == (150, [0, 0], None)


def test_two_code_dos_chase_and_shoot():
    seeded = team_of("players", "( CODE.DO CODE.DO )")
    spelt = team_of("players", "( my-object-of-interest move opponent-goal throw )")
    [result] = sandbox.play("quidditch", seeded, "idle", seconds=60)
    assert result.stats["goals"][0] > 2
    assert [result] == sandbox.play("quidditch", spelt, "idle", seconds=60)


def test_kiddie_beats_idle_and_the_wild_snitch_is_hard_to_catch():
    results = sandbox.play("quidditch", "kiddie", "idle", games=20, seconds=30, workers=1)
    assert all(result.winner == 0 for result in results)
    assert sum(result.ticks < 600 for result in results) <= 3
    assert all(result.stats["hits"][2] > 0 for result in results)


@pytest.mark.parametrize("seed", range(10))
def test_scoring_trumps_the_nudges(seed):
    [result] = sandbox.play("quidditch", *random_teams(seed), seed=seed, seconds=30)
    stats, (home, away, balls) = result.stats, result.fitness
    earned = 10 * np.array(stats["goals"]) + 20 * np.array(stats["snitch_catches"])
    assert 0 < home - (earned[0] - earned[1]) < 1 and 0 < away - (earned[1] - earned[0]) < 1
    assert 0 < balls - (0.05 * stats["hits"][2] - 20 * sum(stats["snitch_catches"])) < 0.005


def test_nudges_favour_the_team_that_tries():
    [result] = sandbox.play("quidditch", "kiddie", "idle", seconds=3)
    assert result.score == [0, 0] and result.fitness[0] > result.fitness[1]
