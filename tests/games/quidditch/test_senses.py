import numpy as np
import pytest

from games.quidditch.cast import QUAFFLE, SNITCH
from tests.games.quidditch.stage import BEATER, BLUDGER, CHASER, MATE, RIVAL, SEEKER, Stage, agent
from worlds import PITCH

PLACES = {
    CHASER: (40, 5, 20),
    MATE: (43, 5, 20),
    agent("chaser3"): (55, 0, 20),
    RIVAL: (40, 9, 20),
    agent("beater1", 1): (40, 5, 22),
    BEATER: (30, 0, 31),
    BLUDGER: (30, 0, 27),
    SEEKER: (-20, 0, 30),
    agent("seeker", 1): (-50, 0, 30),
    SNITCH: (-25, 0, 30),
    QUAFFLE: (46, 5, 20),
}


@pytest.fixture(scope="module")
def sensed():
    stage = Stage()
    stage.match.rules.state["facing"][0, BLUDGER:] = 1
    for body, at in PLACES.items():
        stage.put(body, at)
    stage.put(QUAFFLE, PLACES[QUAFFLE], (1, 2, 3))
    stage.put(RIVAL, PLACES[RIVAL], (4, 5, 6))
    return stage.senses_of_all()


GOAL_X = PITCH.hoops[1][0][0]


@pytest.mark.parametrize(
    ("who", "sense", "value"),
    [
        (CHASER, "my-object-of-interest", (6, 0, 0)),
        (BEATER, "my-object-of-interest", (0, 0, -4)),
        (SEEKER, "my-object-of-interest", (-5, 0, 0)),
        (BLUDGER, "my-object-of-interest", (10, 5, -7)),  # past the nearer Beater
        (SNITCH, "my-object-of-interest", (5, 0, 0)),
        (CHASER, "object-velocity", (1, 2, 3)),
        (CHASER, "object-distance", 6),
        (CHASER, "nearest-opponent", (0, 0, 2)),
        (BLUDGER, "nearest-opponent", (0, 0, 4)),
        (CHASER, "nearest-teammate", (3, 0, 0)),
        (CHASER, "nearest-opposing-chaser", (0, 4, 0)),
        (CHASER, "nearest-own-chaser", (3, 0, 0)),
        (SNITCH, "nearest-own-chaser", (0, 0, 0)),
        (CHASER, "forward-chaser", (15, -5, 0)),
        (CHASER, "nearest-bludger", (-10, -5, 7)),
        (SNITCH, "farther-seeker", (-25, 0, 0)),
        (SEEKER, "farther-seeker", (-30, 0, 0)),
        (CHASER, "snitch", (-65, -5, 10)),
        (RIVAL, "quaffle", (-6, 4, 0)),  # its frame is turned
        (RIVAL, "my-velocity", (-4, -5, 6)),
        (CHASER, "opponent-goal", (GOAL_X - 40, 2, -5)),
        (CHASER, "own-goal", (-GOAL_X - 40, 2, -5)),
        (RIVAL, "own-goal", (40 - GOAL_X, 2, -5)),
        (CHASER, "opponent-goal-distance", np.linalg.norm((GOAL_X - 40, 2, -5))),
        (CHASER, "midfield", (-40, -5, -5)),
        (agent("chaser4"), "bubble-edge", (0, 0, -0.7)),
        (CHASER, "first-to-quaffle", False),
        (MATE, "first-to-quaffle", True),
        (CHASER, "seconds-left", 120),
    ],
)
def test_sense(sensed, who, sense, value):
    assert sensed[who][sense] == pytest.approx(value)


def test_everyone_knows_who_holds_the_quaffle_and_for_how_long():
    stage = Stage()
    stage.hand_quaffle_to(CHASER)
    stage.play(40)
    sensed = stage.senses_of_all()
    names = ("holding-quaffle", "teammate-holding", "opponent-holding")
    assert [[sensed[who][n] for n in names] for who in (CHASER, MATE, RIVAL)] == np.eye(3).tolist()
    assert sensed[RIVAL]["hold-seconds-left"] == 8


def test_the_lead_is_each_teams_own():
    stage = Stage()
    stage.put(QUAFFLE, np.array(PITCH.hoops[1][0]) - (0.5, 0, 0), (20, 0, 0))
    stage.play(1)
    sensed = stage.senses_of_all()
    assert [sensed[who]["lead"] for who in (CHASER, RIVAL, SNITCH)] == [10, -10, 0]


def test_the_bubble_edge_overhead_is_straight_up():
    stage = Stage()
    stage.put(CHASER, (0, 0, PITCH.bubble_height - 3))
    assert stage.senses(CHASER)["bubble-edge"] == pytest.approx((0, 0, 3))


@pytest.mark.parametrize("distance", [5, 50])
def test_radar_noise_is_unbiased_and_grows_with_distance(distance):
    stage = Stage(radar={"noise": 0.05})
    stage.put(CHASER, stage.position[SNITCH] - (distance, 0, 0))
    errors = np.array([stage.senses(CHASER)["snitch"] for _ in range(150)]) - (distance, 0, 0)
    assert np.abs(errors).max(axis=0) == pytest.approx([0.05 * distance] * 3, rel=0.05)
    assert np.abs(errors.mean(axis=0)).max() < 0.008 * distance


def test_two_senses_of_one_body_give_one_reading():
    sensed = Stage(radar={"noise": 0.05}).senses(CHASER)
    assert (sensed["quaffle"] == sensed["my-object-of-interest"]).all()
