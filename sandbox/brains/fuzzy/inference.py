"""Zero-order Sugeno inference: from the senses to a value for each state, and the best state."""

from typing import Any

import numpy as np

from push_gp.jit import inline, kernel
from sandbox.brains.arbiter import MIND_FIELDS, READING_FIELDS, reading
from sandbox.signals import Rows

type Mind = Any  # a record of MIND

MAX_SETS = 128
MAX_STATES = 32
MAX_RULES = 256
MAX_CLAUSES = 8  # of a rule

_TIE = 1e-9  # a mean of equal values may round either way

_SET = [*READING_FIELDS, ("low", "f8"), ("high", "f8"), ("corners", "f8", (4,)), ("degree", "f8")]
_RULE = [
    *((name, "i8") for name in ("state", "either", "clause_count")),
    ("value", "f8"),
    ("clauses", [("set", "i2"), ("negated", "i2")], (MAX_CLAUSES,)),
]

MIND = np.dtype(
    [
        *MIND_FIELDS,
        *((name, "i8") for name in ("period", "set_count", "rule_count", "state_count")),
        ("sets", _SET, (MAX_SETS,)),
        ("rules", _RULE, (MAX_RULES,)),
        ("states", [("value", "f8"), ("strength", "f8")], (MAX_STATES,)),
        ("current", "i8"),
        ("next_tick", "i8"),  # on which the rules are read again
    ]
)


@kernel
def membership(x: float, a: float, b: float, c: float, d: float) -> float:
    """In the trapezoid that rises from `a` to `b`, and falls from `c` to `d`."""
    if x < a or x > d:
        return 0.0
    if x < b:
        return (x - a) / (b - a)
    return 1.0 if x <= c else (d - x) / (d - c)


@kernel
def select_states(minds: Any, senses: Rows, paused: Any, tick: int) -> None:
    for index in range(len(minds)):
        f = minds[index]
        if tick >= f.next_tick:
            _fuzzify(f, senses[f.agent])
            _infer(f)
            f.current, f.next_tick = _best_state(f), tick + f.period
        for state in range(f.state_count):
            paused[f.first_job + state] = state != f.current


@inline
def _fuzzify(f: Mind, senses: Any) -> None:
    for place in range(f.set_count):
        each = f.sets[place]
        x, at = min(max(reading(each, senses), each.low), each.high), each.corners
        each.degree = membership(x, at[0], at[1], at[2], at[3])


@inline
def _infer(f: Mind) -> None:
    """A state's value is the mean of its rules', weighted by their strengths; 0 if none fires."""
    for place in range(f.state_count):
        f.states[place].value, f.states[place].strength = 0.0, 0.0
    for place in range(f.rule_count):
        rule = f.rules[place]
        strength = _strength(f, rule)
        f.states[rule.state].value += strength * rule.value
        f.states[rule.state].strength += strength
    for place in range(f.state_count):
        if f.states[place].strength > 0.0:
            f.states[place].value /= f.states[place].strength


@inline
def _strength(f: Mind, rule: Any) -> float:
    """AND takes the least degree, and OR the greatest."""
    strength = 0.0 if rule.either else 1.0
    for place in range(rule.clause_count):
        clause = rule.clauses[place]
        degree = abs(clause.negated - f.sets[clause.set].degree)
        strength = max(strength, degree) if rule.either else min(strength, degree)
    return strength


@inline
def _best_state(f: Mind) -> int:
    """Of equals, the one whose rules fire most strongly, and then the first."""
    best = 0
    for place in range(1, f.state_count):
        lead = f.states[place].value - f.states[best].value
        if lead > _TIE or (lead >= -_TIE and f.states[place].strength > f.states[best].strength):
            best = place
    return best
