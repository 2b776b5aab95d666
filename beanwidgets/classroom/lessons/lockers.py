"""Where students' progress is kept: a file each, in one folder."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timezone
from itertools import count
from pathlib import Path

from ...core import keeping
from ...core.errors import BeanError
from ...core.files import parse_json, write_bytes
from .. import names
from .progress import Progress, TooNew, progress_from

_NOT_SAVED = "Your work is not being saved. Press Download before you leave, and keep that file."


def _file_name(student: str, lesson: str, copy: int = 1) -> str:
    number = f" [{copy}]" if copy > 1 else ""
    return f"{names.file_name(f'{student} {lesson}')}{number} progress.json"


class Locker:
    """One student's place. This one keeps nothing; others keep a file, or a row of a database."""

    keeps = False
    #: Set where the teacher holds the locker, and the student cannot open it. It deals the games.
    secret = ""

    def __init__(self, file_name: str) -> None:
        self.file_name = file_name
        #: Something that happened to the file, and why it cannot be written, if it cannot.
        self.notice = self.problem = ""

    @contextmanager
    def held(self) -> Iterator[None]:
        """Nobody else changes the progress between `news` and `save`."""
        yield

    def news(self) -> Progress | None:
        """What is kept, unless this locker was the last to see it."""
        return None

    def save(self, progress: Progress) -> None:
        progress.saved = datetime.now(timezone.utc).isoformat(timespec="microseconds")

    def give_up(self) -> None:
        """The progress is now safe in another locker."""


class Lockers:
    """Those of everybody who has done one lesson."""

    def __init__(self, lesson: str) -> None:
        self.lesson = lesson

    def students(self) -> list[str]:
        """Who has work here, the latest first."""
        return []

    def problem(self) -> str:
        return ""

    def of(self, student: str) -> Locker:
        return Locker(_file_name(student, self.lesson))


class FileLocker(Locker):
    keeps = True

    def __init__(self, file: Path, owner: tuple[str, str]) -> None:
        super().__init__(file.name)
        self.file, self._owner = file, owner
        #: What the file held when it was last read or written.
        self._seen: bytes | None = None

    @contextmanager
    def held(self) -> Iterator[None]:
        with keeping.locked(self.file):
            yield

    def news(self) -> Progress | None:
        if self.problem:
            return None  # What is in memory is the later, and `save` keeps whatever is in its way.
        try:
            held = keeping.contents(self.file)
        except BeanError:
            return None
        if held is None or held == self._seen:
            return None
        try:
            progress = _progress_in(self.file, held)
        except TooNew:
            raise
        except BeanError:
            return None
        if progress.owner != self._owner:
            return None
        self._seen = held
        return progress

    def save(self, progress: Progress) -> None:
        super().save(progress)
        data = progress.text().encode("utf-8", "replace")
        try:
            with suppress(OSError):
                self.file.parent.mkdir(parents=True, exist_ok=True)
            keeping.check_writable(self.file)
            held = keeping.contents(self.file)
            if held is None or held == self._seen:
                write_bytes(self.file, data)
            else:
                self._replace(held, data)
            self._seen, self.problem = data, ""
        except BeanError as error:
            self.problem = f"{_NOT_SAVED} {error}"

    def _replace(self, held: bytes, data: bytes) -> None:
        aside = self.file.with_name(f"{self.file.stem} set aside.json")
        kept = keeping.replace_keeping(self.file, held, data, aside).name
        try:
            _progress_in(self.file, held)
            self.notice = f"Other work was in “{self.file.name}”. It has been kept as “{kept}”."
        except BeanError:
            now = "the lesson starts afresh" if self._seen is None else "your work is saved again"
            self.notice = (
                f"“{self.file.name}” was damaged. It has been kept as “{kept}”, and {now}. "
                "Tell your teacher."
            )

    def give_up(self) -> None:
        with suppress(OSError):
            self.file.unlink()


class Folder(Lockers):
    def __init__(self, lesson: str, folder: Path) -> None:
        super().__init__(lesson)
        self.folder = folder.absolute()

    def _found(self) -> list[tuple[Progress, Path]]:
        """The latest first. A copy that was downloaded at home may have been renamed."""
        try:
            files = sorted(self.folder.iterdir())
        except OSError:
            return []
        found = []
        for file in files:
            name = file.name.lower()
            if "progress" in name and name.endswith(".json") and "set aside" not in name:
                with suppress(BeanError):
                    progress = _progress_in(file, keeping.contents(file) or b"")
                    if progress.owner[1] == names.key_of(self.lesson):
                        found.append((progress, file))
        return sorted(found, key=lambda pair: pair[0].saved, reverse=True)

    def students(self) -> list[str]:
        latest: dict[str, str] = {}
        for progress, _ in self._found():
            latest.setdefault(progress.owner[0], progress.student)
        return list(latest.values())

    def problem(self) -> str:
        """Found by trying, since a network drive may allow what it says it does not, or not."""
        trial = self.folder / ".beanwidgets-trial.tmp"
        try:
            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True)
            keeping.check_writable(trial)
            write_bytes(trial, b"")
        except BeanError:
            return f"{_NOT_SAVED} The folder {str(self.folder)!r} cannot be written to."
        with suppress(OSError):
            trial.unlink()
        return ""

    def of(self, student: str) -> Locker:
        owner, found = (names.key_of(student), names.key_of(self.lesson)), self._found()
        for progress, file in found:
            if progress.owner == owner:
                return FileLocker(file, owner)
        taken = {names.key_of(file.name) for _, file in found}
        free = (_file_name(student, self.lesson, copy) for copy in count(1))
        name = next(name for name in free if names.key_of(name) not in taken)
        return FileLocker(self._however_typed(name), owner)

    def _however_typed(self, name: str) -> Path:
        """A file that cannot be read is still this student's, in whatever capitals."""
        with suppress(OSError):
            for file in self.folder.iterdir():
                if names.key_of(file.name) == names.key_of(name):
                    return file
        return self.folder / name


def _progress_in(file: Path, data: bytes) -> Progress:
    return progress_from(parse_json(data, file.name, "a lesson's progress"), file.name)
