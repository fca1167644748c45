"""The settings of Push brains."""

import functools
from typing import Annotated

from pydantic import Field

from push_gp import Limits
from push_gp.limits import MAX_CODE_POINTS, MAX_STACK, MAX_STEPS, RANDOM_NAMES
from sandbox.settings import Names, Section

_Weight = Annotated[int, Field(ge=0, le=30)]


class PushSettings(Section):
    steps: int = Field(200, ge=1, le=MAX_STEPS)
    """Steps that a program may take on each tick."""
    stack: int = Field(100, ge=2, le=MAX_STACK)
    """Items that each stack holds."""
    points: int = Field(100, ge=2, le=MAX_CODE_POINTS)
    """The largest item on CODE, and the largest program that breeding makes."""

    @functools.cached_property
    def limits(self) -> Limits:
        return Limits(self.steps, self.stack, self.points)


class PushRunSettings(PushSettings):
    initial_points: int = Field(50, ge=1, le=MAX_CODE_POINTS)
    """The largest program in generation 0, if `push.points` allows it."""
    mutation_points: int = Field(20, ge=1, le=MAX_CODE_POINTS)
    """The largest subtree that a mutation grows."""
    steering_share: float = Field(0.0, ge=0, le=1)
    """The share of mutations that add, tune or drop one weighted pull, rule or condition."""
    umad_share: float = Field(0.5, ge=0, le=1)
    """The share of the other mutations that add and delete atoms; the rest replace a subtree."""
    umad_rate: float = Field(0.1, ge=0, le=1)
    """The chance that such a mutation gives an atom a new neighbour."""
    aligned: bool = False
    """Whether crossover lines two programs up and mixes their differences, or swaps a subtree."""
    split: bool = False
    """Whether a role has a separate program for each later instinct, such as `throw`."""
    functions: int = Field(0, ge=0, le=len(RANDOM_NAMES))
    """Evolved functions, `$a` and on, that all of a team's programs may call."""
    exclude: Names = ()
    """Types (`NAME`) and instructions (`EXEC.Y`, `jump`) that breeding leaves out."""
    favour: Names = Field((), max_length=50)
    """Instructions that are drawn as often as an action, even if their type is left out."""
    constant_weight: _Weight = 3
    """How much likelier each type of constant is in random code than a standard instruction."""
    sense_weight: _Weight = 3
    """How much likelier each sense is."""
    action_weight: int = Field(8, ge=1, le=30)
    """How much likelier each action is."""
