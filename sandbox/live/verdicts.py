"""The Turing test's file: every verdict as it is given, and the bots that they have shaped."""

import collections
import contextlib
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from sandbox.errors import InputError
from sandbox.files import check_format

FORMAT = 1
USUAL_FILE = "verdicts.db"
HUMAN, REMOTE_BOT, BUILT_IN = "human", "remote bot", "built-in bot"

_PATIENCE_MS = 60_000  # with a lock, at the end
_APPLICATION = int.from_bytes(b"Evop")
_SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE verdicts (time, judge, judge_kind, target, target_kind, said_human);
    CREATE TABLE bots (name, origin, rules, called_bot, called_human, PRIMARY KEY (name, origin));
    COMMIT;
"""
_TABLES = "SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name IN ('verdicts', 'bots')"
_UNCLEAR = "SELECT rowid FROM verdicts WHERE said_human IS NOT 0 AND said_human IS NOT 1 LIMIT 1"
_STANDINGS = f"""
    SELECT name, kind, total(judged), total(human), total(by_human), total(by_human AND human),
           total(given), total(was_right)
    FROM (
        SELECT target AS name, target_kind AS kind, 1 AS judged, said_human AS human,
               judge_kind = '{HUMAN}' AS by_human, 0 AS given, 0 AS was_right FROM verdicts
        UNION ALL
        SELECT judge, judge_kind, 0, 0, 0, 1, said_human = (target_kind = '{HUMAN}') FROM verdicts
    )
    GROUP BY name, kind ORDER BY total(human) / total(judged) DESC, name, kind
"""


class Player(NamedTuple):
    name: str
    kind: str


class Standing(NamedTuple):
    """A share of no verdicts is None."""

    name: str
    kind: str
    judged: int
    humanness: float | None  # the share of those verdicts that called it a human
    judged_by_humans: int
    humanness_to_humans: float | None
    verdicts: int  # that it gave
    accuracy: float | None


class Life(NamedTuple):
    """Of an evolving bot: its rules, and the verdicts on it since they last changed."""

    rules: str
    called_bot: int = 0
    called_human: int = 0


class Verdicts:
    """Each change is committed at once, and outlives the process however that ends."""

    def __init__(self, path: Path, *, writing: bool = True) -> None:
        self.path = path
        self._pending = collections.deque[tuple[str, tuple[object, ...]]]()
        if not (writing or path.is_file()):
            raise InputError(f"{path}: no such file; `evopitch serve GAME --turing` makes one")
        with self._explained():
            self._db = sqlite3.connect(path.absolute(), timeout=1, isolation_level=None)
            try:
                self._prepare(writing)
            except BaseException:
                self._db.close()
                raise

    def add(self, judge: Player, target: Player, said_human: bool) -> None:
        row = (datetime.now(UTC).isoformat(timespec="seconds"), *judge, *target, said_human)
        self._pending.append(("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?, ?)", row))
        self.flush()

    def life_of(self, name: str, origin: str) -> Life | None:
        """`origin` stands for the rules that it began with."""
        query = "SELECT rules, called_bot, called_human FROM bots WHERE name = ? AND origin = ?"
        with self._explained():
            row = self._db.execute(query, (name, origin)).fetchone()
        if row and (list(map(type, row)) != [str, int, int] or min(row[1:]) < 0):
            raise InputError(f"{self.path}: bots: {name} must have rules and two counts from 0")
        return Life(*row) if row else None

    def keep(self, name: str, origin: str, life: Life) -> None:
        self._pending.append(("REPLACE INTO bots VALUES (?, ?, ?, ?, ?)", (name, origin, *life)))
        self.flush()

    def flush(self) -> None:
        """Changes wait while another program has the file locked."""
        with self._explained():
            try:
                while self._pending:
                    self._db.execute(*self._pending[0])
                    self._pending.popleft()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise

    def standings(self) -> list[Standing]:
        """The most human first."""
        with self._explained():
            for (row,) in self._db.execute(_UNCLEAR):
                raise InputError(f"{self.path}: verdicts, row {row}: said_human must be 0 or 1")
            rows = self._db.execute(_STANDINGS).fetchall()
        return [
            Standing(str(name), str(kind), *_share(a, b), *_share(c, d), *_share(e, f))
            for name, kind, a, b, c, d, e, f in rows
        ]

    def close(self) -> None:
        with contextlib.closing(self._db):
            self._db.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")
            self.flush()
        if self._pending:
            raise InputError(f"{self.path}: is locked, so {len(self._pending)} changes were lost")

    def _prepare(self, writing: bool) -> None:
        def asked(query: str) -> int:
            return self._db.execute(query).fetchone()[0]

        if writing and not asked("SELECT count(*) FROM sqlite_master"):
            self._db.executescript(_SCHEMA)
        if asked("PRAGMA application_id") != _APPLICATION:
            raise InputError(f"{self.path}: is not a file of verdicts")
        check_format(asked("PRAGMA user_version"), FORMAT, self.path)
        if asked(_TABLES) != 2:  # a view in the place of one might never end
            raise InputError(f"{self.path}: must have the tables verdicts and bots")
        if writing:  # so that a commit waits neither for the disk nor for a reader
            for setting in ("journal_mode = WAL", "synchronous = NORMAL", "busy_timeout = 0"):
                self._db.execute(f"PRAGMA {setting}")

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise InputError(f"{self.path}: {error}") from None
        except UnicodeDecodeError:  # SQLite's own complaint quotes the damaged bytes
            raise InputError(f"{self.path}: is damaged: it holds text that is not UTF-8") from None


def read_standings(path: str | Path = USUAL_FILE) -> list[Standing]:
    with contextlib.closing(Verdicts(Path(path), writing=False)) as verdicts:
        return verdicts.standings()


def _share(count: float, part: float) -> tuple[int, float | None]:
    return int(count), part / count if count else None
