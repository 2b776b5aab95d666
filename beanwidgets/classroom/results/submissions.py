"""The files that a class handed in: in a folder, or in the zip that a school platform exports."""

from __future__ import annotations

import io
import os
import re
import time
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ...core.errors import BeanError
from ...core.storage import saves
from ...core.storage.files import read_bytes
from .. import names

MAX_FILES = 2000
MAX_BYTES = 200_000_000
#: A lesson's progress, with twenty games in it, is about a fifth of this.
MAX_FILE_BYTES = 2_000_000
#: Honest work shrinks about ten times in a zip.
_MOST_SHRINKAGE = 40
#: A platform's zip may hold a zip from each student, and no deeper one.
MAX_ZIPS = 2
_LIMITS = f"{MAX_FILES:,} files, or over {MAX_BYTES // 10**6} MB of them"

_LITTER = re.compile(
    r"\..*|~\$.*|__macosx|__pycache__|(eh)?thumbs\.db|desktop\.ini|icon\r?|.*zone\.identifier"
    r"|\$recycle\.bin|system volume information",
    re.IGNORECASE | re.DOTALL,
)
_ATTEMPT_FOLDER = re.compile(
    r"(?:version|attempt) ?(\d{1,4})|(?:working|submitted) files", re.IGNORECASE
)
#: Some platforms put every file in one folder, and add the student's account to its name.
_ACCOUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^[^\W\d_]+_(?:late_)?(\d+)_\d+_",
        r"^.+?_([^_]+)_attempt_[\d-]+_",
        r"(?:(?<=answers)|(?<=game)|(?<=rolls)|(?<=progress)|(?<=[\d)])) - (\D+)$",
    )
]
_HANDED_IN = re.compile(r"[ _](answers|game|rolls|progress)(-\d+)?$")
_COPY = re.compile(r" ?\((\d{1,4})\)$| - copy$| copy$", re.IGNORECASE)


@dataclass(frozen=True, order=True)
class Submission:
    #: Its path from the top of the folder or zip.
    name: str
    data: bytes
    modified: float

    @cached_property
    def place(self) -> tuple[str, ...]:
        """What tells two students of one name apart: their folders, or a platform's number."""
        path = PurePosixPath(self.name)
        folders = [
            _COPY.sub("", part.removesuffix(".zip")) if part.endswith(".zip") else part
            for part in path.parent.parts
            if not _ATTEMPT_FOLDER.fullmatch(part)
        ]
        return (*folders, *self.account)

    @property
    def account(self) -> tuple[str, ...]:
        """The student's at a platform, if that has added it to the file's name."""
        return self._title_and_account()[1:]

    @cached_property
    def title(self) -> str:
        """The name that the student gave it, without what a platform or a browser added."""
        return self._title_and_account()[0]

    def _title_and_account(self) -> tuple[str, ...]:
        stem, accounts = _COPY.sub("", PurePosixPath(self.name).stem), []
        for pattern in _ACCOUNTS:
            found = pattern.search(stem)
            rest = _COPY.sub("", pattern.sub("", stem))
            if found and (found.start() == 0 or _HANDED_IN.search(rest)):
                stem, accounts = rest, [found[1].casefold()]
                break
        return names.tidy(stem.replace("_", " ")), *accounts

    @property
    def lateness(self) -> tuple[list[int], float]:
        """Orders copies of a file. Unzipping scrambles dates, so their numbers come first."""
        parts = self.name.replace(".zip/", "/").split("/")
        parts[-1] = PurePosixPath(parts[-1]).stem
        marks = (_ATTEMPT_FOLDER.fullmatch(part) or _COPY.search(part) for part in parts)
        return [int(mark[1] or 1) if mark else 0 for mark in marks], self.modified


class _Entry(NamedTuple):
    """A file that has been listed, and not yet read."""

    name: str
    size: int
    modified: float
    read: Callable[[], bytes]

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")


