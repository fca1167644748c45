"""A network from its text, checked so that compiled code can trust it."""

import re

from sandbox.brains.lines import Lines, check_room, longer_body, named, new_name, number, sense_name
from sandbox.brains.network.activation import MAX_LINKS, MAX_MODULES, MAX_STATES
from sandbox.brains.network.network import (
    CHICUXBOT,
    LISTS,
    MAES,
    PARAMETERS,
    Gene,
    Module,
    Network,
    State,
)
from sandbox.errors import unknown
from sandbox.game import Game

MAX_GENE = 10_000

# The lines of each algorithm, by their first word.
_COMMON = {"state": "NAME when TEST", "module": "NAME", "does": "PUSH CODE"}
_FORMS = {
    CHICUXBOT: _COMMON | {"threshold": "NUMBER", "link": "STATE ENERGY"},
    MAES: _COMMON
    | dict.fromkeys(PARAMETERS, "NUMBER")
    | dict.fromkeys(("goal", *LISTS), "STATE..."),
}
_TESTS = "always, never, SENSE, not SENSE, SENSE < NUMBER or SENSE > NUMBER"


def read_network(game: Game, value: object) -> Network:
    lines = Lines(value)
    (first, heading), *rest = list(lines) or [(1, "")]
    with lines.blaming(first):
        match heading.lower().split():
            case ["algorithm", name]:
                named("algorithm", name, _FORMS)
            case _:
                raise ValueError(f"a network begins with algorithm {' or '.join(_FORMS)}")
    reader, began = _Reader(game, name), list[int]()
    for place, line in rest:
        with lines.blaming(place):
            reader.read(line)
        began += [place] * (len(reader.modules) - len(began))
    for place, module in zip(began, reader.modules, strict=True):
        with lines.blaming(place):
            reader.check(module)
    with lines.blaming(first):
        return reader.network()


class _Reader:
    def __init__(self, game: Game, algorithm: str) -> None:
        self._game, self._algorithm = game, algorithm
        self._states, self._goals, self.modules = list[State](), tuple[int, ...](), list[Module]()
        self._genes: dict[str, Gene] = {}  # by parameter, or by module for its threshold
        self._energies: list[Gene] = []

    def read(self, line: str) -> None:
        word, *rest = re.sub("([<>(])", r" \1 ", line.lower().replace(",", " ")).split() or [line]
        forms = _FORMS[self._algorithm]
        match word, rest:
            case _ if word not in forms:
                raise unknown(f"word for the algorithm {self._algorithm}:", word, forms)
            case "state", [name, "when", *test]:
                self._states.append(self._state(name, test))
            case "goal", [_, *_]:
                self._goals = self._listed(self._goals, rest)
            case "module", [name]:
                taken = [module.name for module in self.modules]
                self.modules.append(Module(new_name("module", name, taken, MAX_MODULES)))
            case (("needs" | "adds" | "deletes"), [_, *_]):
                self._change(word, self._listed(getattr(self._module(word), word), rest))
            case "link", [state, energy]:
                check_room("link", self._energies, MAX_LINKS)
                self._change("links", self._listed(self._module(word).links, [state]))
                self._energies.append(_gene(energy))
            case "does", [_, *_]:
                code = line[len(word) :]
                self._change("body", longer_body(self._game, self._module(word).body, code))
            case _, [gene] if word in PARAMETERS:
                key = word if self._algorithm == MAES else self._module(word).name
                if key in self._genes:
                    raise ValueError(f"{word} is given twice")
                self._genes[key] = _gene(gene)
            case _:
                raise ValueError(f"write {word} {forms[word]}")

    def check(self, module: Module) -> None:
        if self._algorithm == CHICUXBOT and not (module.name in self._genes and module.links):
            raise ValueError(f"the module {module.name} needs a threshold and a link")
        if both := set(module.adds) & set(module.deletes):
            name = self._states[min(both)].name
            raise ValueError(f"the module {module.name} both adds and deletes {name}")

    def network(self) -> Network:
        if not self.modules:
            raise ValueError("a network needs a module")
        keys = PARAMETERS if self._algorithm == MAES else [module.name for module in self.modules]
        if missing := [key for key in keys if key not in self._genes]:
            raise ValueError(f"this algorithm needs a line for {missing[0]}")
        genes = (*(self._genes[key] for key in keys), *self._energies)
        states, modules = tuple(self._states), tuple(self.modules)
        return Network(self._algorithm, states, self._goals, modules, genes)

    def _state(self, name: str, test: list[str]) -> State:
        name = new_name("state", name, [state.name for state in self._states], MAX_STATES)
        negated = test[:1] == ["not"]
        match test[negated:]:
            case [("always" | "never") as word]:
                return State(name, negated=negated != (word == "never"))
            case [sense]:
                return State(name, sense_name(self._game, sense), negated=negated)
            case [sense, ("<" | ">") as sign, bound]:
                sense = sense_name(self._game, sense)
                return State(name, sense, sign == "<", number(bound), negated)
        raise ValueError(f"a test is {_TESTS}")

    def _listed(self, so_far: tuple[int, ...], names: list[str]) -> tuple[int, ...]:
        places = {state.name: place for place, state in enumerate(self._states)}
        for name in names:
            if (place := named("state", name, places)) in so_far:
                raise ValueError(f"{name} is listed twice")
            so_far += (place,)
        return so_far

    def _module(self, word: str) -> Module:
        if not self.modules:
            raise ValueError(f"{word} belongs under a module")
        return self.modules[-1]

    def _change(self, field: str, value: object) -> None:
        self.modules[-1] = self.modules[-1]._replace(**{field: value})  # type: ignore[arg-type]


def _gene(word: str) -> Gene:
    if word == "?":
        return None
    if not (value := number(word, 1, MAX_GENE)).is_integer():
        raise ValueError(f"a gene is a whole number, or ? for a random one, not {word:.40}")
    return int(value)
