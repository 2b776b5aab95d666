"""Work that was done elsewhere, on its way to the students whose it is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count

from ..classroom import names
from ..classroom.lessons.students.progress import Progress, id_of_an_attempt
from ..classroom.results.homework import Homework
from ..core.errors import BeanError, message_of
from ..core.text.words import tr
from .roster import Roster, Student
from .storage.settings import Settings
from .teacher_views import HandInRow, HandInState

#: Stands for a student who is not in the room yet.
NEWCOMER = 0
MOST_LISTED = 500


@dataclass
class _Listed:
    file: str
    note: str
    state: HandInState
    #: Only while it waits for the teacher to say whose it is.
    progress: Progress | None = None
    name: str = ""
    about: str = ""
    #: Whose it is, or is likely to be.
    student: int | None = None


class HandIns:
    """A file joins a student's work by its id. A name only suggests whom the teacher might pick.

    The list is not stored, since the teacher still has the files. `take_in` keeps a student's work,
    and says whether it counts.
    """

    def __init__(
        self, roster: Roster, settings: Settings, take_in: Callable[[Student, Progress], bool]
    ) -> None:
        self._roster, self._settings, self._take_in = roster, settings, take_in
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

    def _with_the_id_of(self, progress: Progress) -> Student | None:
        """Work with no id of its own has one that is made from its name."""
        for student in self._roster.members if progress.id else []:
            ids = [self._settings.id_of(student.id), *student.other_ids]
            if progress.id in [*ids, *(id_of_an_attempt(id, progress.seed) for id in ids)]:
                return student
        return None

    def _join_or_suggest(self, listed: _Listed, progress: Progress) -> None:
        owner, alike = self._with_the_id_of(progress), self._roster.named_like(progress.student)
        # Under quite another name, it may be a friend's copy.
        if owner and names.are_alike(owner.name, progress.student):
            self._join(listed, progress, owner)
        elif likely := (alike[0] if len(alike) == 1 else owner):
            listed.student = likely.id

    def _join(self, listed: _Listed, progress: Progress, student: Student) -> None:
        try:
            listed.state = "joined" if self._take_in(student, progress) else "beside"
        except BeanError as error:
            listed.state, listed.note = "refused", message_of(error)
        listed.progress, listed.student = None, student.id

    def match(self, students: Mapping[int, int]) -> None:
        """By each row's id, whose the teacher says it is."""
        for id, chosen in students.items():
            listed = self._listed.get(id)
            if listed is None or (progress := listed.progress) is None:
                continue
            owner = self._with_the_id_of(progress)
            if chosen != NEWCOMER:
                student = self._roster.numbered(chosen)
            elif owner and names.are_alike(owner.name, progress.student):
                student = owner  # An earlier row has just made them.
            else:
                student = self._roster.enter(progress.student)
            self._note_id(progress, student, was_of=owner)
            self._join(listed, progress, student)

    def _note_id(self, progress: Progress, student: Student, *, was_of: Student | None) -> None:
        """So that their next file needs no matching."""
        if progress.id and was_of is None:
            student.other_ids = [*student.other_ids, progress.id]
        self._roster.save(student)

    def clear(self) -> None:
        self._listed.clear()
