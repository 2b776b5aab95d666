"""The files that a class handed in: in a folder, or in the zip that a school platform exports."""

from __future__ import annotations

import io
import os
import re
import time
import zipfile
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import IO

from ..core import saves
from ..core.errors import BeanError
from ..core.files import read_bytes
from . import names

MAX_FILES = 2000
MAX_BYTES = 200_000_000
#: A platform's zip may hold a zip from each student, and no deeper one.
MAX_ZIPS = 2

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
        return (*folders, *self._title_and_account()[1:])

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


class Collection:
    """`files` could be opened. `problems` is {file: what is wrong} for the rest."""

    def __init__(self, root: Path) -> None:
        self.files: list[Submission] = []
        self.problems: dict[str, str] = {}
        self._root, self._count, self._bytes = root, 0, 0
        if root.is_dir():
            self._folder(root)
        elif root.is_file() and zipfile.is_zipfile(root):
            self._zip(root, "", 1)
        else:
            raise BeanError(
                f"There is no folder or zip file {str(root)!r} in {Path.cwd()}. "
                "Name the one that holds the class's files."
            )
        self.files.sort()

    def _admit(self, size: int) -> None:
        self._count += 1
        self._bytes += size if size <= saves.MAX_BYTES else 0
        if self._count > MAX_FILES or self._bytes > MAX_BYTES:
            raise _TooMuch(
                f"{self._root.absolute().name} holds over {MAX_FILES:,} files, or over "
                f"{MAX_BYTES // 10**6} MB of them. Read one class or one lesson at a time."
            )

    def _folder(self, root: Path) -> None:
        for folder, folders, files in os.walk(root):
            folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
            for file in (Path(folder, name) for name in files if not _LITTER.fullmatch(name)):
                name = file.relative_to(root).as_posix()
                if file.is_file() and file.suffix.lower() == ".zip":
                    self._admit(0)
                    self._zip(file, f"{name}/", 1)
                elif file.is_file():
                    self._admit(file.stat().st_size)
                    try:
                        data = read_bytes(file, saves.MAX_BYTES)
                        self.files.append(Submission(name, data, file.stat().st_mtime))
                    except BeanError as error:
                        self.problems[name] = str(error)

    def _zip(self, source: Path | IO[bytes], prefix: str, depth: int) -> None:
        """Nothing is unpacked onto the disk, so a name inside the zip can lead nowhere."""
        try:
            archive = zipfile.ZipFile(source)
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            name = prefix.rstrip("/") or self._root.name
            self.problems[name] = f"{name} is a damaged zip file. Download it again."
            return
        with archive:
            parts = [(part, part.filename.replace("\\", "/")) for part in archive.infolist()]
            wanted = [
                (part, prefix + name)
                for part, name in parts
                if not name.endswith("/") and not any(map(_is_litter, name.split("/")))
            ]
            for part, _ in wanted:
                self._admit(part.file_size)
            for part, name in wanted:
                try:
                    self._part(archive, part, name, depth)
                except _TooMuch:
                    raise
                except BeanError as error:
                    self.problems[name] = str(error)

    def _part(self, archive: zipfile.ZipFile, part: zipfile.ZipInfo, name: str, depth: int) -> None:
        if part.file_size > saves.MAX_BYTES:
            raise BeanError(f"{name} is too big: the limit is {saves.MAX_BYTES // 10**6} MB.")
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BeanError(f"{name} is packed in an unusual way. Unzip it first.")
        try:
            with archive.open(part) as stream:
                data = stream.read(part.file_size)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, ValueError):
            raise BeanError(f"{name} is damaged, or needs a password. Unzip it first.") from None
        if not name.lower().endswith(".zip"):
            self.files.append(Submission(name, data, time.mktime((*part.date_time, 0, 0, -1))))
        elif depth < MAX_ZIPS:
            self._zip(io.BytesIO(data), f"{name}/", depth + 1)
        else:
            raise BeanError(f"{name} lies inside too many zip files. Unzip it first.")


class _TooMuch(BeanError):
    """Past a limit on the whole collection, which no further file can mend."""


def _is_litter(part: str) -> bool:
    return part not in (".", "..") and bool(_LITTER.fullmatch(part))
