"""Agent-steps a second through PettingZoo, against mpe2's simple_tag. Resets are included."""

import itertools
import time
from pathlib import Path

import numpy as np
from mpe2 import simple_tag_v4

import sandbox

SECONDS = 1.0  # of CPU time, for each measurement
REPEATS = 2  # the best is kept, for the baseline too
DRAWN = 200  # random actions for each agent


def main(scratch: Path) -> None:
    environments = {
        "mpe2 simple_tag": simple_tag_v4.parallel_env(continuous_actions=True),
        "tag": sandbox.env.parallel_env("tag"),
        "tag, runners against pursuer": sandbox.env.parallel_env("tag", "pursuer"),
        "quidditch": sandbox.env.parallel_env("quidditch"),
    }
    for sampled in (False, True):
        print("With action_space.sample() timed too:" if sampled else "With actions drawn before:")
        rounds = [[_rate(env, sampled) for env in environments.values()] for _ in range(REPEATS)]
        rates = np.max(rounds, axis=0)
        for name, rate in zip(environments, rates, strict=True):
            print(f"  {name}: {rate:,.0f}, {rate / rates[0]:.1f} times simple_tag", flush=True)


def _rate(env, sampled: bool) -> float:
    """Whole episodes of uniformly random actions. Only agents that are in play are counted."""
    spaces = {agent: env.action_space(agent) for agent in env.possible_agents}
    for number, space in enumerate(spaces.values()):
        space.seed(number)
    drawn = itertools.cycle([{a: s.sample() for a, s in spaces.items()} for _ in range(DRAWN)])
    env.reset(seed=time.time_ns() % 2**32)  # so that no level is remembered from the last round
    env.step(next(drawn))  # compiles
    steps, started = 0, time.process_time()
    while time.process_time() - started < SECONDS:
        env.reset()
        while env.agents:
            steps += len(env.agents)
            ready = next(drawn)
            env.step({a: spaces[a].sample() if sampled else ready[a] for a in env.agents})
    return steps / (time.process_time() - started)
