"""What agents do: fly on one thruster, and throw."""

from games.quidditch.cast import AGENT_COUNT, BLUDGERS, PLAYER_COUNT
from games.quidditch.quaffle import throw
from games.quidditch.radar import face, goal_offset, own_end
from games.quidditch.stamina import exert
from games.quidditch.state import State, among, turned
from push_gp.jit import inline
from push_gp.vectors import ZERO, at_most, load, store
from sandbox.ledger import NOBODY
from sandbox.signals import Actions, Kind, Rows

ACTIONS = Actions()

_MOVE = ACTIONS.declare(
    "move",
    Kind.VECTOR,
    "Thrust along a vector, with its length as effort; 1 or more is full.",
    at_full_effort="move-as-fast-as-possible",
)
_THROW = ACTIONS.declare(
    "throw",
    Kind.VECTOR,
    "Throw the Quaffle, if I hold it, at an offset; with none, or zero, at `opponent-goal`.",
    roles=("chaser",),
    optional=True,
    scale=50,
    when="holding-quaffle",
    moot=(
        *("my-object-of-interest", "quaffle", "object-distance", "object-velocity"),
        *("holding-quaffle", "teammate-holding", "opponent-holding", "first-to-quaffle"),
        *("quaffle-ahead", "shot-line", "keeper-post"),
    ),
)


@inline
def perform(s: State, actions: Rows) -> None:
    me = s.holder
    if me != NOBODY and actions[me, _THROW]:
        aim = load(actions[me], _THROW + 1)
        if aim == ZERO:
            aim = goal_offset(s, me, 1 - own_end(s, me))
        throw(s, turned(s, me, aim))
    for me in range(AGENT_COUNT):
        dazed = among(me, BLUDGERS) and s.tick < s.ready_at[me]
        effort = ZERO if dazed else turned(s, me, at_most(load(actions[me], _MOVE + 1), 1.0))
        if me < PLAYER_COUNT:
            face(s, me, effort)
            effort = exert(s, me, effort)
        store(s.bodies[me].force, effort * s.thrust[me])
