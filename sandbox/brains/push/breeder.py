"""Random programs for a role, and their crossover and mutation."""

from collections.abc import Iterable
from random import Random

import push_gp
from push_gp import Program, RandomCode
from push_gp.state import STACKS
from sandbox.brains.push.parts import function_names, is_function, split_off
from sandbox.brains.push.settings import PushRunSettings
from sandbox.brains.push.steering import Steering
from sandbox.brains.push.vocabulary import action_ports, vocabulary
from sandbox.errors import InputError, unknown
from sandbox.game import Game
from sandbox.signals import Action


def _spelt(names: Iterable[str], known: Iterable[str], setting: str) -> list[str]:
    """Each name as the vocabulary spells it."""
    spellings = {name.upper(): name for name in known}
    for name in names:
        if name.upper() not in spellings:
            raise unknown("instruction", name.upper() if "." in name else name, known, setting)
    return [spellings[name.upper()] for name in names]


class PushBreeder:
    def __init__(self, game: Game, role: str, settings: PushRunSettings, duty: str = "") -> None:
        """`duty` is the action or the function that the programs are for, if not a member's own."""

        def allowed(name: str) -> bool:
            return not {name, name.partition(".")[0].strip("<>").upper()} & excluded

        known = vocabulary(game).instructions
        excluded = set(_spelt(settings.exclude, [*map(str.upper, STACKS), *known], "push.exclude"))
        moot = game.actions.by_name[duty].moot if duty in game.actions.by_name else ()
        senses = [
            s for s in game.senses if s.serves(role) and allowed(s.name) and s.name not in moot
        ]
        ports = {
            action: names
            for action in _actions_for(game, role, settings, duty)
            if (names := [port.name for port in action_ports(action) if allowed(port.name)])
        }
        entries = [
            *push_gp.STANDARD.instructions,
            *list(push_gp.CONSTANTS) * settings.constant_weight,
            *[sense.name for sense in senses] * settings.sense_weight,
            *[name for names in ports.values() for name in names] * settings.action_weight,
        ]
        functions = [] if is_function(duty) else function_names(settings)
        favoured = _spelt(settings.favour, known, "push.favour") * settings.action_weight
        calls = ["<name>"] * settings.sense_weight * len(functions)
        alphabet = [*filter(allowed, entries), *favoured, *calls]
        if not alphabet:
            raise InputError(f"push.exclude leaves a {role} nothing to make programs from")
        self.code = RandomCode(alphabet, vocabulary(game))
        self._settings = settings
        self._steering = Steering(game, senses, {} if is_function(duty) else ports, functions)

    def random(self, rng: Random) -> Program:
        settings = self._settings
        most = min(settings.initial_points, settings.points)
        if settings.steering_share and rng.random() < settings.steering_share:
            return self._steering.random(rng, most)
        return self.code.program(rng, most)

    def crossover(self, receiver: Program, donor: Program, rng: Random) -> Program:
        cross = push_gp.aligned_crossover if self._settings.aligned else push_gp.crossover
        return cross(receiver, donor, rng, self._settings.points)

    def mutate(self, parent: Program, rng: Random) -> Program:
        settings = self._settings
        if settings.steering_share and rng.random() < settings.steering_share:
            child = self._steering.mutate(parent, rng)
            return child if child.points <= max(settings.points, parent.points) else parent
        if rng.random() < settings.umad_share:
            return push_gp.umad(parent, self.code, rng, settings.points, settings.umad_rate)
        return push_gp.mutate(parent, self.code, rng, settings.points, settings.mutation_points)


def _actions_for(game: Game, role: str, settings: PushRunSettings, duty: str) -> list[Action]:
    """An action with a program of its own is left to that program.

    If that runs only at times, it also takes over the first instinct: a thrower steers.
    """
    actions = game.actions.by_name
    if duty in actions:
        steers = [actions[game.instincts[0]]] if actions[duty].when else []
        return [*steers, actions[duty]]
    apart = split_off(game, role, settings)
    return [action for action in game.actions if action.serves(role) and action.name not in apart]
