"""Policies written in Python, as teams: from a function, a class or a file."""

import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sandbox.brains.base import Brain
from sandbox.brains.python import ArrayBrain, PythonBrain
from sandbox.brains.roles import Role, RoleBrain
from sandbox.errors import InputError, unknown
from sandbox.game import Game, Side
from sandbox.pickling import pickle_by_value
from sandbox.scripts import Script, is_script
from sandbox.settings import Section
from sandbox.teams import Team

type Driver = Callable[..., Any] | Role


@dataclass(frozen=True, eq=False)
class Policy:
    """A function that drives every agent of a team, wherever a team can be named.

    It takes senses by name and gives actions by name. With `arrays`, it takes the environment's
    observation and gives its action. A class is instantiated for each agent of each match, and
    the instance is called; that is the way to have a memory. In place of the function there may
    be a Role, or either of them for each role or member.
    """

    function: Driver | Mapping[str, Driver]
    name: str = ""
    side: str | None = None  # the only one that it plays
    senses: Iterable[str] | None = None  # the only ones that it reads
    arrays: bool = False
    script: Script | None = field(default=None, repr=False)  # that it was read from

    def __post_init__(self) -> None:
        by_role = self.function if isinstance(self.function, Mapping) else {"": self.function}
        for function in by_role.values():
            if not (callable(function) or isinstance(function, Role)):
                raise InputError(f"a policy is a function, a class or a Role, not {function!r:.60}")
        if self.senses is not None:
            object.__setattr__(self, "senses", tuple(self.senses))

    def __str__(self) -> str:
        if isinstance(self.function, Role):
            return self.name or self.function.name
        return self.name or getattr(self.function, "__name__", "policy").strip("<>")

    def __reduce__(self) -> tuple[Any, ...]:
        """By value: a worker cannot import a lambda or a closure, and may not have the file.

        It is packed afresh each time, since its weights may have been trained in between.
        """
        if self.script is not None:
            return _from_script, (self.script, self.name)
        fields = self.function, self.name, self.side, self.senses, self.arrays
        try:
            return _unpacked, (pickle_by_value(fields),)
        except (pickle.PicklingError, TypeError) as error:
            raise InputError(f"{self}: cannot go to a worker ({error}); use one worker") from None

    def sides(self, game: Game) -> list[Side]:
        """Those that it is meant for: its own, or all that score and that it has functions for."""
        if self.side is not None and self.side not in game.sides:
            raise unknown("side", self.side, game.sides, self)
        if self.side is not None:
            return [game.sides[self.side]]
        scoring = list(dict.fromkeys(side for side, scores in game.seats if scores))
        whole = [s for s in scoring if all(self._function_of(s, m) for m in s.members)]
        return whole or scoring

    def team(self, game: Game, side: Side) -> PolicyTeam:
        if self.side is not None:
            (side,) = self.sides(game)
        game.senses.numbered(self.senses or ())
        for member, role in side.members.items():
            if self._function_of(side, member) is None:
                raise InputError(f"{self}: has no function for the role {role} of {side.name}")
        return PolicyTeam(game.name, side.name, "python", Section(), {}, self, side)

    def brain(self, side: Side, member: str) -> Brain:
        function: Any = self._function_of(side, member)
        if isinstance(function, Role):
            return RoleBrain(function, self.senses)
        kind = ArrayBrain if self.arrays else PythonBrain
        think: Any = function() if inspect.isclass(function) else function
        return kind(think, self.senses)

    def _function_of(self, side: Side, member: str) -> Driver | None:
        if not isinstance(self.function, Mapping):
            return self.function
        return self.function.get(member, self.function.get(side.members[member]))


@dataclass(frozen=True)
class PolicyTeam(Team):
    """It has no genomes. A replay holds its name, and none of its code."""

    policy: Policy
    members: Side

    def brain_of(self, member: str) -> Brain:
        return self.policy.brain(self.members, member)

    def written_genomes(self) -> dict[str, Any]:
        return dict.fromkeys(self.members.members, self._description)

    def to_toml(self) -> str:
        return f"# {self._description}\n"

    def save(self, path: str | Path) -> None:
        raise InputError(f"{self.policy}: a Python policy has no team file")

    @property
    def _description(self) -> str:
        return f"the Python policy {Path(str(self.policy)).name}"


def as_policy(spec: object) -> Policy | None:
    """The policy that this is, or names; None for any other kind of team."""
    if isinstance(spec, Policy):
        return spec
    if is_script(spec):
        return _from_script(Script.read(str(spec)), str(spec))
    return Policy(spec) if callable(spec) or isinstance(spec, Role) else None


def _from_script(script: Script, name: str) -> Policy:
    if not script.mentions("policy"):
        raise InputError(f"{name}: a policy's file defines `policy`, a function of the senses")
    # By its path too: one text in two folders may load two sets of weights.
    key = hashlib.sha256(repr(script).encode()).hexdigest()[:16]
    found = getattr(script.run(f"evopitch_policy_{key}"), "policy", None)
    try:
        policy = found if isinstance(found, Policy) else Policy(found)  # type: ignore[arg-type]
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return replace(policy, name=name, script=script)


def _unpacked(packed: bytes) -> Policy:
    return Policy(*pickle.loads(packed))
