"""Where one student's progress at one lesson is kept."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timezone
from pathlib import Path

from ....core.errors import BeanError, message_of
from ....core.storage import work_files
from ....core.storage.files import parse_json
from ....core.text.words import sentences, tr
from ... import names
from .merging import merge_copies
from .progress import Progress, TooNew, progress_from

NOT_SAVED = tr("Your work is not being saved. Press Download before you leave, and keep that file.")
SET_ASIDE = "set aside"


def file_name_for(student: str, lesson: str, copy: int = 1) -> str:
    number = f" [{copy}]" if copy > 1 else ""
    return f"{names.file_name(f'{student} {lesson}')}{number} progress.json"


def progress_in(file: Path, data: bytes) -> Progress:
    return progress_from(parse_json(data, file.name, "a lesson's progress"), file.name)


class ProgressStore:
    """This one keeps the progress in memory. Others keep a file, or a row of a database."""

    keeps = False
    #: Set where the teacher holds the store, and the student cannot open it. It deals the games.
    secret = ""

    def __init__(self, file_name: str) -> None:
        self.file_name = file_name
        #: Something that happened to the file, and why it cannot be written, if it cannot.
        self.notice = self.problem = ""
        #: The progress, while it is nowhere else.
        self.unsaved: Progress | None = None

    @contextmanager
    def held(self) -> Iterator[Progress | None]:
        """Gives what somebody else has saved meanwhile, if anything, and makes them wait."""
        yield None

    def save(self, progress: Progress) -> None:
        progress.saved = datetime.now(timezone.utc).isoformat(timespec="microseconds")
        self.unsaved = None if self.keeps else progress

    def give_up(self) -> None:
        """The progress is now safe in another store."""
        self.unsaved = None


class FileProgressStore(ProgressStore):
    """`progress` is the student's work as it stands, and `held` what the file was found to hold."""

    keeps = True

    def __init__(
        self, file: Path, progress: Progress, held: bytes | None, steps: Sequence[str]
    ) -> None:
        super().__init__(file.name)
        self._file = work_files.WorkFile(file, file.with_name(f"{file.stem} {SET_ASIDE}.json"))
        self._file.known = () if held is None else (held,)
        self._ours, self._steps = progress, steps

    @contextmanager
    def held(self) -> Iterator[Progress | None]:
        with ExitStack() as lock:
            held = None
            with suppress(BeanError):  # `save` says why the file cannot be read.
                held = lock.enter_context(self._file.locked())
            yield None if held is None or held in self._file.known else self._news(held)

    def _news(self, held: bytes) -> Progress | None:
        try:
            theirs = progress_in(self._file.path, held)
        except TooNew:
            raise
        except BeanError:
            return None
        if theirs.owner != self._ours.owner:
            return None
        self._file.known = (held,)
        # Another kernel goes on from what we saved. A copy that was put in its place may not.
        if not self.problem and theirs.supersedes(self._ours):
            return theirs
        return merge_copies([self._ours, theirs], self._steps)

    def save(self, progress: Progress) -> None:
        super().save(progress)
        file, self._ours = self._file, progress
        try:
            with suppress(OSError):
                file.path.parent.mkdir(parents=True, exist_ok=True)
            work_files.check_writable(file.path)
            was_saved = bool(file.known)
            if kept := file.write(progress.text().encode("utf-8", "replace")):
                self._tell_of(kept, was_saved=was_saved)
            self.problem = ""
        except BeanError as error:
            self.problem, self.unsaved = sentences(NOT_SAVED, message_of(error)), progress

    def _tell_of(self, kept: Path, *, was_saved: bool) -> None:
        try:
            progress_in(kept, work_files.contents(kept) or b"")
            self.notice = tr(
                "Other work was in “{file_name}”. It is kept as “{kept}”.",
                file_name=self.file_name,
                kept=kept.name,
            )
        except BeanError:
            now = tr("your work is saved again") if was_saved else tr("the lesson starts afresh")
            self.notice = tr(
                "“{file_name}” was damaged. It has been kept as “{kept}”, and {now}. Tell "
                "your teacher.",
                file_name=self.file_name,
                kept=kept.name,
                now=now,
            )

    def give_up(self) -> None:
        super().give_up()
        with suppress(OSError):
            self._file.path.unlink()
