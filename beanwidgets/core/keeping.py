"""For files that hold someone's work, and that two kernels may be writing."""

from __future__ import annotations

import os
import re
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from .errors import BeanError
from .files import read_bytes, write_bytes

MAX_BYTES = 20_000_000
#: A write takes milliseconds, so a lock this many seconds old was left by a kernel that died.
_ABANDONED = 3.0


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Make other kernels wait while this one reads a file and writes it back."""
    # A folder is made atomically on every file system, a school's network drive included.
    lock = path.with_name(f".beanwidgets-{zlib.crc32(ascii(path.name).lower().encode()):x}.lock")
    _wait_for(lock)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.rmdir()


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


def replace_keeping(path: Path, old: bytes, new: bytes, series: Path | None = None) -> Path:
    """Write `new`, with `old` kept under a numbered name. If that fails, nothing has changed."""
    kept = write_bytes(next_numbered(series or path), old)
    try:
        write_bytes(path, new)
    except Exception:
        with suppress(OSError):
            kept.unlink()
        raise
    return kept


def short_name(path: Path) -> str:
    """A path as it would be typed in the notebook."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
