"""One server to a folder. The system frees the lock when a process dies, however it dies."""

from __future__ import annotations

import sqlite3
from pathlib import Path

from ..core.errors import BeanError

FILE = "room.lock"


def take(folder: Path, patience: float = 0) -> sqlite3.Connection | None:
    """It is held until the connection is closed. None if somebody else has it.

    An empty database stands in for a lock file, since SQLite can lock one on every system.
    """
    connection = None
    try:
        connection = sqlite3.connect(folder / FILE, isolation_level=None, timeout=patience)
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if connection is not None:
            connection.close()
        if "locked" in str(error):
            return None
        raise BeanError(
            f"A room cannot be kept in {str(folder)!r}: {error}. Choose a folder that you may "
            "write to, on a disk with some space."
        ) from None
    return connection


def is_held(folder: Path) -> bool:
    if not (folder / FILE).is_file():
        return False
    connection = take(folder)
    if connection is not None:
        connection.close()
    return connection is None
