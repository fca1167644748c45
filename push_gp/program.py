"""A Push program as text: the parser, and the one canonical way in which it is printed."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from push_gp.limits import (
    MAX_COMPONENT,
    MAX_FLOAT,
    MAX_INTEGER,
    MAX_PROGRAM_CHARACTERS,
    MAX_PROGRAM_POINTS,
)

type Literal = bool | int | float | tuple[float, float, float]

_TOKEN = re.compile(r"[()]|[^\s()]+")
_INTEGER = re.compile(r"[+-]?[0-9]+")
_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_FLOAT = re.compile(_NUMBER)
_VECTOR = re.compile(f"{_NUMBER}:{_NUMBER}:{_NUMBER}")


class ParseError(ValueError):
    """Text that is not a Push program. The message gives the place and the cause."""


@dataclass(frozen=True, slots=True)
class Program:
    """Canonical text: single spaces, each instruction's own spelling, and `$` before a name."""

    text: str

    @classmethod
    def of(cls, tokens: Iterable[str]) -> Program:
        return cls(" ".join(tokens))

    @property
    def tokens(self) -> list[str]:
        return self.text.split()

    @property
    def points(self) -> int:
        """Its size: one for each atom and one for each list."""
        return self.text.count(" ") + 1 - self.text.count(")")

    def __str__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[type[Program], tuple[str]]:
        return Program, (self.text,)  # several times as fast to send as a dataclass's own way


def read_literal(token: str) -> Literal | None:
    """The value that a token spells, or None if it is not a literal."""
    if token.upper() in ("TRUE", "FALSE"):
        return token.upper() == "TRUE"
    if _INTEGER.fullmatch(token):
        # Too many digits for any INTEGER: as a float it fails the check of range just the same.
        return int(token) if len(token) < 400 else float(token)
    if _FLOAT.fullmatch(token):
        return float(token)
    if _VECTOR.fullmatch(token):
        x, y, z = map(float, token.split(":"))
        return x, y, z
    return None


def write_literal(value: Literal) -> str:
    """The token for a value. Raises ValueError for one that the machine cannot hold."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, tuple):
        return ":".join(_write_number(part, MAX_COMPONENT) for part in value)
    return _write_number(value, MAX_INTEGER if isinstance(value, int) else MAX_FLOAT)


def _write_number(value: float, bound: float) -> str:
    if not abs(value) <= bound:
        raise ValueError(f"a number here must be finite and within ±{bound:.4g}")
    return repr(value)


def parse_text(text: str, spellings: Mapping[str, str], *, bare_names: bool) -> Program:
    """Parse a program whose instructions are `spellings`, keyed in upper case.

    Several items side by side, or none, are read as a list of them.
    """
    if len(text) > MAX_PROGRAM_CHARACTERS:
        raise ParseError(f"a program may have at most {MAX_PROGRAM_CHARACTERS:,} characters")
    tokens: list[str] = []
    unclosed: list[re.Match[str]] = []
    items = 0
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == ")":
            if not unclosed:
                raise _error(match, "this ')' closes nothing")
            unclosed.pop()
        else:
            items += not unclosed
            if token == "(":
                unclosed.append(match)
            else:
                token = spellings.get(token.upper()) or _atom(match, spellings, bare_names)
        tokens.append(token)
    if unclosed:
        raise _error(unclosed[-1], "this '(' is never closed")
    program = Program.of(tokens if items == 1 else ["(", *tokens, ")"])
    if program.points > MAX_PROGRAM_POINTS:
        raise ParseError(
            f"a program may have at most {MAX_PROGRAM_POINTS:,} points; this has {program.points:,}"
        )
    return program


def _atom(match: re.Match[str], spellings: Mapping[str, str], bare_names: bool) -> str:
    token = match[0]
    shown = token if len(token) <= 60 else token[:60] + "..."
    value = read_literal(token)
    if value is not None:
        try:
            return write_literal(value)
        except ValueError as error:
            raise _error(match, f"{shown} is out of range: {error}") from None
    if token.startswith("$") and len(token) > 1:
        return token
    if bare_names:
        return f"${token}"
    close = difflib.get_close_matches(shown.upper(), spellings, n=1)
    advice = f"did you mean {spellings[close[0]]!r}?" if close else "a NAME is written as $name"
    raise _error(match, f"unknown instruction {shown!r}; {advice}")


def _error(match: re.Match[str], cause: str) -> ParseError:
    before = match.string[: match.start()]
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    place = f"line {line}, column {column}" if "\n" in match.string else f"column {column}"
    return ParseError(f"{place} of the program: {cause}")
