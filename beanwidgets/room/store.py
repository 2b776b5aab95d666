"""A room's database. docs/files.md describes the tables."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ..core.errors import BeanError

FILE = "room.sqlite"
VERSION = 1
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
PRAGMA user_version = {VERSION};
COMMIT;
"""
#: Work goes on only once this much can be written, or the room would stop again at once.
_ROOM_TO_SPARE = 500_000


class NotStored(Exception):
    """Everything since the last commit has been undone."""


class Reader:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, values).fetchall()


class Store(Reader):
    """Writes gather in one transaction, and none is safe until `commit` has returned."""

    def __init__(self, folder: Path) -> None:
        file = self.file = folder / FILE
        with _explaining(file):
            # It holds secrets and children's work. SQLite gives its other files the same mode.
            os.close(os.open(file, os.O_CREAT | os.O_RDWR, 0o600))
            super().__init__(sqlite3.connect(file, isolation_level=None, timeout=5))
            if _is_blank(self._connection):
                self._connection.executescript(_SCHEMA)
            _check_version(self._connection, file)
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
                self._connection.execute(f"PRAGMA {pragma}")
            self._connection.execute("PRAGMA busy_timeout = 200")
        #: Goes up with every write.
        self.writes = 0
        self._failure: sqlite3.Error | None = None
        self._to_scrub = False

    def write(self, statement: str, *values: object) -> None:
        """A failure is kept for `commit` to raise, so that callers have only that one to handle."""
        self.writes += 1
        if self._failure is not None:
            return
        try:
            if not self._connection.in_transaction:
                self._connection.execute("BEGIN")
            self._connection.execute(statement, [_storable(value) for value in values])
        except sqlite3.Error as error:
            self._failure = error

    def commit(self) -> None:
        failure, self._failure = self._failure, None
        try:
            if failure is not None:
                raise failure
            self._connection.commit()
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                self._connection.rollback()
            raise NotStored(str(error)) from None
        if self._to_scrub:
            with suppress(sqlite3.Error):
                self._to_scrub = bool(self.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0])

    def scrub(self) -> None:
        """After the next commit, what was deleted is in none of the files."""
        self._to_scrub = True

    def has_room(self) -> bool:
        try:
            self.write("REPLACE INTO settings VALUES ('trial', ?)", f'"{" " * _ROOM_TO_SPARE}"')
            self.commit()
            self.write("DELETE FROM settings WHERE name = 'trial'")
            self.commit()
        except NotStored:
            return False
        return True

    def close(self) -> None:
        self._connection.close()


@contextmanager
def reading(folder: Path) -> Iterator[Reader]:
    """The room as it was at one moment, whether or not its server is running."""
    file = folder / FILE
    if not file.is_file():
        raise BeanError(f"There is no room in {str(folder)!r}. Was the folder moved or deleted?")
    with _explaining(file), closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("BEGIN")
        _check_version(connection, file)
        yield Reader(connection)


def _storable(value: object) -> object:
    # Half of a surrogate pair, as a cut emoji leaves, must not stop the rest from being saved.
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value


def _is_blank(connection: sqlite3.Connection) -> bool:
    return not connection.execute("SELECT 1 FROM sqlite_master").fetchone()


def _check_version(connection: sqlite3.Connection, file: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
        raise BeanError(f"{str(file)!r} is not a room's file. Choose another folder.")
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise BeanError(
            f"{str(file)!r} was saved by a newer beanwidgets (format {version}; this one reads up "
            f"to {VERSION}). Upgrade beanwidgets to open it."
        )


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
            f"{str(file)!r} is damaged ({error}). It has been left as it is. Put back a copy, or "
            "choose another folder."
        ) from None
