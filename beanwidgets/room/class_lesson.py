"""The lesson that a room is on, and everybody's work at it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..classroom.lessons.activity import LessonActivity
from ..classroom.lessons.plan import Plan
from ..classroom.lessons.pooling import Pool
from ..classroom.lessons.reading.source import Source
from ..classroom.lessons.tasks.results import ExactLengths
from ..classroom.lessons.tasks.rolling import RollTask
from ..core.errors import BeanError
from ..core.text.words import tr
from .roster import Student
from .storage.settings import Settings
from .storage.work import WorkStore


class ClassLesson:
    """One lesson. `changed` is called with a student whose screen may have changed."""

    def __init__(
        self,
        source: Source,
        work: WorkStore,
        settings: Settings,
        exact_lengths: ExactLengths,
        changed: Callable[[Student], None],
    ) -> None:
        self.source, self._work, self._settings = source, work, settings
        self._changed = changed
        # Some lessons solve a game the first time, which no student should wait for.
        Plan(source, 0)
        self.pool = Pool(exact_lengths)
        self.activities: dict[int, LessonActivity] = {}
        #: Those who have work here that has not been opened yet.
        self.unopened = work.who_has(source.name)

    def of(self, student: Student) -> LessonActivity:
        if student.id not in self.activities:
            self.unopened.discard(student.id)
            activity = LessonActivity(self.source)
            activity.seat(*self._work.open(student, self.source.name))
            activity.session.held_at = self._settings.held_at
            for _, table in activity.session.tables:
                table.board.go_by_position()
            activity.watchers.append(partial(self._worked, student, activity))
            self.activities[student.id] = activity
            self.pool.note(student.id, activity.session)
        return self.activities[student.id]

    def _worked(self, student: Student, activity: LessonActivity) -> None:
        self.pool.note(student.id, activity.session)
        self._changed(student)

    def hold(self) -> None:
        for activity in self.activities.values():
            activity.session.held_at = self._settings.held_at

    def clear_rolls(self, student: Student, place: int) -> None:
        """And take them back to that step, to roll again."""
        session = self.of(student).session
        with session.changing():
            step = session.reached_step(place)
            if not isinstance(step.task, RollTask):
                raise BeanError(tr("There are no rolls at that step."))
            work = session.work(step)
            work.rolls, work.trials, work.thrown_after = [], 0, []
            session.progress.place = step.name

    def forget(self, student: Student) -> None:
        self.unopened.discard(student.id)
        self.pool.remove(student.id)
        if activity := self.activities.pop(student.id, None):
            activity.close()
