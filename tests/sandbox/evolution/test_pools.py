from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.config import Evolution, config_model
from sandbox.evolution.fitness import appearances, breeding_stock, reordered
from sandbox.evolution.pools import pools
from sandbox.evolution.toolbox import make_toolbox
from sandbox.game import Agent
from sandbox.seeds import seeded_globally
from tests.helpers import QUIDDITCH, TAG

ONE_A_SEAT = [Agent(seat, "") for seat in range(3)]
FOUR_AND_TWO = [Agent(0, "seeker")] * 4 + [Agent(1, "runner")] * 2
populations, seeds = st.integers(4, 30), st.integers(0, 2**32)


def pairings(game, agents, settings, seed):
    with seeded_globally(seed):
        made = pools(game, agents, settings, range(settings.population))
    return [pairing for pool in made for pairing in pool]


def team_fitness(game, agents, settings, played, results):
    evaluate = make_toolbox(game, config_model(game)(evolution=settings)).evaluate
    found = appearances(game, agents, played, results, settings.relative)
    return {side: [evaluate(teams[t]) for t in sorted(teams)] for side, teams in found.items()}


@given(populations, seeds)
def test_each_team_in_turn_joins_two_others_and_a_ball_team_in_a_round_robin(population, seed):
    played = pairings(QUIDDITCH, ONE_A_SEAT, Evolution(population=population), seed)
    played = [sum(pairing, ()) for pairing in played]
    assert len(played) == 3 * population
    for turn in range(population):
        pool = played[3 * turn : 3 * turn + 3]
        a, b = pool[0][1], pool[1][1]
        assert pool == [(turn, a, turn), (turn, b, turn), (a, b, turn)]
        assert len({turn, a, b}) == 3


def test_in_a_pool_of_two_sides_every_team_meets_every_opponent():
    pool = pairings(TAG, FOUR_AND_TWO, Evolution(), 0)[:9]
    assert len(set(pool)) == 9 and [len(set(seat)) for seat in zip(*pool, strict=True)] == [3, 3]


@given(populations, seeds)
def test_groups_give_each_agent_its_own_team_and_leave_none_out(population, seed):
    played = pairings(TAG, FOUR_AND_TWO, Evolution(population=population, pools="groups"), seed)
    assert all([len(set(group)) for group in pairing] == [4, 2] for pairing in played)
    for groups in zip(*played, strict=True):
        assert set(sum(groups, ())) == set(range(population))


def test_fitness_is_the_mean_over_a_teams_games_in_either_seat():
    results = [SimpleNamespace(agent_fitness=f) for f in ([1, 2, 3], [10, 20, 30])]
    played, settings = [((0,), (1,), (0,)), ((1,), (0,), (1,))], Evolution(population=2, rivals=1)
    fitness = team_fitness(QUIDDITCH, ONE_A_SEAT, settings, [played], results)
    assert fitness == {"players": [10.5, 6], "balls": [3, 30]}


def test_in_a_group_each_team_earns_what_its_own_agent_did():
    results = [SimpleNamespace(agent_fitness=f) for f in ([1, 2, 3, 4, 5, 6], [0, 0, 0, 9, 7, 8])]
    played = [((3, 2, 1, 0), (0, 1)), ((0, 1, 2, 3), (3, 2))]
    settings = Evolution(population=4, pools="groups")
    fitness = team_fitness(TAG, FOUR_AND_TWO, settings, [played], results)
    assert fitness == {"seekers": [4, 3, 2, 9], "runners": [5, 6, 8, 7]}


@pytest.mark.parametrize(
    ("fitness", "stock"), [([0.9, 1.0, 0.2, 2.4], [1, 3]), ([0.1, 0.8, 0.2, 0.3, 0.7], [1, 4])]
)
def test_only_survivors_breed_or_failing_that_the_nearest_misses(fitness, stock):
    assert breeding_stock(fitness, Evolution(parents="survivors")) == stock


def test_relative_fitness_is_a_teams_lead_over_its_pool_however_hard_the_pool():
    agents, pool = [Agent(0, "seeker"), Agent(1, "runner")], [((0,), (0,)), ((1,), (1,))]
    results = [SimpleNamespace(agent_fitness=f) for f in ([1, 8], [3, 4], [51, 0], [53, -4])]
    settings = Evolution(population=2, rivals=1, relative=True)
    fitness = team_fitness(TAG, agents, settings, [pool, pool], results)
    assert fitness == {"seekers": [-1, 1], "runners": [2, -2]}


def test_the_finals_settle_the_order_of_the_finalists_and_of_nobody_else():
    assert reordered([5, 1, 9, 7], [2, 3, 0], finals=[0.1, 0.4, 0.8]) == [9, 1, 5, 7]
