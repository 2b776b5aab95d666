"""The one way to rewrite a file that holds someone's work, and that two kernels may be writing."""

from __future__ import annotations

import os
import re
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ..errors import BeanError
from .files import read_bytes, write_bytes

MAX_BYTES = 20_000_000
#: A write takes milliseconds, so a lock this many seconds old was left by a kernel that died.
_ABANDONED = 3.0
#: A draft or a lock that nobody has come back for in this many seconds is litter.
_LITTER_SECONDS = 60
_OURS = re.compile(r"\.beanwidgets-\w+\.(tmp|lock)")


class WorkFile:
    """Lock it, read it, merge that with your own work, and write. Nothing in it is ever lost.

    Whatever a write does not cover is first copied to a numbered name, such as game-1.json. The
    numbers are added to `series`, which is the file's own path unless it is given.
    """

    def __init__(self, path: Path, series: Path | None = None) -> None:
        self.path, self.series = path, series or path
        #: What we have read or written there, and so may write over.
        self.known: tuple[bytes, ...] = ()
        self._has_tidied = False

    def _hidden(self, ending: str) -> Path:
        name = zlib.crc32(ascii(self.series.name).lower().encode())
        return self.path.with_name(f".beanwidgets-{name:x}.{ending}")

    @contextmanager
    def locked(self) -> Iterator[bytes | None]:
        """Gives what the file holds, and makes other kernels wait."""
        # A folder is made atomically on every file system, a school's network drive included.
        lock = self._hidden("lock")
        _wait_for(lock)
        try:
            yield contents(self.path)
        finally:
            with suppress(OSError):
                lock.rmdir()

    def write(
        self, data: bytes, covers: Callable[[bytes], bool] = lambda held: False
    ) -> Path | None:
        """Call it while locked. Returns where the old contents were kept, if they had to be.

        `covers(held)` says whether `data` has all that matters of some contents that are not known.
        """
        held, kept = contents(self.path), None
        if held is not None and held not in (*self.known, data) and not covers(held):
            kept = write_bytes(next_numbered(self.series), held)
        before, self.known = self.known, (*self.known, data)  # An interrupt may leave either one.
        try:
            # The draft's name is always the same, so one that a kill has left is used up.
            write_bytes(self.path, data, draft=self._hidden("tmp"))
        except Exception:
            self.known = before
            if kept is not None:
                with suppress(OSError):
                    kept.unlink()
            raise
        self.known = (data,)
        if not self._has_tidied:
            self._has_tidied = True
            _clear_litter(self.path)
        return kept


def _clear_litter(fresh: Path) -> None:
    """Ages are measured from a file just written, since a network drive has a clock of its own."""
    with suppress(OSError):
        now = fresh.stat().st_mtime
        for file in fresh.parent.iterdir():
            with suppress(OSError):
                if _OURS.fullmatch(file.name) and now - file.stat().st_mtime > _LITTER_SECONDS:
                    (file.rmdir if file.is_dir() else file.unlink)()


def _wait_for(lock: Path) -> None:
    # Its age is timed here, because a network drive's clock may not agree with this one.
    holder, since = None, time.monotonic()
    while time.monotonic() - since < _ABANDONED:
        try:
            return lock.mkdir()
        except FileExistsError:
            time.sleep(0.005)
        except OSError:  # The write will fail too, and say why.
            return
        with suppress(OSError):
            if (made := lock.stat().st_mtime_ns) != holder:
                holder, since = made, time.monotonic()


def contents(path: Path) -> bytes | None:
    """What a file holds, or None if there is no such file."""
    try:
        there = path.is_file()
    except (OSError, UnicodeError):
        return None
    return read_bytes(path, MAX_BYTES) if there else None


def check_writable(path: Path) -> None:
    if not os.access(path.parent, os.W_OK):
        raise BeanError(f"The folder {str(path.parent)!r} is missing, or cannot be written to.")


def numbered(path: Path) -> list[Path]:
    """For game.json, those of game-1.json, game-2.json... that exist. The highest is first."""
    pattern = re.compile(rf"{re.escape(path.stem)}-(\d{{1,9}}){re.escape(path.suffix)}")
    try:
        matches = [pattern.fullmatch(file.name) for file in path.parent.iterdir()]
    except OSError:
        return []
    found = sorted(((int(match[1]), match[0]) for match in matches if match), reverse=True)
    return [path.with_name(name) for _, name in found]


def next_numbered(path: Path) -> Path:
    """A free name, numbered higher than any other, so that the numbers give the order."""
    highest = [int(file.stem.rpartition("-")[2]) for file in numbered(path)[:1]]
    names = (path.with_name(f"{path.stem}-{n}{path.suffix}") for n in count(sum(highest) + 1))
    return next(name for name in names if not name.exists())


def short_name(path: Path) -> str:
    """A path as it would be typed in the notebook."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
