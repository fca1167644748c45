import copy
import sys
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import sandbox
from sandbox import InputError
from sandbox.env import parallel_env
from sandbox.game import game_names

REACH = Path(__file__).parents[2] / "examples" / "reach.py"
GAMES = [*game_names(), pytest.param(REACH, id="reach")]


def episode(env, act, seed=0):
    """Each step's five answers."""
    observations, steps = env.reset(seed=seed)[0], []
    while env.agents:
        steps.append(env.step({agent: act(observations[agent]) for agent in env.agents}))
        observations = steps[-1][0]
    return steps


def totals(env, steps):
    return [sum(step[1].get(agent, 0.0) for step in steps) for agent in env.possible_agents]


def network(env):
    shape = len(env.action_names), len(env.observation_names)
    weights = np.random.default_rng(0).normal(size=shape)
    return lambda observation: weights @ observation


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("game", GAMES)
def test_every_game_passes_pettingzoos_own_tests(game):
    parallel_api_test(parallel_env(game, seconds=5))
    parallel_seed_test(lambda: parallel_env(game, seconds=5))


@pytest.mark.parametrize("game", GAMES)
def test_observations_and_samples_lie_in_their_spaces(game):
    env = parallel_env(game, seconds=3)
    space = env.action_space(env.possible_agents[0])
    assert all(space.contains(space.sample()) for _ in range(100))
    for observations, *_ in episode(env, lambda _: space.sample()):
        assert all(env.observation_space(a).contains(o) for a, o in observations.items())


@pytest.mark.parametrize("game", GAMES)
def test_a_policy_plays_in_play_the_very_match_that_it_played_in_the_environment(game):
    senses = list(sandbox.find_game(game).senses.by_name)[::-2]
    env = parallel_env(game, senses=senses, seconds=5, training=False)
    act = network(env)
    episode(env, act, seed=3)
    teams = [env.policy(act)] * sum(seat.scores for seat in env.match.game.seats)
    with sandbox.new_match(game, *teams, seed=3, seconds=5) as match:
        assert match.run() == env.match.result()
        assert (match.rules.bodies["position"] == env.match.rules.bodies["position"]).all()


def test_a_caught_runner_is_terminated_and_one_that_lasts_is_truncated():
    env = parallel_env("tag", "pursuer", nudges=True, training=False, seconds=10)
    assert env.possible_agents == [f"runner_{n}" for n in range(4)]
    steps = episode(env, lambda _: np.zeros(10), seed=3)
    caught = [agent for step in steps for agent, done in step[2].items() if done]
    lasted = [agent for step in steps for agent, done in step[3].items() if done]
    result = env.match.result()
    assert [len(caught), len(lasted)] == result.score
    assert caught
    assert lasted
    assert sorted(caught + lasted) == env.possible_agents
    assert totals(env, steps) == pytest.approx(result.agent_fitness[4:])


def test_a_game_that_its_rules_end_terminates_everyone_with_the_games_rewards():
    env = parallel_env("quidditch", None, "kiddie", "idle")
    steps = episode(env, lambda _: np.zeros(7))
    assert len(steps) < env.match.limit
    assert (set(steps[-1][2].values()), set(steps[-1][3].values())) == ({True}, {False})
    earned = np.subtract(env.match.result().agent_fitness, env.match.rules.nudges())
    assert totals(env, steps) == pytest.approx(earned[:7])


def test_any_seat_can_be_left_open_or_given_to_a_champion(smoke_run):
    env = parallel_env("quidditch", smoke_run, "kiddie", None, seconds=1)
    assert env.possible_agents == ["bludger_0", "bludger_1", "snitch_0"]
    assert len(episode(env, network(env))) == 20


def test_an_action_is_scaled_clipped_and_gated():
    env = parallel_env("quidditch")
    assert env.action_names[3:5] == ["throw.gate", "throw.x"]
    env.reset(seed=0)
    shut, opened = [9, 0, -0.5, 0, 1, 1, 1], [0, 0, 0, 0.1, 0.5, 0, 0]
    env.step(dict.fromkeys(env.agents, shut) | {"chaser_1": opened})
    assert env.match.actions[:2].tolist() == [
        [1, 1, 0, -0.5, 0, 0, 0, 0],
        [1, 0, 0, 0, 1, 25, 0, 0],
    ]


def test_one_seed_fixes_later_episodes_which_are_on_training_levels():
    def levels(env):
        return [env.reset(seed=seed) and env.match.level for seed in (np.int64(5), None, None)]

    env = parallel_env("tag")
    first = levels(env)
    assert first == levels(copy.deepcopy(env))
    assert len(set(first)) == 3
    assert first[0] != sandbox.play("tag", seed=5, seconds=1)[0].level


@pytest.mark.parametrize(
    "action", [[0] * 9, [np.nan] * 10, [np.inf] * 10, np.zeros((1, 10)), 1, None, ["0"] * 10]
)
def test_a_bad_action_is_refused_by_agent_and_changes_nothing(action):
    env = parallel_env("tag")
    env.reset(seed=0)
    with pytest.raises(InputError, match="runner_1: an action is 10 finite numbers"):
        env.step(dict.fromkeys(env.agents, np.ones(10)) | {"runner_1": action})
    assert (env.match.tick, env.match.actions.any()) == (0, False)


def test_misuse_is_refused_with_its_cause():
    env = parallel_env("tag")
    with pytest.raises(InputError, match="call reset"):
        env.step({})
    env.reset()
    for call, cause in [
        (lambda: env.step({}), "seeker_0: is in play"),
        (lambda: env.step({"seker_0": 0}), "did you mean seeker_0"),
        (lambda: env.step([]), "dictionary"),
        (lambda: env.reset(seed=-1), "seed must be"),
        (lambda: parallel_env("tag", "idle", "idle"), "put None"),
        (lambda: parallel_env("tag", None, None, None), "has 2 seats"),
        (lambda: parallel_env("tag", senses=["smell"]), "unknown sense"),
    ]:
        with pytest.raises(InputError, match=cause):
            call()


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(InputError, match=r"evopitch\[rl\]"):
        sandbox.env.parallel_env("tag")
