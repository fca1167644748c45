"""The numbers in the rules of the arena."""

import os.path
from typing import Annotated

from pydantic import Field, field_validator

from sandbox.faculties import Talk
from sandbox.settings import Section
from sandbox.walking import settings as walking

_Seconds = Annotated[float, Field(ge=0.05, le=3600)]
_Points = Annotated[float, Field(ge=0, le=10_000)]


class Teams(Section):
    bots: int = Field(5, ge=1, le=16)
    """Bots in each seat."""
    free_for_all: bool = False
    """Whether those of one seat are opponents too."""


class World(walking.World):
    rooms: int | str = 8
    """Rooms in a generated level: a number, or a range such as `8-16`."""
    trails: str = ""
    """A trails file for the one level in `world.levels`. Empty: derived from the level."""

    @field_validator("trails", mode="before")
    @classmethod
    def _path_is_absolute(cls, value: object) -> str:
        text = str(value or "").strip()
        return text and os.path.abspath(os.path.expanduser(text))


class Weapon(Section):
    damage: _Points = 20.0
    """The damage of a direct hit."""
    reload_seconds: _Seconds = 0.5
    """The wait between shots."""
    ammo: int = Field(0, ge=0, le=10_000)
    """The ammunition that a shot uses."""
    speed: float = Field(50.0, ge=5, le=200)
    """The speed of its bolts, m/s."""
    blast: float = Field(0.0, ge=0, le=30)
    """The distance at which damage around a hit falls to nothing, m."""


class Weapons(Section):
    blaster: Weapon = Weapon()
    repeater: Weapon = Weapon(damage=12.0, reload_seconds=0.15, ammo=1, speed=60.0)
    lance: Weapon = Weapon(damage=80.0, reload_seconds=1.2, ammo=5, speed=150.0)
    cannon: Weapon = Weapon(damage=70.0, reload_seconds=1.0, ammo=4, speed=25.0, blast=3.5)


class Life(Section):
    health: float = Field(100.0, gt=0, le=10_000)
    """Health at the start of a life."""
    ammo: int = Field(20, ge=0, le=10_000)
    """Ammunition at the start of a life."""
    injured_health: _Points = 25.0
    """With this or less, a bot is in the injured stance."""
    armour_share: float = Field(0.6, ge=0, le=1)
    """The share of damage that armour takes while it lasts."""
    fall_damage: _Points = 15.0
    """The damage of a hard landing."""
    respawn_seconds: _Seconds = 2.0
    """The wait after a death."""


class Items(Section):
    health: _Points = 40.0
    """What a health pack gives."""
    armour: _Points = 50.0
    """What a piece of armour gives."""
    ammo: int = Field(25, ge=0, le=10_000)
    """The ammunition in a box of it, and in a weapon."""
    most: int = Field(200, ge=1, le=10_000)
    """The most health, armour or ammunition that items can bring a bot to."""
    respawn_seconds: _Seconds = 15.0
    """The wait until an item that was taken comes back."""


class Fitness(Section):
    nudges: float = Field(0.9, ge=0, lt=1)
    """The most that a bot gains beside its frags."""


class Settings(Section):
    turing: bool = False
    """The Turing test: a free-for-all with the judging gun, in which all look alike."""
    teams: Teams = Teams()
    world: World = World()
    life: Life = Life()
    items: Items = Items()
    weapons: Weapons = Weapons()
    walker: walking.Walker = walking.Walker()
    talk: Talk = Talk()
    fitness: Fitness = Fitness()
