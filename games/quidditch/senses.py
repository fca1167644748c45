"""What agents sense. Vectors are in the agent's own frame, where +x points at the opposing goal."""

from games.quidditch import radar
from games.quidditch.bubble import offset_to_edge
from games.quidditch.cast import (
    BALL_SEAT,
    BEATERS,
    BLUDGERS,
    CHASERS,
    PLAYER_COUNT,
    QUAFFLE,
    SEAT_OF,
    SEEKERS,
    SNITCH,
)
from games.quidditch.hoops import middle_hoop
from games.quidditch.stamina import share_left
from games.quidditch.state import (
    State,
    among,
    nearest,
    object_of_interest,
    opponents,
    teammates,
    turned,
    where,
)
from push_gp.jit import inline
from push_gp.vectors import Vec, length
from sandbox.clock import TICK_SECONDS, ticks
from sandbox.ledger import NOBODY
from sandbox.physics.bodies import velocity
from sandbox.signals import Kind, Senses

SENSES = Senses()

_PLAYERS = ("chaser", "beater", "seeker")
_CHASER = ("chaser",)

# Typical sizes.
_NEAR = 20.0  # m
_FAR = 50.0  # m
_SPEED = 20.0  # m/s


@inline
def _offset_to_nearest(s: State, me: int, group: int) -> Vec:
    return radar.body_offset(s, me, nearest(s, where(s, me), radar.in_view(s, me, group)))


@inline
def _object_in_view(s: State, me: int) -> int:
    if among(me, BEATERS):
        return nearest(s, where(s, me), radar.in_view(s, me, BLUDGERS))
    return object_of_interest(s, me)


@SENSES.declare("my-object-of-interest", Kind.VECTOR, scale=_NEAR)
def my_object_of_interest(s: State, me: int) -> Vec:
    """The offset to what my role is about."""
    return radar.body_offset(s, me, _object_in_view(s, me))


@SENSES.declare("object-velocity", Kind.VECTOR, scale=_SPEED)
def object_velocity(s: State, me: int) -> Vec:
    """That object's velocity."""
    return radar.body_velocity(s, me, _object_in_view(s, me))


@SENSES.declare("object-distance", Kind.FLOAT, scale=_NEAR)
def object_distance(s: State, me: int) -> float:
    """That object's distance."""
    return length(my_object_of_interest(s, me))


@SENSES.declare("nearest-opponent", Kind.VECTOR, scale=_NEAR)
def nearest_opponent(s: State, me: int) -> Vec:
    """The offset to the nearest opposing player; for a ball, to the nearest player."""
    return _offset_to_nearest(s, me, opponents(me))


@SENSES.declare("nearest-teammate", Kind.VECTOR, scale=_NEAR)
def nearest_teammate(s: State, me: int) -> Vec:
    """The offset to the nearest other member of my team."""
    return _offset_to_nearest(s, me, teammates(me))


@SENSES.declare("nearest-opposing-chaser", Kind.VECTOR, roles=(*_PLAYERS, "bludger"), scale=_NEAR)
def nearest_opposing_chaser(s: State, me: int) -> Vec:
    """The offset to the nearest opposing Chaser."""
    return _offset_to_nearest(s, me, opponents(me) & CHASERS)


@SENSES.declare("nearest-own-chaser", Kind.VECTOR, roles=_PLAYERS, scale=_NEAR)
def nearest_own_chaser(s: State, me: int) -> Vec:
    """The offset to the nearest other Chaser of my team."""
    return _offset_to_nearest(s, me, teammates(me) & CHASERS)


@SENSES.declare("forward-chaser", Kind.VECTOR, roles=_PLAYERS, scale=_NEAR)
def forward_chaser(s: State, me: int) -> Vec:
    """The offset to the other Chaser of my team who is nearest the opposing goal."""
    goal = middle_hoop(1 - radar.own_end(s, me))
    chasers = radar.in_view(s, me, teammates(me) & CHASERS)
    return radar.body_offset(s, me, nearest(s, goal, chasers))


@SENSES.declare("nearest-bludger", Kind.VECTOR, roles=_PLAYERS, scale=_NEAR)
def nearest_bludger(s: State, me: int) -> Vec:
    """The offset to the nearest Bludger other than me."""
    return _offset_to_nearest(s, me, BLUDGERS & ~(1 << me))


@SENSES.declare("farther-seeker", Kind.VECTOR, roles=("seeker", "snitch"), scale=_NEAR)
def farther_seeker(s: State, me: int) -> Vec:
    """The offset to the farther of the two Seekers; for a Seeker, to its rival."""
    return _offset_to_nearest(s, me, SEEKERS & ~(1 << nearest(s, where(s, me), SEEKERS)))


