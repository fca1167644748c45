"""A rulebook from its text, checked so that compiled code can trust it."""

import re
from collections.abc import Sequence

from sandbox.brains.fuzzy.inference import MAX_CLAUSES, MAX_RULES, MAX_SETS, MAX_STATES
from sandbox.brains.fuzzy.rulebook import Clause, Input, Rule, Rulebook, State
from sandbox.brains.lines import (
    Lines,
    check_room,
    longer_body,
    named,
    new_name,
    number,
    sense_name,
    written,
)
from sandbox.errors import unknown
from sandbox.game import Game

_USUAL_PERIOD, _MAX_PERIOD = 4, 1200
_FORMS = {
    "every": "every NUMBER ticks",
    "input": "input NAME reads SENSE from LOW to HIGH",
    "set": "set NAME and four corners, under an input",
    "state": "state NAME",
    "does": "does PUSH CODE, under a state",
    "if": "IF (INPUT IS SET) AND (INPUT IS SET) THEN (STATE IS NUMBER)",
}
_RULE_NUMBER = re.compile(r"^[0-9]+[.)]\s*(?=\S)")


def read_rulebook(game: Game, value: object) -> Rulebook:
    lines, reader, began = Lines(value), _Reader(game), list[int]()
    for place, line in lines:
        with lines.blaming(place):
            reader.read(_RULE_NUMBER.sub("", line))
        began += [place] * (len(reader.inputs) - len(began))
    for place, each in zip(began, reader.inputs, strict=True):
        with lines.blaming(place):
            if (gap := each.gap()) is not None:
                raise ValueError(f"no set of {each.name} covers {written(gap)}")
    with lines.blaming(1):
        if not reader.rules:
            raise ValueError(f"it needs a rule: {_FORMS['if']}")
    period = reader.period or _USUAL_PERIOD
    return Rulebook(period, tuple(reader.inputs), tuple(reader.states), tuple(reader.rules))


class _Reader:
    def __init__(self, game: Game) -> None:
        self._game, self.period = game, 0
        self.inputs, self.states, self.rules = list[Input](), list[State](), list[Rule]()
        self._open = ""  # the kind of the latest heading

    def read(self, line: str) -> None:
        words = re.sub(r"[()]|,(?![0-9])", " ", line.lower()).split() or [line]
        match words:
            case ["every", ticks, "ticks" | "tick"]:
                if self.period or not number(ticks, 1, _MAX_PERIOD).is_integer():
                    raise ValueError("give a whole number of ticks, once")
                self.period = int(float(ticks))
            case ["input", name, "reads", sense, "from", low, "to", high]:
                name = new_name("input", name, _places(self.inputs), MAX_SETS)
                if number(low) >= number(high):
                    raise ValueError("a range runs upward")
                sense, self._open = sense_name(self._game, sense), "input"
                self.inputs.append(Input(name, sense, number(low), number(high)))
            case ["set", name, *corners] if len(corners) == 4 and self._open == "input":
                self._add_set(name, corners)
            case ["state", name]:
                self.states.append(State(new_name("state", name, _places(self.states), MAX_STATES)))
                self._open = "state"
            case ["does", *_] if self._open == "state" and line[:4].lower() == "does":
                name, body = self.states[-1]
                self.states[-1] = State(name, longer_body(self._game, body, line[4:]))
            case ["if", *condition, "then", state, "is", value]:
                check_room("rule", self.rules, MAX_RULES)
                _check_brackets(line)
                place = named("state", state, _places(self.states))
                self.rules.append(Rule(*self._condition(condition), place, number(value, 0, 1)))
            case [word, *_] if word in _FORMS:
                raise ValueError(f"write {_FORMS[word]}")
            case _:
                raise unknown("word", words[0], _FORMS)

    def _add_set(self, name: str, corners: list[str]) -> None:
        of = self.inputs[-1]
        check_room("set", [name for each in self.inputs for name in each.sets], MAX_SETS)
        shape = tuple(number(corner, of.low, of.high) for corner in corners)
        if list(shape) != sorted(shape):
            raise ValueError("a trapezoid's corners go from left to right")
        name = new_name("set", name, of.sets, MAX_SETS)
        self.inputs[-1] = of._replace(sets=(*of.sets, name), shapes=(*of.shapes, shape))

    def _condition(self, words: list[str]) -> tuple[tuple[Clause, ...], bool]:
        if "and" in words and "or" in words:
            raise ValueError("a rule has AND or OR, not both; write it as two rules")
        parts = re.split(" (?:and|or) ", " ".join(words))
        if len(parts) > MAX_CLAUSES:
            raise ValueError(f"a rule has at most {MAX_CLAUSES} clauses")
        return tuple(self._clause(part.split()) for part in parts), "or" in words

    def _clause(self, words: list[str]) -> Clause:
        match words:
            case [name, "is", of] | [name, "is", "not", of] | ["not", name, "is", of]:
                place = named("input", name, _places(self.inputs))
                sets = {each: at for at, each in enumerate(self.inputs[place].sets)}
                return Clause(place, named(f"set of {name}:", of, sets), len(words) == 4)
        raise ValueError(f"write {_FORMS['if']}")


def _places(things: Sequence[Input | State]) -> dict[str, int]:
    return {thing.name: place for place, thing in enumerate(things)}


def _check_brackets(rule: str) -> None:
    """They mean nothing, so they must not seem to: NOT (a AND b) would be misread."""
    inside = re.findall(r"\(([^()]*)\)", rule.lower())
    joins = {"and", "or"} & set(" ".join(inside).split())
    if joins or not len(inside) == rule.count("(") == rule.count(")"):
        raise ValueError("a pair of brackets holds one clause")
