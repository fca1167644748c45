"""Tag in generated levels, after Mossi Milla and Sundaram, "Tag AI-Sandbox"."""

from pathlib import Path

from games.tag.look import TagLook
from games.tag.rules import Tag
from games.tag.senses import SENSES
from games.tag.settings import Settings
from games.tag.state import EVENTS, SEATS, agents
from sandbox.game import Game
from sandbox.keymap import Key, Keymap
from sandbox.walking.actions import ACTIONS, KEYS, RUN
from sandbox.walking.levels import level_names

GAME = Game(
    name="tag",
    version=1,
    seats=SEATS,
    agents=agents,
    senses=SENSES,
    actions=ACTIONS,
    events=EVENTS,
    settings=Settings,
    training_settings=("fitness.", "world.levels"),
    start=Tag,
    levels=lambda settings, training: level_names(settings.world, training, settings.teams.by_tag),
    seconds=30.0,
    instincts=("move",),
    folder=Path(__file__).parent,
    look=TagLook,
    keymap=Keymap(
        "move", RUN, keys=(Key("mouse1", "touch", "reach out"), *KEYS), gauges=("stamina",)
    ),
)
