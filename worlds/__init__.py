"""Places to play in, as plain data: metres, z up, the floor at z = 0.

The readers are imported when first used, so that importing the package does not load pydantic.
"""

import importlib
from typing import TYPE_CHECKING, Any

from worlds.errors import WorldError
from worlds.generator import generate, parse_rooms
from worlds.level import Box, Door, Level, Prop, Room, Spawn
from worlds.limits import MAX_ROOMS, MAX_SEED
from worlds.pitch import PITCH, Pitch
from worlds.templates import Templates

if TYPE_CHECKING:
    from worlds.exports import save
    from worlds.level_file import read_level
    from worlds.template_file import read_templates

__all__ = [
    "MAX_ROOMS",
    "MAX_SEED",
    "PITCH",
    "Box",
    "Door",
    "Level",
    "Pitch",
    "Prop",
    "Room",
    "Spawn",
    "Templates",
    "WorldError",
    "generate",
    "parse_rooms",
    "read_level",
    "read_templates",
    "save",
]

_HOMES = {"read_level": "level_file", "read_templates": "template_file", "save": "exports"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'worlds' has no attribute {name!r}")
    return getattr(importlib.import_module(f"worlds.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
