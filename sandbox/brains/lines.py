"""Brains that are written as lines of words, and errors that name the line."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from push_gp import Program
from sandbox.brains.push.vocabulary import vocabulary
from sandbox.errors import check_range, unknown
from sandbox.game import Game

MAX_LINES = 5000
MAX_BODY_POINTS = 1000

_NAME = re.compile(r"[a-z][a-z0-9_.?-]{0,39}", re.IGNORECASE | re.ASCII)


class LineError(ValueError):
    def __init__(self, read: list[str], cause: str) -> None:
        """`read` are the lines so far, of which the last is at fault."""
        super().__init__(read, cause)
        self.read, self.cause = read, cause

    def __str__(self) -> str:
        return f"line {len(self.read)}: {self.cause}"

    def place_in(self, path: Path, key: str) -> str:
        """Its line in the TOML file that holds these as the value of that key."""
        text = path.read_text("utf-8-sig")
        start = re.search(rf"^[^#\n]*\b{key}\W*=", text, re.IGNORECASE | re.MULTILINE)
        at = start.end() if start else 0
        for line in self.read:
            if (at := text.find(line, at)) < 0:  # it is written with escapes
                return f"line {len(self.read)} of {key}"
            at += len(line)
        return f"line {text.count(chr(10), 0, at) + 1}"


class Lines:
    """Of one text or a list of texts. What follows a # is a comment."""

    def __init__(self, value: object) -> None:
        texts = [value] if isinstance(value, str) else value
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise ValueError('it is lines of text between """ and """, or a list of lines')
        self._lines = [line.strip() for text in texts for line in text.split("\n")]
        check_range("the number of lines", len(self._lines), 0, MAX_LINES)

    def __iter__(self) -> Iterator[tuple[int, str]]:
        """Those that say anything, with their numbers."""
        for number, line in enumerate(self._lines, 1):
            if said := line.partition("#")[0].strip():
                yield number, said

    @contextmanager
    def blaming(self, number: int) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise LineError(self._lines[:number], str(error)) from None


def new_name(what: str, name: str, taken: Collection[str], most: int) -> str:
    """`taken` are in lower case, and so is the result."""
    if not _NAME.fullmatch(name):
        raise ValueError(f"a name is a letter and up to 39 of a-z 0-9 _ . ? -, not {name!r:.50}")
    if name.lower() in taken:
        raise ValueError(f"the {what} {name} is given twice")
    check_room(what, taken, most)
    return name.lower()


def check_room(what: str, found: Collection[object], most: int) -> None:
    if len(found) >= most:
        raise ValueError(f"there may be at most {most} {what}s")


def named[T](what: str, name: str, known: Mapping[str, T]) -> T:
    if not known:
        raise ValueError(f"the {what} {name:.50} must be declared before this line")
    if name.lower() not in known:
        raise unknown(what, name.lower(), known)
    return known[name.lower()]


def sense_name(game: Game, name: str) -> str:
    return named("sense", name, {sense.lower(): sense for sense in game.senses.by_name})


def number(word: str, low: float = -1e9, high: float = 1e9) -> float:
    try:
        value = float(word)
    except ValueError:
        raise ValueError(f"{word!r:.40} is not a number") from None
    if not low <= value <= high:
        raise ValueError(f"the number must be from {low:,.10g} to {high:,.10g}, not {word:.40}")
    return value


def written(value: float) -> str:
    return repr(value).removesuffix(".0")


def longer_body(game: Game, body: tuple[Program, ...], text: str) -> tuple[Program, ...]:
    """With the Push code of one more `does` line."""
    try:
        body = (*body, vocabulary(game).parse(text))
    except ValueError as error:
        raise ValueError(re.sub(r"^column \d+ of the program: ", "", str(error))) from None
    check_range("the points of code", joined(body).points, 0, MAX_BODY_POINTS)
    return body


def joined(body: tuple[Program, ...]) -> Program:
    return Program.of(["(", *(part.text for part in body), ")"])
