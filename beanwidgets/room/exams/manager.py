"""Setting a class's tests, running their clocks, collecting them and releasing their marks."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Sequence
from itertools import count

from ...classroom import names
from ...classroom.lessons import exams
from ...classroom.lessons.reading.source import Source
from ...classroom.lessons.students.session import StudentSession
from ...core.errors import BeanError
from ...core.text.words import tr
from .. import limits
from ..roster import Roster, Student
from ..storage.database import Database
from ..storage.work import WorkStore
from .exam import Exam, exams_in

#: What was being typed as the time ran out may still be on its way.
GRACE_SECONDS = 2
#: A room that has been stopped or asleep for longer than this gives the time back.
OUTAGE_SECONDS = 30
_SAVE_EVERY_SECONDS = 10
#: Somebody who is let back in has at least this long.
_LEAST_SECONDS = 300


class ExamManager:
    def __init__(
        self, store: Database, roster: Roster, work: WorkStore, changed: Callable[[Student], None]
    ) -> None:
        self._store, self._roster, self._work, self._changed = store, roster, work, changed
        self.by_name = {exam.name: exam for exam in exams_in(store)}
        #: For each student, the test that was last on their screen.
        self._sessions: dict[int, StudentSession] = {}
        self._saved_at = 0.0

    def named(self, name: str) -> Exam:
        if name not in self.by_name:
            raise BeanError(tr("That test has been deleted."))
        return self.by_name[name]

    @property
    def open(self) -> Exam | None:
        return next((exam for exam in self.by_name.values() if exam.state == "open"), None)

    def due_from(self, student: Student) -> Exam | None:
        """The test that takes the place of everything else on their screen."""
        for exam in self.by_name.values():
            sitting = exam.glance(student.id)
            if sitting.let_in and not sitting.handed_in:
                return exam
        return self.open

    def returned_to(self, student: Student) -> list[Exam]:
        """Those whose marks they may see."""
        released = (exam for exam in self.by_name.values() if exam.state == "released")
        return [exam for exam in released if exam.glance(student.id).handed_in]

    def session(self, exam: Exam, student: Student) -> StudentSession:
        session = self._sessions.get(student.id)
        if session is None or session.plan.source is not exam.source:
            progress, row = self._work.open(student, exam.name)
            session = StudentSession(exam.source, progress, row, lambda: self._changed(student))
            self._sessions[student.id] = session
        return session

    def forget(self, student: Student) -> None:
        self._sessions.pop(student.id, None)

    def _save(self, exam: Exam) -> None:
        update = "INSERT INTO tests VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET test = ?2"
        self._store.write(update, exam.name, exam.text())

    def _tell_everybody(self, exam: Exam) -> None:
        self._save(exam)
        for student in self._roster:
            self._changed(student)

    # The teacher

    def make(
        self, lessons: Sequence[Source], questions: int, minutes: float | None, taken: list[str]
    ) -> Exam:
        """Its name is none of those that are `taken`."""
        if len(self.by_name) >= limits.MOST_TESTS:
            raise BeanError(tr("A class keeps {most} tests.", most=limits.MOST_TESTS))
        used = set(map(names.key_of, [*taken, *self.by_name]))
        name = next(f"Test {n}" for n in count(1) if f"test {n}" not in used)
        picks = exams.pick_questions(name, lessons, questions)
        own = {each.name: (each.top.line.file, each.text) for each, _ in picks if not each.shipped}
        exam = Exam(name, [(lesson.name, step) for lesson, step in picks], own, minutes)
        self.by_name[name] = exam
        self._save(exam)
        return exam

    def is_untouched(self, exam: Exam) -> bool:
        has_begun = any(sitting.started for sitting in exam.sittings.values())
        return not has_begun and not self._work.who_has(exam.name)

    def delete(self, exam: Exam) -> None:
        if not self.is_untouched(exam):
            raise BeanError(tr("Somebody has begun this test, so it is kept."))
        self._tell_everybody(exam)
        del self.by_name[exam.name]
        self._store.write("DELETE FROM tests WHERE name = ?", exam.name)

    def check_none_is_open(self, but: Exam | None = None) -> None:
        if (running := self.open) and running is not but:
            raise BeanError(tr("{test} is still running. End it first.", test=running.source.title))

    def start(self, exam: Exam) -> None:
        self.check_none_is_open(but=exam)
        if exam.state == "released":
            raise BeanError(tr("The class has seen the answers. Set another test."))
        exam.state = "open"
        for student in self._roster:
            if exam.glance(student.id).collected:
                self._give_back(exam, student)
        self._tell_everybody(exam)

    def end(self, exam: Exam) -> None:
        """Whatever has been begun is handed in as it stands."""
        for student in self._roster:
            if exam.glance(student.id).is_under_way:
                self._collect(exam, student)
                exam.sitting(student.id).collected = True
        for sitting in exam.sittings.values():
            sitting.let_in = False
        if exam.state == "open":
            exam.state = "ended"
        self._tell_everybody(exam)

    def release(self, exam: Exam) -> None:
        self.end(exam)
        exam.state = "released"
        self._save(exam)
        for student in self._roster:
            self._show_marks_if_due(exam, student)

    def _show_marks_if_due(self, exam: Exam, student: Student) -> None:
        if exam in self.returned_to(student):
            student.place, student.test_shown = "test", exam.name
            self._roster.save(student)

    def add_time(self, exam: Exam, students: Sequence[Student], minutes: float) -> None:
        for student in students:
            sitting = exam.sitting(student.id)
            sitting.extra_minutes = min(
                limits.MOST_MINUTES, max(0, sitting.extra_minutes + minutes)
            )
        self._tell_everybody(exam)

    def let_in(self, exam: Exam, student: Student) -> None:
        """For a child who was away, or who handed in too soon."""
        sitting = exam.sitting(student.id)
        if sitting.handed_in:
            if exam.state == "released":
                raise BeanError(tr("{student} has seen the answers.", student=student.name))
            self._give_back(exam, student)
        sitting.let_in = True
        self._tell_everybody(exam)

    def _give_back(self, exam: Exam, student: Student) -> None:
        """Their clock goes on from where it stopped, with a few minutes at the least."""
        exams.take_back(self.session(exam, student))
        sitting, now = exam.sitting(student.id), time.time()
        self._stop_the_clocks_if_due(exam, now)
        sitting.started += now - sitting.handed_in
        sitting.handed_in, sitting.collected = 0, False
        left = exam.seconds_left(sitting, now)
        sitting.started += 0 if left is None else max(0, _LEAST_SECONDS - left)

    def hand_over(self, student: Student, heir: Student) -> None:
        """Their work has been merged. A test that either has handed in stays so."""
        for exam in self.by_name.values():
            if other := exam.sittings.pop(student.id, None):
                own = exam.sitting(heir.id)
                exam.sittings[heir.id] = max(own, other, key=lambda s: (s.handed_in, s.started > 0))
                self._save(exam)

    # A student

    def begin(self, exam: Exam, student: Student) -> None:
        sitting, now = exam.sitting(student.id), time.time()
        if not sitting.started:
            self.session(exam, student).save()
            self._stop_the_clocks_if_due(exam, now)
            sitting.started = now
            self._save(exam)

    def hand_in(self, exam: Exam, student: Student) -> None:
        exams.hand_in(self.session(exam, student))
        exam.sitting(student.id).handed_in = time.time()
        self._save(exam)
        self._show_marks_if_due(exam, student)

    def _collect(self, exam: Exam, student: Student) -> None:
        try:
            self.hand_in(exam, student)
        except BeanError as error:  # One student's damaged work must not hold the rest.
            logging.error("A test of student %s could not be marked: %s", student.id, error)
            exam.sitting(student.id).handed_in = time.time()

    # The clocks

    def _stop_the_clocks_if_due(self, exam: Exam, now: float, *, paused: bool = False) -> None:
        """Time since the last tick does not count if the class is paused, or the room was down."""
        gap, exam.ticked = now - exam.ticked, now
        if paused or not 0 <= gap <= OUTAGE_SECONDS:
            for id, sitting in exam.sittings.items():
                if sitting.is_under_way:
                    sitting.started += gap
                    if not paused and (student := self._roster.get(id)):
                        self._changed(student)

    def tick(self, now: float, *, paused: bool) -> None:
        is_time_to_save = now - self._saved_at >= _SAVE_EVERY_SECONDS
        for exam in self.by_name.values():
            sitting_now = {id for id, each in exam.sittings.items() if each.is_under_way}
            students = list(filter(None, map(self._roster.get, sitting_now)))
            if exam.minutes is None or not students:
                continue
            self._stop_the_clocks_if_due(exam, now, paused=paused)
            for student in students:
                if (exam.seconds_left(exam.sitting(student.id), now) or 0) < -GRACE_SECONDS:
                    self._collect(exam, student)
            if is_time_to_save:
                self._saved_at = now
                self._save(exam)
