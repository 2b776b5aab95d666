"""Who has work in a folder, and which of them a name or an id means."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ....core.errors import BeanError
from ....core.random import read_seed
from ....core.storage import work_files
from ....core.storage.files import write_bytes
from ....core.text.words import listing, sentences, tr
from ... import names
from ..reading.source import Source
from .merging import merge_copies
from .progress import Progress, new_id
from .stores import (
    NOT_SAVED,
    SET_ASIDE,
    FileProgressStore,
    ProgressStore,
    file_name_for,
    progress_in,
)

#: For each folder, the lockers opened in this kernel. Where the folder cannot be written to, they
#: hold the only copy, and running a cell again must still lose nothing.
_opened: dict[Path, dict[tuple[str, str], ProgressStore]] = {}


#: Signing in looks through a folder several times, and a shared computer's holds hundreds of files.
_read_once = lru_cache(1024)(progress_in)


def seed_for(source: Source, student: str) -> int:
    return read_seed(f"{source.name}/{names.for_a_seed(student)}")


class _Copy(NamedTuple):
    progress: Progress
    #: None for work that is only in memory.
    file: Path | None = None
    held: bytes | None = None


class StudentRegister:
    """The students of one lesson. With no `folder`, their work lasts as long as this does."""

    def __init__(self, source: Source, folder: Path | None) -> None:
        self._source, self._folder = source, folder
        self._lesson, self._steps = names.key_of(source.name), source.step_names
        self._opened = {} if folder is None else _opened.setdefault(folder, {})

    def _files(self) -> list[Path]:
        try:
            return sorted(self._folder.iterdir()) if self._folder else []
        except OSError:
            return []

    def _copies(self) -> list[_Copy]:
        """Of every lesson. A file that was downloaded at home may have been renamed."""
        copies = [_Copy(deepcopy(each.unsaved)) for each in self._opened.values() if each.unsaved]
        for file in self._files():
            name = file.name.lower()
            if "progress" in name and name.endswith(".json") and SET_ASIDE not in name:
                with suppress(BeanError):
                    held = work_files.contents(file) or b""
                    copies.append(_Copy(_read_once(file, held), file, held))
        return sorted(copies, key=lambda copy: copy.progress.saved, reverse=True)

    def students(self) -> list[Progress]:
        """Each one's work at this lesson, or failing that at their latest. The latest is first."""
        by_student: dict[str, list[Progress]] = {}
        for progress, _, _ in self._copies():
            if progress.id or self.is_of_this_lesson(progress):
                by_student.setdefault(progress.student_id, []).append(progress)
        found = []
        for theirs in by_student.values():
            here = list(filter(self.is_of_this_lesson, theirs))
            found.append(merge_copies(here, self._steps) if here else theirs[0])
        # A name that was typed before its owner's file was brought in is nobody else's.
        begun = {names.key_of(each.student) for each in found if self._is_begun_here(each)}
        return [
            each
            for each in found
            if any(work.is_begun for work in by_student[each.student_id])
            or names.key_of(each.student) not in begun
        ]

    def on_offer(self) -> list[Progress]:
        """Those whom the screen offers before a name is typed."""
        return list(filter(self.is_of_this_lesson, self.students()))

    def is_of_this_lesson(self, progress: Progress) -> bool:
        return progress.owner[1] == self._lesson

    def _is_begun_here(self, progress: Progress) -> bool:
        return self.is_of_this_lesson(progress) and progress.is_begun

    def only_match(self, name_or_id: str) -> Progress | None:
        """As Python chooses: by id, or else by name, with those at this lesson coming first."""
        students, key = self.students(), names.key_of(name_or_id)
        named = [each for each in students if names.key_of(each.student) == key]
        with_id = [each for each in students if each.student_id == key]
        matches = with_id or list(filter(self.is_of_this_lesson, named)) or named
        if len(matches) > 1:
            raise several_called(name_or_id, (f'"{m.student_id}" ({m.summary()})' for m in matches))
        return matches[0] if matches else None

    def problem(self) -> str:
        """Found by trying, since a network drive may allow what it says it does not, or not."""
        if self._folder is None:
            return ""
        trial = self._folder / ".beanwidgets-trial.tmp"
        try:
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
            work_files.check_writable(trial)
            write_bytes(trial, b"")
        except BeanError:
            return sentences(
                NOT_SAVED,
                tr("The folder {folder} cannot be written to.", folder=repr(str(self._folder))),
            )
        with suppress(OSError):
            trial.unlink()
        return ""

    def blank_for(self, name: str, id: str = "") -> Progress:
        seed = seed_for(self._source, name)
        return Progress(self._source.name, name, name, seed, id=id or new_id())

    def open(self, student: Progress) -> tuple[Progress, ProgressStore]:
        """A student's work at this lesson, from all of its copies, and where to keep it."""
        if not self.is_of_this_lesson(student):
            student = self.blank_for(student.student, student.id)
        copies = self._copies()
        own = [copy for copy in copies if copy.progress.owner == student.owner]
        progress = deepcopy(merge_copies([copy.progress for copy in own] or [student], self._steps))
        if progress.is_begun:
            self._clear_false_starts(progress, copies)
        # The file that we named is the one to carry on in, however new another is.
        usual = names.key_of(file_name_for(progress.student, progress.lesson))
        files = [(copy.file, copy.held) for copy in own if copy.file]
        file, held = min(
            files, key=lambda pair: names.key_of(pair[0].name) != usual, default=(None, None)
        )
        return progress, self.store_for(progress, file, held)

    def _clear_false_starts(self, progress: Progress, copies: list[_Copy]) -> None:
        """Delete the files that hold this student's name under another id, and nothing else."""
        real = {copy.progress.student_id for copy in copies if copy.progress.is_begun}
        for other, file, _ in copies:
            same_name = names.key_of(other.student) == names.key_of(progress.student)
            if (
                file
                and same_name
                and self.is_of_this_lesson(other)
                and other.student_id not in real
            ):
                with suppress(OSError):
                    file.unlink()

    def store_for(
        self, progress: Progress, file: Path | None = None, held: bytes | None = None
    ) -> ProgressStore:
        progress_store = ProgressStore(file_name_for(progress.student, progress.lesson))
        if self._folder is not None:
            file = file or self._free_file(self._folder, progress.student)
            progress_store = FileProgressStore(file, progress, held, self._steps)
        if before := self._opened.get(progress.owner):
            progress_store.unsaved = before.unsaved
        self._opened[progress.owner] = progress_store
        return progress_store

    def _free_file(self, folder: Path, student: str) -> Path:
        """A file that cannot be read is still this student's, in whatever capitals."""
        taken = {names.key_of(copy.file.name) for copy in self._copies() if copy.file}
        numbered = (file_name_for(student, self._source.name, copy) for copy in count(1))
        name = next(name for name in numbered if names.key_of(name) not in taken)
        damaged = (file for file in self._files() if names.key_of(file.name) == names.key_of(name))
        return next(damaged, folder / name)


def several_called(name: str, each: Iterable[str]) -> BeanError:
    return BeanError(
        f"More than one student is called {name}. In place of the name, give an id: "
        f"{listing(each, 'or')}."
    )
