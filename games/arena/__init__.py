"""A laser deathmatch in generated levels, after the ChicuxBot thesis."""

from pathlib import Path

from games.arena.actions import ACTIONS
from games.arena.look import ArenaLook
from games.arena.rules import Arena, levels
from games.arena.senses import SENSES
from games.arena.settings import Settings
from games.arena.state import EVENTS, SEATS, agents
from sandbox.game import Game, TuringTest
from sandbox.keymap import Key, Keymap
from sandbox.walking.actions import KEYS, RUN

GAME = Game(
    name="arena",
    version=1,
    seats=SEATS,
    agents=agents,
    senses=SENSES,
    actions=ACTIONS,
    events=EVENTS,
    settings=Settings,
    training_settings=("fitness.", "world.levels", "world.trails"),
    start=Arena,
    levels=levels,
    seconds=60.0,
    instincts=("move", "aim", "fire"),
    folder=Path(__file__).parent,
    look=ArenaLook,
    keymap=Keymap(
        "move",
        RUN,
        keys=(
            Key("", "aim", "aim", reach=1.0),
            Key("mouse1", "fire", "fire"),
            Key("1", "judge-bot", "the judging gun: a bot!"),
            Key("2", "judge-human", "the judging gun: a human!"),
            *KEYS,
        ),
        gauges=("frags", "health", "armour", "ammo", "stamina", "unjudged"),
    ),
    turing_test=TuringTest("turing", team="hunter"),
)
