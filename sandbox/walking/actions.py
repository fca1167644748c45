"""What a walker does with its actions, before the physics step."""

import math
from typing import Any

from push_gp.jit import helper, inline
from push_gp.vectors import ZERO, Vec, at_most, length, store
from sandbox.clock import TICK_SECONDS, ticks
from sandbox.keymap import Key
from sandbox.ledger import NOBODY, record
from sandbox.physics.bodies import half_extents, place, position, velocity
from sandbox.signals import Actions, Kind, Rows
from sandbox.walking.carrying import drop, grab
from sandbox.walking.state import (
    CLIMB,
    CROUCH,
    FIRST_STANCE,
    GRAVITY,
    HEIGHT,
    JUMP,
    MASS,
    Stance,
    State,
    body_of,
    centre,
    feet,
    to_level,
)
from sandbox.walking.surroundings import LOWEST_LEDGE, SLACK, bring_into_play, fits, ledge_ahead

ACTIONS = Actions()


def _switch(name: str, help: str) -> int:
    return ACTIONS.declare(name, Kind.BOOLEAN, help) + 1


_MOVE = 1 + ACTIONS.declare(
    "move",
    Kind.VECTOR,
    "Head along a vector's level part, at its length times the sprint speed; 1 or more is full.",
    at_full_effort="move-as-fast-as-possible",
)
_JUMP = _switch("jump", "Jump, if upright on a support with free hands.")
_CROUCH = _switch("crouch", "Stay crouched. Without it, stand up once there is room.")
_CLIMB = _switch("climb", "Climb the ledge ahead, for as long as this is given.")
_TOUCH = _switch("touch", "Take and hold the reaching stance.")
_READY = _switch("ready", "Take and hold the ready stance.")
_GRAB = _switch("grab", "Pick up a prop that is within reach.")
_DROP = _switch("drop", "Put the carried prop down in front, if there is room.")

RUN = 0.58  # the effort that, with the usual speeds, costs no stamina
KEYS = (
    Key("space", "jump", "jump"),
    Key("c", "crouch", "crouch"),
    Key("e", "climb", "climb"),
    Key("r", "ready", "stand ready"),
    Key("f", "grab", "pick up"),
    Key("g", "drop", "put down"),
)

_READY_BOOST = 1.5  # of acceleration
_AIR_CONTROL = 0.25  # likewise


@helper
def act(s: State, actions: Rows) -> None:
    for me in range(s.walker_count):
        if not s.walkers[me].out:
            _act(s, me, actions[me])
            bring_into_play(s, centre(s, me), half_extents(body_of(s, me)))
    index = 0
    while index < s.prop_count:  # which may grow
        prop = s.bodies[s.props[index]]
        if not prop.absent:
            bring_into_play(s, position(prop), half_extents(prop))
        index += 1


@inline
def _act(s: State, me: int, row: Any) -> None:
    walker = s.walkers[me]
    if walker.load == NOBODY and row[_GRAB] and not row[_DROP] and not walker.climbing:
        grab(s, me)
    elif row[_DROP] and walker.load != NOBODY and walker.stance == Stance.CARRYING:
        drop(s, me)
    _change_stance(s, me, row[_TOUCH] != 0.0, row[_READY] != 0.0)
    _set_crouch(s, me, row[_CROUCH] != 0.0)
    wish = to_level(s, me, at_most(Vec(row[_MOVE], row[_MOVE + 1], 0.0), 1.0))
    gaze = Vec(walker.gaze[0], walker.gaze[1], 0.0)
    _turn_toward(s, me, wish if gaze == ZERO else gaze)
    agile = not walker.crouched and walker.load == NOBODY and walker.stance != Stance.INJURED
    _set_climbing(s, me, agile and row[_CLIMB] != 0.0)
    body = body_of(s, me)
    if row[_JUMP] and agile and walker.supported and not walker.climbing:
        moving = velocity(body)
        # Bullet takes a whole tick's gravity before it moves the body; half keeps the true arc.
        lift = s.walking.jump_speed + GRAVITY * TICK_SECONDS / 2
        place(body, position(body), Vec(moving.x, moving.y, lift))
        record(s.ledger, JUMP, s.ledger.seat_of[me], me, NOBODY)
    acceleration = _stride(s, me, wish)
    store(body.force, acceleration * MASS)
    walker.free_fall = velocity(body).z + (acceleration.z - GRAVITY) * TICK_SECONDS


