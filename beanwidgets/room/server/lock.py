"""One server to a folder. The system frees the lock when a process dies, however it dies."""

from __future__ import annotations

import os
import socket
import sqlite3
from contextlib import suppress
from pathlib import Path

from ...core.errors import BeanError
from ..storage.database import reading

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
    if (folder / FILE).is_file():
        connection = take(folder)
        if connection is None:
            return True
        connection.close()
    return has_a_server(folder)


def has_a_server(folder: Path) -> bool:
    """By what the database says, since somebody may have deleted the lock's file."""
    try:
        with reading(folder) as store:
            pid, process = store.setting("pid"), store.setting("process")
    except BeanError:
        return False
    return bool(process) and pid != os.getpid() and process == name_of_process(pid, folder)


def name_of_process(pid: int, folder: Path) -> str:
    """Empty if it has ended. No other process, and no copy of the folder, gives the same."""
    import psutil

    with suppress(psutil.Error, OSError):
        process = psutil.Process(pid)
        if process.status() != psutil.STATUS_ZOMBIE:
            return f"{socket.gethostname()} {process.create_time():.0f} {folder.resolve()}"
    return ""