@SENSES.declare("quaffle", Kind.VECTOR, roles=(*_PLAYERS, "bludger"), scale=_NEAR)
def quaffle(s: State, me: int) -> Vec:
    """The offset to the Quaffle; zero for its holder."""
    return radar.body_offset(s, me, QUAFFLE)


@SENSES.declare("snitch", Kind.VECTOR, roles=("beater", "seeker", "bludger"), scale=_NEAR)
def snitch(s: State, me: int) -> Vec:
    """The offset to the Snitch."""
    return radar.body_offset(s, me, SNITCH)


@SENSES.declare("own-goal", Kind.VECTOR, roles=_PLAYERS, scale=_FAR)
def own_goal(s: State, me: int) -> Vec:
    """The offset to the nearest hoop that I defend."""
    return radar.goal_offset(s, me, radar.own_end(s, me))


@SENSES.declare("opponent-goal", Kind.VECTOR, roles=_PLAYERS, scale=_FAR)
def opponent_goal(s: State, me: int) -> Vec:
    """The offset to the nearest hoop that I attack."""
    return radar.goal_offset(s, me, 1 - radar.own_end(s, me))


@SENSES.declare("opponent-goal-distance", Kind.FLOAT, roles=_CHASER, scale=_FAR)
def opponent_goal_distance(s: State, me: int) -> float:
    """The distance to that hoop."""
    return length(opponent_goal(s, me))


@SENSES.declare("midfield", Kind.VECTOR, scale=_FAR)
def midfield(s: State, me: int) -> Vec:
    """The offset to the point above the centre spot at the height of the hoops."""
    return radar.reading(s, me, radar.MIDFIELD, Vec(0.0, 0.0, middle_hoop(0).z) - where(s, me))


@SENSES.declare("bubble-edge", Kind.VECTOR, scale=_NEAR)
def bubble_edge(s: State, me: int) -> Vec:
    """The offset to the bubble or the ground, whichever is nearer."""
    return radar.reading(s, me, radar.EDGE, offset_to_edge(where(s, me)))


@SENSES.declare("my-velocity", Kind.VECTOR, scale=_SPEED)
def my_velocity(s: State, me: int) -> Vec:
    """My velocity."""
    return turned(s, me, velocity(s.bodies[me]))


@SENSES.declare("holding-quaffle", Kind.BOOLEAN, roles=_CHASER)
def holding_quaffle(s: State, me: int) -> bool:
    """Whether I hold the Quaffle."""
    return s.holder == me


@SENSES.declare("teammate-holding", Kind.BOOLEAN, roles=_PLAYERS)
def teammate_holding(s: State, me: int) -> bool:
    """Whether a teammate holds the Quaffle."""
    return s.holder != NOBODY and among(s.holder, teammates(me))


@SENSES.declare("opponent-holding", Kind.BOOLEAN, roles=(*_PLAYERS, "bludger"))
def opponent_holding(s: State, me: int) -> bool:
    """Whether an opponent holds the Quaffle."""
    return s.holder != NOBODY and among(s.holder, opponents(me))


@SENSES.declare("first-to-quaffle", Kind.BOOLEAN, roles=_CHASER)
def first_to_quaffle(s: State, me: int) -> bool:
    """Whether I am the Chaser of my team who is nearest the Quaffle."""
    chasers = radar.in_view(s, me, (teammates(me) | 1 << me) & CHASERS)
    return radar.sees(s, me, QUAFFLE) and nearest(s, where(s, QUAFFLE), chasers) == me


@SENSES.declare("hold-seconds-left", Kind.FLOAT, roles=_CHASER, scale=10.0)
def hold_seconds_left(s: State, me: int) -> float:
    """Seconds until the holder must drop the Quaffle; zero while it is free."""
    left = s.gripped_at + ticks(s.rules.chaser.hold_seconds) - s.tick
    return 0.0 if s.holder == NOBODY else left * TICK_SECONDS


@SENSES.declare("lead", Kind.FLOAT, roles=_PLAYERS, scale=30.0)
def lead(s: State, me: int) -> float:
    """My team's points less the opponents'; zero for a ball."""
    seat = SEAT_OF[me]
    return 0.0 if seat == BALL_SEAT else float(s.ledger.score[seat] - s.ledger.score[1 - seat])


@SENSES.declare("seconds-left", Kind.FLOAT, roles=_PLAYERS, scale=60.0)
def seconds_left(s: State, me: int) -> float:
    """Seconds until the time limit."""
    return (s.limit - s.tick) * TICK_SECONDS


@SENSES.declare("stamina", Kind.FLOAT, roles=_PLAYERS, extra="stamina.seconds")
def stamina(s: State, me: int) -> float:
    """The share of my stamina that is left."""
    return share_left(s, me) if me < PLAYER_COUNT else 1.0
