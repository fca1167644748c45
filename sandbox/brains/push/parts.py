"""A team's programs beside its members' own: one for an action, and functions that all may call.

They are named `chaser1,chaser2:throw`, for the members who have it, and `$aim`.
"""

import functools
from collections.abc import Mapping

from push_gp import Program
from push_gp.limits import MAX_PROGRAM_POINTS, RANDOM_NAMES
from sandbox.brains.base import Part
from sandbox.brains.push.settings import PushRunSettings
from sandbox.errors import unknown
from sandbox.game import Game, Side

type Functions = tuple[tuple[str, Program], ...]  # each name as a program spells it, and its body

FUNCTION = "$"
MAX_FUNCTIONS = 32


def is_function(name: str) -> bool:
    return name.startswith(FUNCTION)


@functools.lru_cache(maxsize=256)
def owners(name: str) -> tuple[str, ...]:
    """The members who run the program with that name."""
    return tuple(member.strip() for member in name.partition(":")[0].split(","))


def function_names(settings: PushRunSettings) -> list[str]:
    return [FUNCTION + name for name in RANDOM_NAMES[: settings.functions]]


def split_off(game: Game, role: str, settings: PushRunSettings) -> list[str]:
    """The actions for which breeding gives a role separate programs."""
    later = game.instincts[1:] if settings.split else ()
    return [action for action in later if game.actions.by_name[action].serves(role)]


def bred_parts(game: Game, side: Side, settings: PushRunSettings) -> dict[str, Part]:
    """A role shares its program for an action, since one member alone seldom gets to use it.

    Functions are made from the senses of the commonest role, and belong to its class.
    """
    roles, parts = list(side.members.values()), dict[str, Part]()
    for role in dict.fromkeys(roles):
        members = ",".join(member for member in side.members if side.members[member] == role)
        parts |= {f"{members}:{act}": Part(role, act) for act in split_off(game, role, settings)}
    commonest = max(roles, key=roles.count)
    return parts | {name: Part(commonest, name) for name in function_names(settings)}


def check_parts(game: Game, side: Side, parts: Mapping[str, Program]) -> None:
    bodies = [body for name, body in parts.items() if is_function(name)]
    if len(bodies) > MAX_FUNCTIONS or sum(body.points for body in bodies) > MAX_PROGRAM_POINTS:
        raise ValueError(
            f"a team has at most {MAX_FUNCTIONS} functions, of {MAX_PROGRAM_POINTS:,} points in all"
        )
    for name in parts:
        action = name.partition(":")[2]
        if is_function(name):
            if name == FUNCTION or name.split() != [name] or {"(", ")"} & set(name):
                raise ValueError(f"{name!r:.60}: a function's name is $ and a word")
        elif strangers := [member for member in owners(name) if member not in side.members]:
            raise unknown("member", strangers[0], side.members)
        elif action not in game.actions.by_name:
            raise unknown("action", action, game.actions.by_name, name)


def action_programs(genomes: Mapping[str, Program], member: str) -> dict[str, Program]:
    """Those that a member runs after its own."""
    return {name: p for name, p in genomes.items() if name != member and member in owners(name)}


def functions_of(genomes: Mapping[str, Program]) -> Functions:
    return tuple((name, body) for name, body in genomes.items() if is_function(name))


@functools.lru_cache(maxsize=4096)
def called(program: Program, functions: Functions) -> Functions:
    """Those that it can reach, however indirectly. A name may be in any letter case."""
    bodies, found, waiting = dict(functions), dict[str, Program](), [program]
    while waiting:
        for token in waiting.pop().tokens:
            if token not in found and (body := bodies.get(token.lower())):
                found[token] = body
                waiting.append(body)
    return tuple(found.items())
