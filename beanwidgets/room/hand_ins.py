"""Work that was done elsewhere, on its way to the students whose it is."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from ..classroom.lessons.students.progress import Progress, id_of_an_attempt
from ..classroom.results.homework import Homework
from ..core.errors import BeanError, message_of
from ..core.text.words import tr
from .roster import Roster, Student
from .storage.settings import Settings
from .storage.work import WorkStore
from .teacher_views import HandInRow, HandInState

#: Stands for a student who is not in the room yet.
NEWCOMER = 0
MOST_LISTED = 500


@dataclass
class _Listed:
    file: str
    note: str
    state: HandInState
    progress: Progress | None = None
    name: str = ""
    about: str = ""
    #: Whose it is, or is likely to be.
    student: int | None = None
    #: All that student's work at its lesson, before and after it joined.
    before: list[str | None] = field(default_factory=list)
    after: list[str | None] = field(default_factory=list)


class HandIns:
    """A file joins a student's work by its id. A name only suggests whom the teacher might pick.

    The list is not stored, since the teacher still has the files. `reopen` is called with a student
    whose stored work has changed.
    """

    def __init__(
        self,
        roster: Roster,
        settings: Settings,
        work: WorkStore,
        reopen: Callable[[Student], None],
    ) -> None:
        self._roster, self._settings, self._work, self._reopen = roster, settings, work, reopen
        self._listed: dict[int, _Listed] = {}
        self._numbers = count(1)

    def rows(self) -> list[HandInRow]:
        return [
            HandInRow(
                id=id,
                file=each.file,
                name=each.name,
                about=each.about,
                note=each.note,
                state=each.state,
                student=each.student if self._roster.get(each.student) else None,
            )
            for id, each in self._listed.items()
        ]

    def add(self, files: Iterable[Homework]) -> None:
        for file, progress, note in files:
            if len(self._listed) >= MOST_LISTED:
                raise BeanError(tr("The list of hand-ins is full. Clear it, and add the rest."))
            listed = self._listed[next(self._numbers)] = _Listed(file, note, "refused")
            if progress is not None:
                listed.state, listed.progress = "waiting", progress
                listed.name, listed.about = progress.student, progress.summary()
                self._join_or_suggest(listed, progress)

    def _has_the_id_of(self, student: Student, progress: Progress) -> bool:
        ids = [self._settings.id_of(student.id), *student.other_ids]
        return progress.id in [*ids, *(id_of_an_attempt(id, progress.seed) for id in ids)]

    def _owner_of(self, progress: Progress) -> Student | None:
        """With the right id under quite another name, it may be a friend's copy."""
        alike = self._roster.named_like(progress.student)
        return next((student for student in alike if self._has_the_id_of(student, progress)), None)

    def _join_or_suggest(self, listed: _Listed, progress: Progress) -> None:
        if owner := self._owner_of(progress):
            self._join(listed, progress, owner)
            return
        by_id = [each for each in self._roster.members if self._has_the_id_of(each, progress)]
        likely = self._roster.named_like(progress.student) or by_id
        listed.student = likely[0].id if len(likely) == 1 else None

    def _join(self, listed: _Listed, progress: Progress, student: Student) -> None:
        listed.student, listed.before = student.id, self._work.all_at(student, progress.lesson)
        try:
            listed.state = "joined" if self._work.take_in(student, progress) else "beside"
        except BeanError as error:
            listed.state, listed.note = "refused", message_of(error)
        self._reopen(student)
        listed.after = self._work.all_at(student, progress.lesson)

    def match(self, students: Mapping[int, int]) -> None:
        """By each row's id, whose the teacher says it is."""
        for id, chosen in students.items():
            listed = self._listed.get(id)
            if listed is None or listed.state != "waiting" or (progress := listed.progress) is None:
                continue
            if chosen == NEWCOMER:  # An earlier row may have just made them.
                student = self._owner_of(progress) or self._roster.enter(progress.student)
            else:
                student = self._roster.numbered(chosen)
            if progress.id and not self._has_the_id_of(student, progress):
                student.other_ids = [*student.other_ids, progress.id]
            self._roster.save(student)
            self._join(listed, progress, student)

    def undo(self, id: int) -> None:
        """Take a file out of the work that it joined, and ask again whose it is."""
        listed = self._listed.get(id)
        if listed is None or listed.progress is None or listed.state not in ("joined", "beside"):
            return
        student, progress = self._roster.numbered(listed.student or 0), listed.progress
        now = self._work.all_at(student, progress.lesson)
        if _without_times(now) != _without_times(listed.after):
            raise BeanError(
                tr(
                    "The work of {name} has changed since, so that cannot be undone.",
                    name=student.name,
                )
            )
        self._work.put_back(student, progress.lesson, listed.before)
        student.other_ids = [other for other in student.other_ids if other != progress.id]
        self._roster.save(student)
        self._reopen(student)
        listed.state, listed.student = "waiting", None

    def clear(self) -> None:
        self._listed.clear()


def _without_times(stored: list[str | None]) -> list[object]:
    """Merely opening work saves it again."""
    return [text and {**json.loads(text), "saved": ""} for text in stored]
