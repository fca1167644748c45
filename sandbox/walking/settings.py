"""The settings of the walking body and of the levels that it walks in."""

import os.path
import re
from typing import Annotated

from pydantic import Field, field_validator

import worlds
from sandbox.settings import Section

# A body must move less than its own radius in a tick for Bullet to stop it at a wall.
_Speed = Annotated[float, Field(ge=0, le=7)]
_Seconds = Annotated[float, Field(ge=0, le=3600)]

SEED_RANGE = re.compile(r"([0-9]{1,16})(?:\s*(?:-|\.\.)\s*([0-9]{1,16}))?")


class Walker(Section):
    walk_speed: _Speed = 1.65
    """The top speed when crouched, injured or climbing, m/s."""
    run_speed: _Speed = 3.5
    """The top speed that costs no stamina, m/s."""
    sprint_speed: _Speed = 6.0
    """The speed at full effort, m/s."""
    jump_speed: _Speed = 4.2
    """The upward speed at take-off, m/s."""
    climb_speed: _Speed = 1.5
    """The upward speed on a ledge, m/s."""
    acceleration: float = Field(15.0, gt=0, le=30)
    """The most acceleration on the ground, m/s²."""
    turn_rate: float = Field(360.0, gt=0, le=3600)
    """Degrees a second by which the heading follows `move`."""
    sprint_seconds: float = Field(5.0, ge=0.05, le=3600)
    """How long a sprint lasts on full stamina."""
    recovery_seconds: float = Field(10.0, ge=0.05, le=3600)
    """How long stamina takes to refill, while it does not try to sprint."""
    stance_seconds: _Seconds = 0.3
    """How long a change of stance takes."""
    injury_seconds: _Seconds = 3.0
    """How long a hard landing injures it."""
    sight: float = Field(30.0, gt=0, le=1000)
    """The range of sight and of the rays, m."""
    field_of_view: float = Field(360.0, gt=0, le=360)
    """Degrees around the heading in which others are seen."""


class World(Section):
    rooms: int | str = 12
    """Rooms in a generated level: a number, or a range such as `8-16`."""
    templates: str = ""
    """A file of room templates to generate with."""
    levels: str = ""
    """A level file, a folder of them, or seeds such as `0-99`. Empty: a fresh level each game."""

    @field_validator("rooms")
    @classmethod
    def _rooms_are_in_range(cls, rooms: int | str) -> int | str:
        low, high = worlds.parse_rooms(rooms)
        return low if low == high else f"{low}-{high}"

    @field_validator("templates", "levels", mode="before")
    @classmethod
    def _paths_are_absolute(cls, value: object) -> str:
        """So that a run can be resumed from any folder."""
        text = str(value).strip()
        if SEED_RANGE.fullmatch(text) and os.path.exists(text):
            raise ValueError(f"is both seeds and a path; write ./{text} for the path, or rename it")
        is_path = text and not SEED_RANGE.fullmatch(text)
        return os.path.abspath(os.path.expanduser(text)) if is_path else text
