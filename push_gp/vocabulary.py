"""The instructions that programs may use, and the translation between their text and points."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from push_gp.instructions import OPERATIONS
from push_gp.limits import RANDOM_NAMES
from push_gp.program import Literal, Program, parse_text, read_literal, write_literal
from push_gp.state import MAX_SLOTS, POINT, Atom

type Points = NDArray[np.void]
type _Row = tuple[int, int, int, float, float, float]  # the fields of a POINT

# In an alphabet for random code, each of these stands for a fresh constant of its type.
CONSTANTS = {f"<{op.name.lower()}>": op for op in Atom if Atom.BOOLEAN <= op <= Atom.NAME}


@dataclass(frozen=True)
class Port:
    """An instruction that the host adds: it reads an input or writes an output."""

    name: str
    op: Atom
    slot: int
    drawn: bool = True  # whether it is in the alphabet from which CODE.RAND draws

    def __post_init__(self) -> None:
        if self.op <= Atom.NAME or self.slot < 0 or self.end > MAX_SLOTS:
            raise ValueError(f"{self.name} must read or write within {MAX_SLOTS} slots")

    @property
    def writes(self) -> bool:
        return self.op >= Atom.WRITE_BOOLEAN

    @property
    def end(self) -> int:
        """The slot just past the last one that it uses."""
        single = self.op.name.endswith(("BOOLEAN", "FLOAT"))
        return self.slot + self.writes + (1 if single else 3)


class Names:
    """Numbers the names of one program."""

    def __init__(self) -> None:
        self._numbers = {name: number for number, name in enumerate(RANDOM_NAMES)}
        self._texts = list(RANDOM_NAMES)

    def number(self, name: str) -> int:
        if name not in self._numbers:
            self._numbers[name] = len(self._texts)
            self._texts.append(name)
        return self._numbers[name]

    def text(self, number: int) -> str:
        if number >= 0:
            return self._texts[number]
        fresh = f"_{-number}"  # made by NAME.RAND
        while fresh in self._numbers:
            fresh = f"_{fresh}"
        return fresh


class Vocabulary:
    """Push 3, VECTOR, and a host's ports."""

    def __init__(self, ports: Iterable[Port] = ()) -> None:
        ports = tuple(ports)
        self.input_slots = max((port.end for port in ports if not port.writes), default=0)
        self.output_slots = max((port.end for port in ports if port.writes), default=0)
        entries = [(o.name, op, 0) for op, o in OPERATIONS.items() if op >= len(Atom)]
        entries += [(port.name, port.op.value, port.slot) for port in ports]
        # In order of name, so that a seed draws the same code however the source is arranged.
        self._rows: dict[str, _Row] = {
            name: (op, 1, slot, 0.0, 0.0, 0.0) for name, op, slot in sorted(entries)
        }
        self._texts = {(op, slot): name for name, op, slot in entries}
        self._spellings = {name.upper(): name for name in self._rows}
        if len(self._spellings) < len(entries):
            raise ValueError("two instructions have the same name")
        self.instructions = tuple(self._rows)
        withheld = {port.name for port in ports if not port.drawn}
        self.drawn = tuple(name for name in self.instructions if name not in withheld)
        self.full_alphabet = self.alphabet([*CONSTANTS, *self.drawn])

    def parse(self, text: str, *, bare_names: bool = False) -> Program:
        """Parse text. A NAME is written `$x`, and any other unknown word is a ParseError.

        With `bare_names` an unknown word is a NAME, as in the Push 3 description.
        """
        return parse_text(text, self._spellings, bare_names=bare_names)

    def bare(self, program: Program) -> str:
        """A program's text without the `$` of each name that reads as a name anyway."""
        return " ".join(
            token[1:] if token[0] == "$" and self._is_bare_name(token[1:]) else token
            for token in program.tokens
        )

    def alphabet(self, entries: Iterable[str]) -> Points:
        """Instructions and CONSTANTS, in the form from which the machine draws random code."""
        rows = self._rows | {text: (op, 1, 0, 0.0, 0.0, 0.0) for text, op in CONSTANTS.items()}
        try:
            return np.array([rows[entry] for entry in entries], dtype=POINT)
        except KeyError as error:
            raise ValueError(f"unknown instruction {error}") from None

    def encode(self, program: Program, names: Names) -> Points:
        rows: list[_Row] = []
        unclosed: list[tuple[int, int]] = []  # a list's index, and its parent's count so far
        count = 0
        for token in program.tokens:
            if bool(rows) != bool(unclosed) or (token == ")" and not unclosed):
                raise _malformed(program)
            if token == ")":
                at, siblings = unclosed.pop()
                rows[at] = (Atom.LIST, len(rows) - at, count, 0.0, 0.0, 0.0)
                count = siblings
            elif token == "(":
                unclosed.append((len(rows), count + 1))
                rows.append((Atom.LIST, 1, 0, 0.0, 0.0, 0.0))
                count = 0
            else:
                rows.append(self._rows.get(token) or _encode_atom(token, names))
                count += 1
        if unclosed or not rows:
            raise _malformed(program)
        return np.array(rows, dtype=POINT)

    def decode(self, heap: Points, at: int, names: Names) -> Program:
        """The code that starts at `heap[at]`."""
        return Program.of(self._tokens(heap[at : at + int(heap[at]["size"])].tolist(), names))

    def _tokens(self, rows: Sequence[Any], names: Names) -> Iterator[str]:
        ends: list[int] = []
        for at, (op, size, number, x, y, z) in enumerate(rows):
            if op == Atom.LIST:
                ends.append(at + size)
                yield "("
            elif op > Atom.NAME:
                yield self._texts[op, number]
            elif op == Atom.NAME:
                yield f"${names.text(number)}"
            else:
                values: tuple[Literal, ...] = (bool(number), number, x, (x, y, z))
                yield write_literal(values[op - Atom.BOOLEAN])
            while ends and ends[-1] == at + 1:
                ends.pop()
                yield ")"

    def _is_bare_name(self, word: str) -> bool:
        return word[0] != "$" and word.upper() not in self._spellings and read_literal(word) is None


def _malformed(program: Program) -> ValueError:
    return ValueError(f"{program.text!r:.60} is not one whole item; make programs with parse")


def _encode_atom(token: str, names: Names) -> _Row:
    if token[0] == "$":
        return (Atom.NAME, 1, names.number(token[1:]), 0.0, 0.0, 0.0)
    match read_literal(token):
        case bool(value):
            return (Atom.BOOLEAN, 1, value, 0.0, 0.0, 0.0)
        case int(value):
            return (Atom.INTEGER, 1, value, 0.0, 0.0, 0.0)
        case float(value):
            return (Atom.FLOAT, 1, 0, value, 0.0, 0.0)
        case (x, y, z):
            return (Atom.VECTOR, 1, 0, x, y, z)
    raise ValueError(f"{token!r} is not in this vocabulary")


STANDARD = Vocabulary()
