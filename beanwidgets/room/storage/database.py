"""A room's database. docs/files.md describes the tables."""

from __future__ import annotations

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ...core.errors import BeanError
from ...core.offload import note_change

FILE = "room.sqlite"
VERSION = 5
#: "BEAN", which tells our file from any other of SQLite's.
APPLICATION = 0x4245414E

_SCHEMA = f"""
BEGIN;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE lessons (name TEXT PRIMARY KEY, file TEXT NOT NULL, source TEXT NOT NULL);
CREATE TABLE students (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, secret TEXT NOT NULL, desk TEXT NOT NULL
);
CREATE TABLE progress (
    student INTEGER, lesson TEXT, progress TEXT NOT NULL, PRIMARY KEY (student, lesson)
);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY, plan TEXT NOT NULL, ready TEXT NOT NULL,
    game TEXT, setting TEXT, length INTEGER
);
CREATE TABLE side_games (
    student INTEGER, place TEXT, game TEXT NOT NULL, PRIMARY KEY (student, place)
);
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = 2;
COMMIT;
"""
#: Version 1 has the same tables as 2, and 4 as 5.
#: `Roster` and `RoomState` fill in what the rows lack.
_UPGRADE = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS totals (
    student INTEGER, lesson TEXT, marks INTEGER, out_of INTEGER, writing TEXT, states TEXT,
    PRIMARY KEY (student, lesson)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS tests (name TEXT PRIMARY KEY, test TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS other_attempts (
    student INTEGER, lesson TEXT, seed TEXT, progress TEXT NOT NULL,
    PRIMARY KEY (student, lesson, seed)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_PRAGMAS = (
    "journal_mode = PERSIST",  # Making a new journal for each commit would take twice as long.
    "synchronous = FULL",
    "fullfsync = ON",  # Without it, a Mac leaves what was synced in the drive's own cache.
    "secure_delete = ON",
    "busy_timeout = 2000",
)
#: Work goes on only once this much can be written, or the room would stop again at once.
_ROOM_TO_SPARE = 500_000


class NotStored(Exception):
    """Everything since the last commit has been undone."""


class Displaced(NotStored):
    """The file is no longer the one that this server was writing."""


class Reader:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, list(map(_storable, values))).fetchall()

    def setting(self, name: str) -> Any:
        rows = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    @property
    def stamp(self) -> int:
        """The time of the last commit, in nanoseconds. Each is later than the one before."""
        return int(self.setting("stamp") or 0)


class Database(Reader):
    """Writes gather in one transaction, and none is safe until `commit` has returned.

    It uses a rollback journal, and not WAL. The one file then holds everything after each commit,
    and works in a network folder, and no side file can be applied to a copy put in its place.
    """

    def __init__(self, file: Path, *, stamped: bool = True) -> None:
        """A backup is not `stamped`, since deleting a student from it makes it no later."""
        self.file, self._stamped = file, stamped
        #: These go up with every write, and with every commit that had one.
        self.writes = self.commits = 0
        #: Each commit leaves a new stamp in the file. Any other there is another writer's.
        self._next_stamp = 0
        self.open()

    def open(self) -> None:
        file = self.file
        self._failure: Exception | None = None
        with _explaining(file):
            # It holds secrets and children's work. SQLite gives its journal the same mode.
            os.close(os.open(file, os.O_CREAT | os.O_RDWR, 0o600))
            super().__init__(sqlite3.connect(file, isolation_level=None, timeout=5))
            if _is_blank(self._connection):
                self._connection.executescript(_SCHEMA)
            version = _checked_version(self._connection, file)
            for pragma in _PRAGMAS:
                self._connection.execute(f"PRAGMA {pragma}")
            if version < VERSION:
                self._connection.executescript(_UPGRADE)
            self._opened, self._stamp = file.stat(), self.stamp

    @property
    def is_moved(self) -> bool:
        """The file that is open has been deleted, or another has been given its name."""
        try:
            return not os.path.samestat(self._opened, self.file.stat())
        except FileNotFoundError:
            return True
        except OSError:  # A network drive may be out of reach for a moment.
            return False

    def _check_is_ours(self) -> None:
        if self.is_moved or self.stamp != self._stamp:
            raise Displaced(f"{self.file.name} has been replaced")

    def tend(self) -> None:
        """Call it every second. The next `commit` then fails if the file is no longer ours."""
        try:
            if not self._connection.in_transaction:
                self._check_is_ours()
                self._drop_journal()
        except (sqlite3.Error, Displaced) as error:
            self._failure = error

    def _drop_journal(self) -> None:
        """It is not needed between commits, and it may hold work that has been deleted."""
        for mode in ("DELETE", "PERSIST"):
            self.rows(f"PRAGMA journal_mode = {mode}")

    def write(self, statement: str, *values: object) -> None:
        """A failure is kept for `commit` to raise, so that callers have only that one to handle."""
        self.writes += 1
        note_change()
        if self._failure is not None:
            return
        try:
            if not self._connection.in_transaction:
                self._begin()
            self._connection.execute(statement, [_storable(value) for value in values])
        except (sqlite3.Error, Displaced) as error:
            self._failure = error

    def _begin(self) -> None:
        self._connection.execute("BEGIN IMMEDIATE")
        self._check_is_ours()
        self._next_stamp = max(time.time_ns(), self._stamp + 1) if self._stamped else self._stamp
        self._connection.execute("REPLACE INTO settings VALUES ('stamp', ?)", [self._next_stamp])

    def commit(self) -> None:
        failure, self._failure = self._failure, None
        try:
            if failure is not None:
                raise failure
            if self._connection.in_transaction:
                self._connection.commit()
                self._stamp, self.commits = self._next_stamp, self.commits + 1
                self._check_is_ours()
        except (sqlite3.Error, Displaced) as error:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            # SQLite's own word for a file that is no database, or no longer a whole one.
            spoilt = type(error) in (sqlite3.DatabaseError, Displaced) or self.is_moved
            raise (Displaced if spoilt else NotStored)(str(error)) from None

    def empty(self) -> None:
        """Every table but the settings."""
        for (table,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if table != "settings":
                self.write(f"DELETE FROM {table}")

    def has_room(self) -> bool:
        try:
            self.write("REPLACE INTO settings VALUES ('trial', ?)", f'"{" " * _ROOM_TO_SPARE}"')
            self.commit()
            self.write("DELETE FROM settings WHERE name = 'trial'")
            self.commit()
        except NotStored:
            return False
        return True

    def copy_to(self, file: Path) -> None:
        """All or nothing. Raises OSError or sqlite3.Error."""
        draft = file.with_name(".room-copy.tmp")
        draft.unlink(missing_ok=True)
        try:
            draft.touch(0o600)
            with closing(sqlite3.connect(draft)) as copy:
                self._connection.backup(copy)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)

    def close(self) -> None:
        self.tend()
        self._connection.close()


@contextmanager
def reading(folder: Path, name: str = FILE) -> Iterator[Reader]:
    """The room as it was at one moment, whether or not its server is running.

    The server cannot commit meanwhile, so fetch the rows here, and work on them afterwards.
    """
    file = folder / name
    if not file.is_file():
        raise BeanError(f"There is no room in {str(folder)!r}. Was the folder moved or deleted?")
    with _explaining(file), closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("BEGIN")
        _checked_version(connection, file)
        yield Reader(connection)


def _storable(value: object) -> object:
    # Half of a surrogate pair, as a cut emoji leaves, must not stop the rest from being saved.
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value


def _is_blank(connection: sqlite3.Connection) -> bool:
    return not connection.execute("SELECT 1 FROM sqlite_master").fetchone()


def _checked_version(connection: sqlite3.Connection, file: Path) -> int:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
        raise BeanError(f"{str(file)!r} is not a room's file. Choose another folder.")
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise BeanError(
            f"{str(file)!r} was saved by a newer beanwidgets (format {version}; this one reads up "
            f"to {VERSION}). Upgrade beanwidgets to open it."
        )
    return version


@contextmanager
def _explaining(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BeanError(
            f"{str(file)!r} cannot be opened: {str(reason).lower()}. Check that the disk has "
            "room, and that you may write to the folder."
        ) from None
    except sqlite3.DatabaseError as error:
        raise BeanError(
            f"{str(file)!r} is damaged ({error}). It has been left as it is. Put a backup from "
            "beside it in its place, or choose another folder."
        ) from None
