"""The numbers in the rules, in metres and seconds."""

from typing import Annotated

from pydantic import Field

from sandbox.faculties import Talk
from sandbox.settings import Section

Speed = Annotated[float, Field(ge=0, le=200)]
Reach = Annotated[float, Field(gt=0, le=20)]
Seconds = Annotated[float, Field(ge=0, le=3600)]
Response = Annotated[float, Field(ge=0.05, le=60)]
Points = Annotated[int, Field(ge=0, le=1_000_000)]
Weight = Annotated[float, Field(ge=0, le=1_000_000)]


class Flyer(Section):
    speed: Speed = 18.0
    """Top speed under full thrust, m/s."""
    response: Response = 0.6
    """Seconds to reach 63% of that from rest."""


class Chaser(Flyer):
    reach: Reach = 1.5
    """Grips a free Quaffle this near, m."""
    throw_speed: Speed = 35.0
    """The hardest throw, m/s."""
    hold_seconds: Seconds = 10.0
    """Must drop the Quaffle after this long."""
    regrip_seconds: Seconds = 1.0
    """Cannot grip it for this long after letting go."""


class Beater(Flyer):
    reach: Reach = 2.0
    """Bats a Bludger that comes this near, m."""
    bat_speed: Speed = 35.0
    """The speed at which the Bludger leaves, m/s."""


class Seeker(Flyer):
    reach: Reach = 0.8
    """Catches the Snitch this near, m."""


class Quaffle(Section):
    points: Points = 10
    """For a goal."""
    sink_speed: Speed = 2.5
    """Its terminal velocity, m/s."""
    response: Response = 1.4
    """Seconds in which drag takes 63% of its speed."""
    restart_seconds: Seconds = Field(5.0, json_schema_extra={"formerly": 0.0})
    """After a goal, the team that scored cannot grip it for this long."""


class Bludger(Flyer):
    knock_speed: Speed = 12.0
    """The least speed at which it and the player it hits fly apart, m/s."""
    dazed_seconds: Seconds = 1.0
    """For this long after being batted it has no thrust, and passes Beaters by."""


class Snitch(Flyer):
    points: Points = 150
    """For the catch, which ends the game."""


class Radar(Section):
    noise: float = Field(0.05, ge=0, le=1)
    """The largest error along each axis, as a share of the distance."""
    cone: float = Field(360.0, gt=0, le=360)
    """The width of a player's field of view, in degrees, around the way it last thrust."""


class Stamina(Section):
    seconds: Seconds = 0.0
    """A player's reserve, in seconds of full thrust. 0 is no limit."""
    recovery: float = Field(0.5, ge=0, le=10)
    """The seconds of full thrust that come back in each second."""
    throw: Seconds = 1.0
    """The seconds of full thrust that a throw costs."""


class Bubble(Section):
    bounce: float = Field(0.5, ge=0, le=1)
    """The share of a body's speed into the bubble, or the ground, with which it comes back."""


class Fitness(Section):
    by_class: bool = False
    """Whether each class of player and ball is rewarded only for its own part of the game."""
    goal: Weight = 10.0
    """What players gain for a goal."""
    catch: Weight = 20.0
    """What they gain for the Snitch."""
    conceded: Weight = 1.0
    """The share of either that their opponents lose."""
    save: Weight = 0.0
    """What players gain for a save."""
    advance: Weight = 0.0
    """What they gain for each metre nearer the goal that they carry or pass the Quaffle."""
    passing: Weight = 0.0
    """The most that they gain from passes that gain 8 m; three in a game earn half of it."""
    guard: Weight = 0.0
    """What they gain for each second of guarding."""
    cover: Weight = 0.0
    """What they lose when a Bludger hits one of them."""
    player_nudges: Weight = 1.0
    """The most that players gain from moving, chasing, gripping, throwing and batting."""
    hit: Weight = 0.05
    """What balls gain for a hit on a Chaser or a Seeker."""
    snitch_caught: Weight = 20.0
    """What balls lose if the Snitch is caught."""
    ball_nudges: Weight = 0.005
    """The most that balls gain from Bludgers keeping near their prey, and the Snitch away."""


class Settings(Section):
    tactical_senses: bool = False
    """Whether breeding, policies and learners are offered the senses that read the play."""
    chaser: Chaser = Chaser()
    beater: Beater = Beater(speed=16.0)
    seeker: Seeker = Seeker(speed=22.0, response=0.5)
    quaffle: Quaffle = Quaffle()
    bludger: Bludger = Bludger(speed=20.0, response=1.0)
    snitch: Snitch = Snitch(speed=28.0, response=0.2)
    radar: Radar = Radar()
    stamina: Stamina = Stamina()
    talk: Talk = Talk()
    bubble: Bubble = Bubble()
    fitness: Fitness = Fitness()
