"""A match behind PettingZoo's parallel API."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from push_gp.jit import bound
from sandbox.brains.arrays import MAX_OBSERVATION, encoding
from sandbox.env.seats import open_agents
from sandbox.errors import InputError, check_range, unknown
from sandbox.game import game_at
from sandbox.match import Fixture, Match
from sandbox.policies import Policy
from sandbox.seeds import MAX_SEED, derive_seed

type Observations = dict[str, NDArray[np.float32]]
type Infos = dict[str, dict[str, Any]]
type Flags = dict[str, bool]


class _ActionBox(Box):
    """`Box.sample` allows for unbounded sides, and takes twice as long as an agent's whole step."""

    def sample(self, mask: None = None, probability: None = None) -> NDArray[Any]:
        if mask is not None or probability is not None:
            return super().sample(mask, probability)  # which refuses them
        return self.np_random.uniform(-1.0, 1.0, self.shape).astype(np.float32)


class GameEnv(ParallelEnv):  # type: ignore[misc]
    """Made by `parallel_env`. A step is a tick, and `match` is the match being played."""

    render_mode = None

    def __init__(self, fixture: Fixture, senses: tuple[str, ...], nudges: bool) -> None:
        game = game_at(fixture.game)
        self._fixture, self._senses, self._nudges = fixture, senses, nudges
        self._encoding, self._number_of = encoding(game, senses), open_agents(game, fixture)
        self._next_seed: int | None = None
        self.metadata = {"name": f"{game.name}_v{game.version}", "render_modes": []}
        self.possible_agents = list(self._number_of)
        self.match: Match | None = None
        self._set_agents([])
        self.observation_names = list(self._encoding.observation_names)
        self.action_names = list(self._encoding.action_names)
        low = np.where(self._encoding.booleans, 0, -MAX_OBSERVATION).astype(np.float32)
        high = np.where(self._encoding.booleans, 1, MAX_OBSERVATION).astype(np.float32)
        self.observation_spaces = {name: Box(low, high) for name in self.possible_agents}
        self.action_spaces = {
            name: _ActionBox(-1.0, 1.0, (len(self.action_names),)) for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Box:
        return self.action_spaces[agent]

    def policy(self, function: Callable[..., Any], name: str = "") -> Policy:
        """A function from this environment's observation to its action, as a team."""
        return Policy(function, name, senses=self._senses, arrays=True)

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Without a seed, the last one decides the next; the very first is drawn at random."""
        seed = self._next_seed if seed is None else operator.index(seed)
        seed = int(np.random.default_rng().integers(MAX_SEED)) if seed is None else seed
        check_range("seed", seed, 0, MAX_SEED)
        self.close()
        self._next_seed = derive_seed(seed, "next episode")
        self.match = match = Match(self._fixture._replace(seed=seed))
        self._set_agents(self.possible_agents)
        return self._observe(match), {name: {} for name in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], Flags, Flags, Infos]:
        """It takes an action for each of `agents`, and ignores any for those that are done."""
        match, names, numbers = self.match, self.agents, self._live
        if match is None or not names:
            raise InputError("no episode is under way; call reset")
        match.wiring.actions[numbers] = self._encoding.action_rows(self._in_order(actions), names)
        rewards = match.step().rewards[numbers]
        observations = self._observe(match)
        terminated = [True] * len(names) if match.decided else match.out[numbers].tolist()
        truncated = [match.over and not ended for ended in terminated]
        if match.over or any(terminated):
            done = np.logical_or(terminated, truncated)
            if self._nudges:
                rewards += np.where(done, np.take(match.rules.nudges(), numbers), 0.0)
            match.wiring.actions[numbers[done]] = 0.0
            self._set_agents([name for name, gone in zip(names, done, strict=True) if not gone])
        return (
            observations,
            dict(zip(names, rewards.tolist(), strict=True)),
            dict(zip(names, terminated, strict=True)),
            dict(zip(names, truncated, strict=True)),
            {name: {} for name in names},
        )

    def render(self) -> None:
        raise InputError("to see a policy play, give env.policy(function) to sandbox.watch")

    def close(self) -> None:
        if self.match is not None:
            self.match.close()
        self._set_agents([])

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, such as a vector of environments makes, has yet to be reset."""
        return GameEnv, (self._fixture, self._senses, self._nudges)

    def _set_agents(self, names: list[str]) -> None:
        """Those in play, whose senses alone are computed."""
        self.agents: list[str] = list(names)
        self._live = np.array([self._number_of[name] for name in names], np.int64)
        senses = self._encoding.sense_numbers
        wanted = [self._live.repeat(len(senses)), np.tile(np.array(senses, np.int64), len(names))]
        if self.match is not None:
            self._sense = bound(self.match.rules.sense, np.column_stack(wanted), self.match.senses)

    def _observe(self, match: Match) -> Observations:
        self._sense()
        rows = self._encoding.observations(match.wiring.senses.take(self._live, axis=0))
        return dict(zip(self.agents, rows, strict=True))

    def _in_order(self, actions: Mapping[str, Any]) -> list[Any]:
        if not isinstance(actions, Mapping):
            raise InputError(f"step takes a dictionary of actions by agent, not {actions!r:.60}")
        for name in actions.keys() - self._number_of.keys():
            raise unknown("agent", str(name), self.possible_agents)
        try:
            return [actions[name] for name in self.agents]
        except KeyError as error:
            raise InputError(f"{error.args[0]}: is in play, and was given no action") from None