@inline
def _change_stance(s: State, me: int, reaching: bool, ready: bool) -> None:
    """A walker that is changing has the limits of the new stance, and none of its gains."""
    walker, wanted = s.walkers[me], Stance.DEFAULT.value
    if s.tick < walker.injured_until:
        wanted = Stance.INJURED.value
    elif walker.load != NOBODY:
        wanted = Stance.CARRYING.value
    elif reaching or ready:
        wanted = Stance.REACHING.value if reaching else Stance.READY.value
    if wanted != walker.next_stance:
        delay = 0 if wanted == Stance.INJURED else ticks(s.walking.stance_seconds)
        walker.next_stance, walker.settles_at = wanted, s.tick + delay
    if s.tick >= walker.settles_at and walker.stance != wanted:
        walker.stance = wanted
        record(s.ledger, FIRST_STANCE + wanted, s.ledger.seat_of[me], me, NOBODY)


@inline
def holds_stance(s: State, me: int, stance: Stance) -> bool:
    walker = s.walkers[me]
    return walker.stance == stance and walker.next_stance == stance and s.tick >= walker.settles_at


@inline
def _set_crouch(s: State, me: int, wanted: bool) -> None:
    """Bullet cannot resize a body, so a walker has two and uses one at a time."""
    walker, old, at, floor = s.walkers[me], body_of(s, me), centre(s, me), feet(s, me)
    if wanted != walker.crouched and (wanted or fits(s, at, floor, HEIGHT)):
        walker.crouched = wanted
        new = body_of(s, me)
        place(new, Vec(at.x, at.y, floor + half_extents(new).z), velocity(old))
        old.absent, new.absent = True, False
        if wanted:
            record(s.ledger, CROUCH, s.ledger.seat_of[me], me, NOBODY)


@inline
def _turn_toward(s: State, me: int, wish: Vec) -> None:
    heading = s.walkers[me].heading
    if wish != ZERO:
        x, y = heading[0], heading[1]
        angle = math.atan2(x * wish.y - y * wish.x, x * wish.x + y * wish.y)
        most = math.radians(s.walking.turn_rate) * TICK_SECONDS
        angle = min(max(angle, -most), most)
        heading[0], heading[1], _ = to_level(s, me, Vec(math.cos(angle), math.sin(angle), 0.0))


@inline
def _set_climbing(s: State, me: int, wanted: bool) -> None:
    walker = s.walkers[me]
    ledge = ledge_ahead(s, me) if wanted else 0.0
    if walker.climbing:
        stalled = velocity(body_of(s, me)).z < walker.free_fall / 2  # by something overhead
        walker.climbing = ledge > 0.0 and not stalled
    elif walker.supported and ledge >= LOWEST_LEDGE - SLACK:
        walker.climbing = True
        record(s.ledger, CLIMB, s.ledger.seat_of[me], me, NOBODY)


@inline
def _stride(s: State, me: int, wish: Vec) -> Vec:
    """The acceleration toward the velocity wished for. It is capped, or walls would give way."""
    walker, rules, moving = s.walkers[me], s.walking, velocity(body_of(s, me))
    wanted, most = at_most(wish * rules.sprint_speed, _top_speed(s, me)), rules.acceleration
    if length(wanted) > rules.run_speed + 1e-9:
        walker.stamina = max(walker.stamina - TICK_SECONDS / rules.sprint_seconds, 0.0)
    elif length(wish) * rules.sprint_speed <= rules.run_speed:
        walker.stamina = min(walker.stamina + TICK_SECONDS / rules.recovery_seconds, 1.0)
    if walker.climbing:
        wanted = to_level(s, me, Vec(rules.walk_speed, 0.0, rules.climb_speed))
        return at_most((wanted - moving) / TICK_SECONDS, most) + Vec(0.0, 0.0, GRAVITY)
    if not walker.supported:
        most *= _AIR_CONTROL
    elif holds_stance(s, me, Stance.READY):
        most *= _READY_BOOST
    return at_most((wanted - Vec(moving.x, moving.y, 0.0)) / TICK_SECONDS, most)


@inline
def _top_speed(s: State, me: int) -> float:
    walker = s.walkers[me]
    if walker.crouched or walker.stance == Stance.INJURED:
        return s.walking.walk_speed
    fresh = walker.stamina > 1e-9 and holds_stance(s, me, Stance.DEFAULT)
    return s.walking.sprint_speed if fresh else s.walking.run_speed
