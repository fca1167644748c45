"""A game's senses and actions as Push instructions, and what the stacks start with."""

import functools

from push_gp import Atom, Port, Prelude, Program, Vocabulary
from sandbox.brains.push.parts import Functions
from sandbox.game import Game
from sandbox.signals import Action


@functools.cache
def vocabulary(game: Game) -> Vocabulary:
    """Standard Push, and an instruction for each of the game's senses and actions."""
    senses, actions = game.senses.by_name.values(), game.actions.by_name.values()
    reads = [Port(s.name, Atom[f"READ_{s.kind.name}"], s.slot, not s.extra) for s in senses]
    return Vocabulary([*reads, *(port for action in actions for port in action_ports(action))])


def action_ports(action: Action) -> list[Port]:
    op = Atom.WRITE_VECTOR_OR_ZERO if action.optional else Atom[f"WRITE_{action.kind.name}"]
    ports = [Port(action.name, op, action.slot, not action.extra)]
    if action.at_full_effort:
        ports.append(
            Port(action.at_full_effort, Atom.WRITE_DIRECTION, action.slot, not action.extra)
        )
    return ports


@functools.lru_cache(maxsize=4096)
def prelude(game: Game, functions: Functions = ()) -> Prelude:
    definitions = "".join(f"{name} EXEC.DEFINE {body} " for name, body in functions)
    quotes = " ".join(f"CODE.QUOTE ( {action} )" for action in reversed(game.instincts))
    code = Program(f"( {definitions}{quotes} {game.object_of_interest.name} )")
    return Prelude(code, steps=2 + len(game.instincts) + 2 * len(functions))
