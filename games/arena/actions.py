"""What a bot can do: all that a walker does, and aim and fire."""

import math

from push_gp.jit import helper
from push_gp.vectors import load, unit
from sandbox.signals import Kind, Rows
from sandbox.walking import actions as walking
from sandbox.walking.state import State, to_level

ACTIONS = walking.ACTIONS.copy()

_AIM = 1 + ACTIONS.declare(
    "aim", Kind.VECTOR, "Turn toward a vector, and tilt the weapon along it, whatever `move` is."
)
_FIRE = 1 + ACTIONS.declare("fire", Kind.BOOLEAN, "Shoot along my heading and tilt, if loaded.")
_BOT, _HUMAN = (
    1 + ACTIONS.declare(f"judge-{word}", Kind.BOOLEAN, help, extra="turing")
    for word, help in {
        "bot": "Fire the judging gun in place of my weapon, to say that what it hits is a bot.",
        "human": "Fire it to say that what it hits is a human. With both, it does not fire.",
    }.items()
)


@helper
def act(s: State, actions: Rows) -> None:
    for me in range(s.walker_count):
        bot, aim = s.bots[me], to_level(s, me, unit(load(actions[me], _AIM)))
        s.walkers[me].gaze[0], s.walkers[me].gaze[1] = aim.x, aim.y
        bot.pitch = math.atan2(aim.z, math.sqrt(aim.x**2 + aim.y**2)) if aim.z else 0.0
        bot.says_human = actions[me, _HUMAN] != 0.0
        bot.judging = s.turing and bot.says_human != (actions[me, _BOT] != 0.0)
        bot.firing = bot.judging or actions[me, _FIRE] != 0.0
    walking.act(s, actions)
