"""Quidditch, after Crawford-Marks, Spector and Klein, "Virtual Witches and Warlocks" (2004)."""

from pathlib import Path

from games.quidditch.actions import ACTIONS
from games.quidditch.cast import AGENTS, SEATS
from games.quidditch.look import QuidditchLook
from games.quidditch.rules import Quidditch
from games.quidditch.settings import Settings
from games.quidditch.state import EVENTS
from games.quidditch.tactical_senses import SENSES
from sandbox.game import Game
from sandbox.keymap import Key, Keymap

GAME = Game(
    name="quidditch",
    version=2,
    seats=SEATS,
    agents=lambda _settings: AGENTS,
    senses=SENSES,
    actions=ACTIONS,
    events=EVENTS,
    settings=Settings,
    training_settings=("fitness.", "tactical_senses"),
    start=Quidditch,
    seconds=120.0,
    instincts=("move", "throw"),
    folder=Path(__file__).parent,
    look=QuidditchLook,
    keymap=Keymap(
        "move",
        flies=True,
        keys=(
            Key("mouse1", "throw", "throw where you look", reach=20.0),
            Key("mouse3", "throw", "throw at the nearest hoop"),
        ),
        gauges=("holding-quaffle",),
    ),
)
