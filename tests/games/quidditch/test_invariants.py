"""Nothing is missed at speed, nothing leaves the bubble, and neither end has an edge."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import sandbox
from games.quidditch.cast import BODY_COUNT, PLAYER_COUNT, QUAFFLE, SNITCH
from tests.games.quidditch.stage import (
    BEATER,
    BLUDGER,
    CHASER,
    CLEAR_SKY,
    SEEKER,
    Stage,
    agent,
    directions,
)
from tests.helpers import random_teams, team_of
from worlds import PITCH

HALF_TURN = np.array([-1, -1, 1])
speeds = st.floats(10, 100)  # well past any top speed
phases = st.floats(0.05, 0.95)  # of a tick, at which the nearest approach comes
seeds = st.integers(0, 2**32)
misses = st.floats(0, 0.97) | st.floats(1.03, 2)  # as a share of the reach
FRICTIONLESS = {
    role: {"response": 60} for role in ("chaser", "beater", "seeker", "bludger", "snitch")
} | {"quaffle": {"response": 60, "sink_speed": 0}}


def across(direction, other):
    sideways = np.cross(direction, other)
    assume(np.linalg.norm(sideways) > 0.1)
    return sideways / np.linalg.norm(sideways)


@pytest.mark.parametrize(
    ("player", "ball", "reach", "event"),
    [
        (CHASER, QUAFFLE, 1.5, "grip"),
        (SEEKER, SNITCH, 0.8, "catch"),
        (CHASER, BLUDGER, 0.827, "hit"),
        (SEEKER, BLUDGER, 0.827, "hit"),
        (BEATER, BLUDGER, 2.0, "bat"),
    ],
)
@given(directions, directions, speeds, speeds, phases, misses)
def test_a_ball_is_met_exactly_if_it_comes_within_reach(
    player, ball, reach, event, heading, other, ball_speed, player_speed, phase, miss
):
    stage, lead = Stage(**FRICTIONLESS), (2 + phase) / 20
    passing = CLEAR_SKY + across(heading, other) * miss * reach
    stage.put(ball, passing - heading * ball_speed * lead, heading * ball_speed)
    stage.put(player, CLEAR_SKY + heading * player_speed * lead, -heading * player_speed)
    events = [e for _ in range(3) if not stage.match.over for e in stage.play(1)]
    assert events[:1] == ([event] if miss < 1 else [])


@given(st.integers(0, 1), st.integers(0, 2), directions, st.floats(0, 6.3), speeds, phases, misses)
def test_a_goal_is_scored_exactly_if_the_quaffle_passes_through_a_hoop(
    end, hoop, heading, angle, speed, phase, miss
):
    assume(abs(heading[0]) > 0.05)
    stage = Stage(**FRICTIONLESS)
    through = PITCH.hoops[end][hoop] + np.array([0, np.cos(angle), np.sin(angle)]) * miss * 2
    stage.put(QUAFFLE, through - heading * speed * phase / 20, heading * speed)
    assume(np.linalg.norm((through + heading * speed * (1 - phase) / 20) / PITCH.bubble) < 1)
    stage.play(1)
    assert stage.score == ([0, 0] if miss > 1 else [10 * end, 10 * (1 - end)])


@given(directions, st.floats(3, 30))
def test_a_throw_in_range_passes_through_its_target(heading, distance):
    stage, origin = Stage(), np.array([-10.0, 0.0, 22.0])
    target = origin + heading * distance * [1, 0.7, 0.65]
    stage.hand_quaffle_to(CHASER, origin)
    stage.order(CHASER, throw=target - origin)
    nearest = np.inf
    for _ in range(60):
        stage.play(1)
        nearest = min(nearest, np.linalg.norm(stage.position[QUAFFLE] - target))
    assume(sum(stage.match.result().stats["grips"]) == 1)
    assert nearest < 1e-6


def assert_inside(bodies):
    position = bodies["position"]
    assert np.linalg.norm(position / PITCH.bubble, axis=1).max() <= 1 + 1e-9
    assert position[:, 2].min() > 0


@settings(max_examples=25)
@given(seeds, st.sampled_from([None, 200]))
def test_no_team_gets_anything_out_of_the_bubble(seed, speed):
    roles = ("chaser", "beater", "seeker", "bludger", "snitch")
    rules = {role: {"speed": speed, "response": 0.05} for role in roles if speed}
    with sandbox.new_match("quidditch", *random_teams(seed), seconds=20, settings=rules) as match:
        while not match.over:
            match.step()
            assert_inside(match.rules.bodies)


@given(st.integers(0, BODY_COUNT - 1), directions, st.floats(30, 200))
def test_whatever_flies_at_the_bubble_bounces_back(body, heading, speed):
    stage = Stage(**FRICTIONLESS)
    stage.put(body, CLEAR_SKY, heading * speed)
    slowest = speed
    for _ in range(90):
        if not stage.match.over:
            stage.play(1)
            assert_inside(stage.bodies)
            slowest = min(slowest, stage.velocity[body] @ heading)
    assert slowest < 0.9 * speed


SWAP_SEATS = [*range(7, 14), *range(7), *range(PLAYER_COUNT, BODY_COUNT)]


@settings(max_examples=40)
@given(seeds)
def test_a_match_turned_end_for_end_plays_out_alike(seed):
    """Random programs play both, so every sense and action must be the same from either end."""
    rng, teams = np.random.default_rng(seed), random_teams(seed)
    position = rng.uniform([-12, -8, 5], [12, 8, 20], (BODY_COUNT, 3))
    velocity = rng.normal(0, 8, (BODY_COUNT, 3))
    plain, turned = Stage(), Stage()
    turned.match.rules.state["facing"][0, PLAYER_COUNT:] *= -1
    for body, twin in enumerate(SWAP_SEATS):
        plain.put(body, position[body], velocity[body])
        turned.put(twin, position[body] * HALF_TURN, velocity[body] * HALF_TURN)
    for index, (seat, member) in enumerate(plain.match.agents):
        if "RAND" not in teams[seat].genomes[member].text:  # its draws depend on the agent's number
            plain.match.set_brain(index, teams[seat].brain_of(member))
            turned.match.set_brain(SWAP_SEATS[index], teams[seat].brain_of(member))
    for _ in range(10):
        if not plain.match.over:
            assert plain.play(1) == turned.play(1)
    np.testing.assert_allclose(turned.position[SWAP_SEATS] * HALF_TURN, plain.position, atol=1e-3)


@given(seeds)
def test_the_same_position_is_sensed_alike_from_either_end(seed):
    rng, plain, turned = np.random.default_rng(seed), Stage(), Stage()
    turned.match.rules.state["facing"][0, PLAYER_COUNT:] *= -1
    for body, twin in enumerate(SWAP_SEATS):
        at, moving = rng.uniform([-55, -15, 1], [55, 15, 25]), rng.normal(0, 8, 3)
        plain.put(body, at, moving)
        turned.put(twin, at * HALF_TURN, moving * HALF_TURN)
    twins = turned.senses_of_all()
    for sensed, twin in zip(plain.senses_of_all(), SWAP_SEATS, strict=False):
        for name, value in sensed.items():
            assert value == pytest.approx(twins[twin][name]), name


@pytest.mark.parametrize(
    ("member", "ball"), [("chaser1", QUAFFLE), ("seeker", SNITCH), ("beater1", BLUDGER)]
)
@pytest.mark.parametrize("nearer", [0, 1])
def test_of_two_players_within_reach_the_nearer_wins_whatever_its_seat(member, ball, nearer):
    stage = Stage()
    stage.put(ball, CLEAR_SKY)
    stage.put(agent(member, nearer), CLEAR_SKY + np.array([0.74, 0, 0]), (-0.1, 0, 0))
    stage.put(agent(member, 1 - nearer), CLEAR_SKY - np.array([0.78, 0, 0]), (0.1, 0, 0))
    assert [event.seat for event in stage.match.step().events] == [nearer]


def kiddies(_seed):
    return "kiddie", "wild"


def kiddies_and_friendly_balls(_seed):
    return "kiddie", team_of("balls", "( CODE.DO )")


def random_players_and_balls(seed):
    return random_teams(seed)[1:]


@pytest.mark.parametrize("line_up", [kiddies, kiddies_and_friendly_balls, random_players_and_balls])
@pytest.mark.parametrize("noise", [0, 0.05])
def test_from_the_kickoff_a_team_playing_itself_shares_every_statistic_evenly(line_up, noise):
    results, rules = [], {"radar.noise": noise}
    for seed in range(150):
        players, balls = line_up(seed)
        teams = players, players, balls
        results += sandbox.play("quidditch", *teams, seed=seed, seconds=12, settings=rules)
    for name in results[0].stats:
        edge = np.array([result.stats[name][0] - result.stats[name][1] for result in results])
        assert abs(edge.mean()) <= 3.5 * edge.std() / np.sqrt(len(edge)), name
