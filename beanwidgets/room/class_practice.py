"""Everybody's practice in a room."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..classroom.lessons.reading.source import PRACTICE, Source
from ..classroom.practice.activity import PracticeActivity
from ..classroom.practice.skills import Pick, gives_away, skills_in
from .library import LessonLibrary
from .roster import Student
from .storage.settings import Settings
from .storage.work import WorkStore


class ClassPractice:
    """`changed` is called with a student whose screen may have changed."""

    def __init__(
        self,
        library: LessonLibrary,
        work: WorkStore,
        settings: Settings,
        changed: Callable[[Student], None],
    ) -> None:
        self._library, self._work, self._settings, self._changed = library, work, settings, changed
        self._activities: dict[int, PracticeActivity] = {}

    def of(self, student: Student) -> PracticeActivity:
        """It mixes the lessons that they have begun, or else the class's own."""
        if student.id not in self._activities:
            # A teacher's own lesson stays shut until it is given, and may be a test's questions.
            given = {*self._work.begun_by(student), self._settings.lesson}
            is_withheld = partial(self._is_withheld, student)
            lessons = [
                source
                for source in (self._library.source(name) for name, _ in self._library.titles())
                if source.shipped or (source.name in given and _has_any(source, is_withheld))
            ]
            usual = [source for source in lessons if source.name in given]
            activity = PracticeActivity(
                lessons, usual=usual or lessons[:1], is_withheld=is_withheld
            )
            activity.seat(*self._work.open(student, PRACTICE))
            activity.watchers.append(partial(self._changed, student))
            self._activities[student.id] = activity
        return self._activities[student.id]

    def _is_withheld(self, student: Student, pick: Pick) -> bool:
        lesson, _ = self._work.open(student, pick.lesson.name)
        is_theirs = bool(lesson.work) or pick.lesson.name == self._settings.lesson
        return is_theirs and gives_away(pick, lesson)

    def forget(self, student: Student) -> None:
        """It is opened afresh when it is next needed."""
        if activity := self._activities.pop(student.id, None):
            activity.close()

    def forget_all(self) -> None:
        self._activities.clear()


def _has_any(lesson: Source, is_withheld: Callable[[Pick], bool]) -> bool:
    return not all(is_withheld(pick) for own in skills_in([lesson]).values() for pick in own)
