"""Dated copies of a room's file, and what is done when that file is replaced under the server."""

from __future__ import annotations

import logging
import sqlite3
import time
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path

from ...core.errors import BeanError
from ...core.text.words import tr
from ..roster import Student, students_in
from . import erasing
from .database import FILE, Database, NotStored, reading

DAYS_KEPT = 5
#: Today's is brought up to date when the class has been quiet for a moment, or failing that after
#: the longer time, since copying holds everybody up.
_QUIET_SECONDS, _FEWEST_SECONDS, _MOST_SECONDS = 5, 60, 600
_DATED, _RESCUED, _FOUND = "room-backup-", "room-rescued-", "room-found-"


def dated_in(folder: Path) -> list[Path]:
    """The latest is last."""
    return sorted(folder.glob(f"{_DATED}????-??-??.sqlite"))


def rescued_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{_RESCUED}*.sqlite"))


class Backups:
    def __init__(self, store: Database) -> None:
        self._store, self._folder = store, store.file.parent
        #: The number of commits that today's has, and that there were a second ago.
        self._copied = self._seen = -1
        self._copied_at = self._changed_at = time.monotonic() - _FEWEST_SECONDS

    def each_second(self) -> None:
        now = time.monotonic()
        if self._store.commits != self._seen:
            self._seen, self._changed_at = self._store.commits, now
        quiet = now - self._changed_at >= _QUIET_SECONDS
        if now - self._copied_at >= (_FEWEST_SECONDS if quiet else _MOST_SECONDS):
            self.bring_up_to_date()

    def bring_up_to_date(self) -> None:
        """Call it between transactions. An empty room must not push out a backup with work."""
        if self._copied == self._store.commits:
            return
        if not students_in(self._store):
            return
        self._copied, self._copied_at = self._store.commits, time.monotonic()
        today = self._folder / f"{_DATED}{date.today()}.sqlite"
        try:
            self._store.copy_to(today)
            for old in dated_in(self._folder)[:-DAYS_KEPT]:
                old.unlink()
        except (OSError, sqlite3.Error) as error:
            logging.error("Today's backup could not be written: %s", error)

    def _copies(self) -> list[Path]:
        starts = (_DATED, _RESCUED, _FOUND)
        return [file for start in starts for file in self._folder.glob(f"{start}*.sqlite")]

    def erase(self, students: list[Student]) -> None:
        for file in self._copies():
            _erase_in(file, students)

    def delete_all(self) -> None:
        for file in self._copies():
            file.unlink()

    def put_back(self) -> bool:
        """If an older copy has been given the file's name, set that aside, and carry on with ours.

        Each server that starts adds to `runs`, so a copy that another has written to is told apart.
        """
        store = self._store
        with suppress(OSError, sqlite3.Error, BeanError):
            if store.is_moved and store.file.exists():
                with reading(self._folder) as found:
                    theirs = found.setting("runs") or [None]
                if theirs[-1] in store.setting("runs"):
                    ours = _named_for_now(self._folder, _RESCUED)
                    store.copy_to(ours)
                    store.close()
                    store.file.replace(_named_for_now(self._folder, _FOUND))
                    ours.replace(store.file)
                    store.open()
                    return True
        return False

    def rescue(self) -> Path | None:
        """Keep the latest of our own work where no later backup will replace it."""
        rescued, dated = _named_for_now(self._folder, _RESCUED), dated_in(self._folder)
        with suppress(OSError, sqlite3.Error):
            if self._store.is_moved:
                self._store.copy_to(rescued)
            elif dated:  # It was written over where it lay.
                dated[-1].replace(rescued)
        return rescued if rescued.exists() else None


def _named_for_now(folder: Path, start: str) -> Path:
    return folder / f"{start}{datetime.now():%Y-%m-%d-%H%M%S}.sqlite"


def _erase_in(file: Path, students: list[Student]) -> None:
    """They are known by their seeds, since an older copy may have given their numbers to others."""
    seeds = {seed for student in students for seed in (student.seed, *student.merged)}
    if not seeds:
        return
    try:
        with closing(Database(file, stamped=False)) as copy:
            everybody = students_in(copy, even_if_removed=True)
            erasing.erase(copy, {student.id for student in everybody if student.seed in seeds})
            copy.commit()
    except (BeanError, NotStored, sqlite3.Error) as error:
        logging.error("A student could not be deleted from %s: %s", file.name, error)


def _stamp_of(file: Path) -> int:
    with reading(file.parent, file.name) as copy:
        return copy.stamp


def rescue_later_work(store: Database) -> str:
    """As a room starts. Its file may have been deleted, or an earlier copy put in its place.

    The latest backup is then kept where no other will replace it. Returns what to tell the teacher.
    """
    folder = store.file.parent
    with suppress(OSError, BeanError):
        kept = max([store.stamp, *map(_stamp_of, rescued_in(folder))])
        for latest in dated_in(folder)[-1:]:
            if _stamp_of(latest) > kept:
                latest.replace(_named_for_now(folder, _RESCUED))
    if rescued := rescued_in(folder):
        return tr(
            "{file} has been replaced or deleted. The work up to then is in {rescued}. To go "
            "back to it, stop the room, and rename it to {file}. Otherwise delete it.",
            file=FILE,
            rescued=rescued[-1].name,
        )
    return ""
