"""Programs at play: each runs from fresh stacks on every tick."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from push_gp import Job, Limits, Machine, Program
from push_gp.interpreter import ALWAYS
from sandbox.brains.base import Brain, Wiring
from sandbox.brains.push.parts import Functions, called
from sandbox.brains.push.vocabulary import prelude, vocabulary
from sandbox.errors import InputError
from sandbox.game import Game
from sandbox.seeds import derive_seed


@functools.lru_cache(maxsize=4096)
def _senses_within_reach(
    game: Game, program: Program, functions: Functions, max_points: int
) -> tuple[str, ...]:
    """Those that a program names, and all the usual ones if it can come by code that it lacks."""
    bodies = (token for _, body in called(program, functions) for token in body.tokens)
    tokens = {game.object_of_interest.name, *program.tokens, *bodies}
    can_list_all = len(vocabulary(game).drawn) < max_points
    invents = "CODE.RAND" in tokens or ("CODE.INSTRUCTIONS" in tokens and can_list_all)
    senses = game.senses.by_name.values()
    return tuple(s.name for s in senses if s.name in tokens or (invents and not s.extra))


@dataclass(frozen=True)
class PushBrain(Brain):
    program: Program
    limits: Limits
    functions: Functions = ()  # the team's
    action: str = ""  # if this is the program for just that action
    then: tuple[PushBrain, ...] = ()  # such programs, which run after this one

    def reads(self, game: Game) -> Iterable[str]:
        senses = _senses_within_reach(game, self.program, self.functions, self.limits.points)
        if gate := self.gate(game):
            senses += (gate,)
        if self.then:
            return dict.fromkeys([*senses, *(s for brain in self.then for s in brain.reads(game))])
        return senses

    def gate(self, game: Game) -> str | None:
        """The boolean sense without which it does not run."""
        return game.actions.by_name[self.action].when if self.action else None

    def job(self, game: Game, seed: int, agent: int, row: int) -> Job:
        """Its work as an agent of the match with that seed, on a row of senses and of actions."""
        place = (agent, self.action) if self.action else (agent,)
        return Job(
            self.program,
            row,
            self.limits,
            derive_seed(seed, "push", *place),
            prelude(game, called(self.program, self.functions) if self.functions else ()),
            gate=game.senses.by_name[gate].slot if (gate := self.gate(game)) else ALWAYS,
            outputs_only=True,
        )

    @classmethod
    def batch(cls, brains: Mapping[int, Self], wiring: Wiring) -> Callable[[int], None]:
        game, seed, jobs = wiring.game, wiring.seed, []
        for agent, brain in brains.items():
            jobs.append(brain.job(game, seed, agent, row=agent))
            jobs += [b.job(game, seed, agent, row=agent)._replace(follows=True) for b in brain.then]
        try:
            return Machine(jobs, vocabulary(game), wiring.senses, wiring.actions).run
        except ValueError as error:
            raise InputError(f"these teams' programs are too large together: {error}") from None