class Collection:
    """`files` could be opened. `problems` is {file: what is wrong} for the rest.

    The smallest parts are read first, so that one student's huge folder or zip costs only theirs.
    """

    def __init__(self, root: Path) -> None:
        self.files: list[Submission] = []
        self.problems: dict[str, str] = {}
        self._count = self._bytes = 0
        try:
            if root.is_dir():
                self._take(_in_folder(root), 0)
            elif root.is_file() and zipfile.is_zipfile(root):
                self._unzip(root, root.name, "", 1)
            else:
                raise BeanError(
                    f"There is no folder or zip file {str(root)!r} in {Path.cwd()}. "
                    "Name the one that holds the class's files."
                )
        except _TooMuch:
            raise BeanError(
                f"{root.absolute().name} holds over {_LIMITS}. Read one class or one lesson at a "
                "time."
            ) from None
        self.files.sort()

    def _take(self, entries: list[_Entry], depth: int) -> None:
        entries = self._without_huge_folders(entries)
        if not self._has_room_for(entries):
            raise _TooMuch
        self._count, self._bytes = self._count + len(entries), self._bytes + _size_of(entries)
        for entry in sorted(entries, key=lambda entry: (entry.is_zip, entry.size)):
            try:
                self._read(entry, depth)
            except _TooMuch:
                self._leave_out(entry.name)
            except BeanError as error:
                self.problems[entry.name] = str(error)

    def _has_room_for(self, entries: list[_Entry]) -> bool:
        files, size = self._count + len(entries), self._bytes + _size_of(entries)
        return files <= MAX_FILES and size <= MAX_BYTES

    def _without_huge_folders(self, entries: list[_Entry]) -> list[_Entry]:
        """Leave out the one folder that holds most of the files, if the rest can then be read."""
        if self._has_room_for(entries):
            return entries
        sizes = Counter(up for entry in entries for up in PurePosixPath(entry.name).parents[:-1])
        for folder, size in sorted(sizes.items(), key=lambda pair: pair[1]):
            if len(entries) / 2 < size < len(entries):
                rest = [entry for entry in entries if not entry.name.startswith(f"{folder}/")]
                if self._has_room_for(rest):
                    self._leave_out(str(folder))
                    return rest
        return entries

    def _leave_out(self, name: str) -> None:
        self.problems[name] = f"{name} would bring the class to over {_LIMITS}. Read it alone."

    def _read(self, entry: _Entry, depth: int) -> None:
        if entry.is_zip and depth >= MAX_ZIPS:
            raise BeanError(f"{entry.name} lies inside too many zip files. Unzip it first.")
        most = MAX_FILE_BYTES if not entry.is_zip else saves.MAX_BYTES if depth else MAX_BYTES
        if entry.size > most:
            raise BeanError(f"{entry.name} is too big: the limit is {most // 10**6} MB.")
        if entry.is_zip:
            self._unzip(io.BytesIO(entry.read()), entry.name, f"{entry.name}/", depth + 1)
        else:
            self.files.append(Submission(entry.name, entry.read(), entry.modified))

    def _unzip(self, source: Path | IO[bytes], name: str, prefix: str, depth: int) -> None:
        """Nothing is unpacked onto the disk, so a name inside the zip can lead nowhere."""
        try:
            archive = zipfile.ZipFile(source)
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            self.problems[name] = f"{name} is a damaged zip file. Download it again."
            return
        with archive:
            entries = _in_zip(archive, prefix)
            packed = sum(part.compress_size for part in archive.infolist())
            if prefix and _size_of(entries) > max(2 * MAX_FILE_BYTES, _MOST_SHRINKAGE * packed):
                raise BeanError(f"{name} unpacks to far more than any work does. Look inside it.")
            self._take(entries, depth)


class _TooMuch(Exception):
    """Past a limit on the whole collection."""


def _size_of(entries: list[_Entry]) -> int:
    """Of those that will be kept in memory."""
    return sum(entry.size for entry in entries if entry.size <= MAX_FILE_BYTES and not entry.is_zip)


def _in_folder(root: Path) -> list[_Entry]:
    entries = []
    for folder, folders, files in os.walk(root):
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        for file in (Path(folder, name) for name in files if not _LITTER.fullmatch(name)):
            if file.is_file():
                name, about = file.relative_to(root).as_posix(), file.stat()
                read = partial(read_bytes, file, about.st_size + MAX_FILE_BYTES)
                entries.append(_Entry(name, about.st_size, about.st_mtime, read))
        if len(entries) > 50 * MAX_FILES:
            raise _TooMuch
    return entries


def _in_zip(archive: zipfile.ZipFile, prefix: str) -> list[_Entry]:
    entries = []
    for part in archive.infolist():
        name = part.filename.replace("\\", "/")
        if not name.endswith("/") and not any(map(_is_litter, name.split("/"))):
            modified = time.mktime((*part.date_time, 0, 0, -1))
            read = partial(_unpacked, archive, part, prefix + name)
            entries.append(_Entry(prefix + name, part.file_size, modified, read))
    return entries


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo, name: str) -> bytes:
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BeanError(f"{name} is packed in an unusual way. Unzip it first.")
    try:
        with archive.open(part) as stream:
            return stream.read(part.file_size)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError):
        raise BeanError(f"{name} is damaged, or needs a password. Unzip it first.") from None


def _is_litter(part: str) -> bool:
    return part not in (".", "..") and bool(_LITTER.fullmatch(part))
