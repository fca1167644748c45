"""Rewrite the reference tables in the docs from the declarations that they describe."""

import itertools
import json
import re
from collections.abc import Sequence
from pathlib import Path

from sandbox.config import config_model
from sandbox.faculties import MEMORY, TALK
from sandbox.files import flatten
from sandbox.game import Game, find_game
from sandbox.settings import fields

Row = Sequence[str]

_MARKED = re.compile(r"(<!-- table: (\w+) (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_ON_FOOT = ("tag", "arena")  # the rows that these share are listed once, as the game `walking`
_OPTIONAL = {"faculties": (MEMORY, TALK), "tactics": ("tactical_senses",), "turing": ("turing",)}
_OWN_TABLE = ("weapons", "push", "neat", "network", "fuzzy")  # sections of the settings


def refreshed(page: str) -> str:
    """A page with each `<!-- table: GAME KIND -->` block filled in."""
    return _MARKED.sub(lambda found: found[1] + _table(found[2], found[3]) + found[4], page)


def _table(name: str, kind: str) -> str:
    header, *body = _rows(find_game(_ON_FOOT[0] if name == "walking" else name), kind)
    if name in (*_ON_FOOT, "walking"):
        tag, arena = (_rows(find_game(game), kind) for game in _ON_FOOT)
        body = [row for row in body if (row in tag and row in arena) == (name == "walking")]
    if kind == "weapons":
        header, *body = _side_by_side(body)
    if all(row[-1] == "all" for row in body):  # there are no roles to tell apart
        header, *body = (row[:-1] for row in (header, *body))
    rows = (header, ["---"] * len(header), *_folded(body))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _rows(game: Game, kind: str) -> list[Row]:
    """The first is the header."""
    if kind in ("senses", "actions"):
        rows = [
            (f"`{s.name}`", s.kind.value, s.help, ", ".join(s.roles) or "all")
            for s in getattr(game, kind)
        ]
        return [("Name", "Type", "Meaning", "Bred into"), *rows]
    if kind in _OPTIONAL:
        rows = [
            (f"`{s.name}`", f"{s.kind.value} {type(s).__name__.lower()}", s.help)
            for extra in _OPTIONAL[kind]
            for table in (game.senses, game.actions)
            for s in table.by_name.values()
            if s.extra == extra
        ]
        return [("Name", "Type", "Meaning"), *rows]
    if kind == "events":
        rows = [(f"`{event.name}`", f"`{event.tally}`", event.help) for event in game.events]
        return [("Event", "In `stats`", "Meaning"), *rows]
    model, rules = config_model(game), dict(fields(game.settings))
    defaults = flatten(model().model_dump(), game.name)

    def table_of(key: str) -> str:
        section = key.split(".")[0]
        return section if section in _OWN_TABLE else "rules" if key in rules else "run"

    rows = [
        (f"`{key}`", json.dumps(defaults[key]), field.description)
        for key, field in fields(model)
        if table_of(key) == kind
    ]
    return [("Setting", "Default", "Meaning"), *rows]


def _side_by_side(settings: list[Row]) -> list[Row]:
    """Settings named SECTION.NAME.KEY, with a column for each name and a row for each key."""
    values, meanings = {}, {}
    for setting, default, meaning in settings:
        section, name, key = setting.strip("`").split(".")
        values.setdefault(f"`{name}`", {})[key], meanings[key] = default, meaning
    rows = [
        (f"`{section}.NAME.{key}`", *(column[key] for column in values.values()), meaning)
        for key, meaning in meanings.items()
    ]
    return [("Setting", *values, "Meaning"), *rows]


def _folded(rows: list[Row]) -> list[Row]:
    """Four or more rows in succession that differ by one word of their meaning become one."""
    for start, length in itertools.product(range(len(rows)), range(len(rows), 3, -1)):
        group = rows[start : start + length]
        words = [re.findall(r"[\w°]+|.", row[-1]) for row in group]
        if len(group) < length or len({len(each) for each in words}) > 1:
            continue
        choices = [list(dict.fromkeys(place)) for place in zip(*words, strict=True)]
        if [len(each) for each in choices if len(each) > 1] == [length]:
            meaning = "".join(
                f"{', '.join(others)} or {last}" if others else last for *others, last in choices
            )
            cells = [", ".join(dict.fromkeys(column)) for column in zip(*group, strict=True)]
            return [*rows[:start], (*cells[:-1], meaning), *_folded(rows[start + length :])]
    return rows


if __name__ == "__main__":
    for path in Path(__file__).parent.glob("*.md"):
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
