"""How activation flows through a network on a tick, and which modules then act.

A set of states is an integer with a bit for each.
"""

from typing import Any

import numpy as np

from push_gp.jit import helper, inline, kernel
from sandbox.brains.arbiter import MIND_FIELDS, READING_FIELDS, reading
from sandbox.signals import Rows

type Mind = Any  # a record of MIND

MAX_STATES = 60
MAX_MODULES = 60
MAX_LINKS = 240

MEAN_ACTIVATION = 20.0  # Maes's π. Only the ratios of her four parameters to it matter.
_IMPATIENCE = 0.9  # by which the threshold falls on a tick when no module reaches it

_STATE = [*READING_FIELDS, ("below", "i8"), ("bound", "f8"), ("negated", "i8")]
_MODULE = [
    *((name, "i8") for name in ("needs", "adds", "deletes")),
    *((name, "f8") for name in ("threshold", "activation", "before")),
]
_PARAMETERS = [(name, "f8") for name in ("threshold", "state", "goal", "protected")]

MIND = np.dtype(
    [
        *MIND_FIELDS,
        *((name, "i8") for name in ("is_maes", "state_count", "module_count", "link_count")),
        ("states", _STATE, (MAX_STATES,)),
        ("modules", _MODULE, (MAX_MODULES,)),
        ("links", [("state", "i8"), ("module", "i8"), ("energy", "f8")], (MAX_LINKS,)),
        # Only for Maes's algorithm:
        ("goals", "i8"),
        ("parameters", _PARAMETERS),
        ("threshold", "f8"),  # as it now stands
        ("acting", "i8"),  # the module that was chosen last, or -1
    ]
)

_NEEDS, _ADDS, _DELETES = range(3)


@kernel
def select_modules(minds: Any, senses: Rows, paused: Any, _tick: int) -> None:
    for index in range(len(minds)):
        n = minds[index]
        true = _true_states(n, senses[n.agent])
        acting = _choose_one(n, true) if n.is_maes else _fire_at_thresholds(n, true)
        for module in range(n.module_count):
            paused[n.first_job + module] = not _has(acting, module)


@inline
def _true_states(n: Mind, senses: Any) -> int:
    true = 0
    for place in range(n.state_count):
        state = n.states[place]
        value = reading(state, senses) if state.width else 1.0
        passes = value < state.bound if state.below else value > state.bound
        true |= (passes != state.negated) << place
    return true


# ChicuxBot


@inline
def _fire_at_thresholds(n: Mind, true: int) -> int:
    for place in range(n.link_count):
        link = n.links[place]
        if _has(true, link.state):
            n.modules[link.module].activation += link.energy
    fired = 0
    for place in range(n.module_count):
        module = n.modules[place]
        if module.activation >= module.threshold:
            fired, module.activation = fired | 1 << place, 0.0
    return fired


# Maes


@helper
def _choose_one(n: Mind, true: int) -> int:
    """The module that was chosen goes on acting until another is, or its needs fail."""
    for place in range(n.module_count):
        n.modules[place].before = n.modules[place].activation
    _feed(n, true)
    for place in range(n.module_count):
        _spread(n, n.modules[place], place, true)
    _decay(n)
    best, most = -1, 0.0
    for place in range(n.module_count):
        module = n.modules[place]
        if _can_act(module, true) and module.activation > most:
            best, most = place, module.activation
    if best >= 0 and most >= n.threshold:
        n.acting, n.modules[best].activation, n.threshold = best, 0.0, n.parameters.threshold
    else:
        n.threshold *= _IMPATIENCE
    if n.acting >= 0 and not _can_act(n.modules[n.acting], true):
        n.acting = -1
    return 1 << n.acting if n.acting >= 0 else 0


@inline
def _feed(n: Mind, true: int) -> None:
    """Activation by the state, activation by goals, and inhibition by protected goals."""
    wanted, protected, energy = n.goals & ~true, n.goals & true, n.parameters
    for place in range(n.module_count):
        module = n.modules[place]
        module.activation += energy.state * _share(n, module, _NEEDS, true)
        module.activation += energy.goal * _share(n, module, _ADDS, wanted)
        module.activation -= energy.protected * _share(n, module, _DELETES, protected)


@inline
def _spread(n: Mind, source: Any, own_place: int, true: int) -> None:
    """Activation of successors, activation of predecessors, and inhibition of conflicters."""
    energy = n.parameters
    for place in range(n.module_count):
        other = n.modules[place]
        if place == own_place:
            continue
        if _can_act(source, true):
            share = _share(n, other, _NEEDS, source.adds & ~true)
            other.activation += source.before * energy.state / energy.goal * share
        else:
            other.activation += source.before * _share(n, other, _ADDS, source.needs & ~true)
        # Of two that would undo each other, only the stronger inhibits.
        if source.before > other.before or not other.needs & source.deletes & true:
            share = _share(n, other, _DELETES, source.needs & true)
            taken = source.before * energy.protected / energy.goal * share
            other.activation -= min(taken, other.before)


@inline
def _decay(n: Mind) -> None:
    total = 0.0
    for place in range(n.module_count):
        n.modules[place].activation = max(n.modules[place].activation, 0.0)
        total += n.modules[place].activation
    if total > MEAN_ACTIVATION * n.module_count:
        for place in range(n.module_count):
            n.modules[place].activation *= MEAN_ACTIVATION * n.module_count / total


@helper
def _share(n: Mind, module: Any, which: int, states: int) -> float:
    """Its part of one unit of energy from each of those states that is in that list of its.

    A unit is divided among the modules that list the state, and by the length of the list.
    """
    listed, share, count = _list(module, which), 0.0, 0
    if not listed & states:
        return 0.0
    for state in range(n.state_count):
        count += _has(listed, state)
        if _has(listed & states, state):
            sharers = 0
            for place in range(n.module_count):
                sharers += _has(_list(n.modules[place], which), state)
            share += 1.0 / sharers
    return share / count


@inline
def _list(module: Any, which: int) -> int:
    return (module.needs, module.adds, module.deletes)[which]


@inline
def _can_act(module: Any, true: int) -> bool:
    return module.needs & true == module.needs


@inline
def _has(bits: int, place: int) -> int:
    return bits >> place & 1
