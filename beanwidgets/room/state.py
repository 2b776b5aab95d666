"""All that a room's server holds in memory. It can be made again from the database at any time."""

from __future__ import annotations

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from ..classroom.lessons.plan import Plan
from ..classroom.lessons.reading.source import PRACTICE, Source
from ..classroom.lessons.students.register import seed_for
from ..classroom.lessons.students.session import WORKSHEET, StudentSession
from ..classroom.practice.skills import PRACTICE_SOURCE
from ..core.errors import BeanError
from ..core.text.words import tr
from .bots.league import ClassLeague
from .bots.workshops import Workshops
from .class_lesson import ClassLesson
from .class_practice import ClassPractice
from .exams.manager import ExamManager
from .hand_ins import HandIns
from .library import LessonLibrary
from .roster import Roster, Student
from .screens.length_curves import Curves
from .sign_in_guard import SignInGuard
from .storage import erasing
from .storage.backups import Backups
from .storage.database import Database
from .storage.settings import Settings
from .storage.work import WorkStore
from .tables.manager import TableManager
from .workers.pool import WorkerPool


class RoomState:
    def __init__(self, store: Database, workers: WorkerPool) -> None:
        self.store, self.workers = store, workers
        self.settings = Settings.read(store)
        self.roster = Roster(store, self.settings)
        self.library = LessonLibrary(store)
        self._outlines: dict[str, Plan] = {}
        self.work = WorkStore(store, self.settings, self.source_of)
        self.exams = ExamManager(store, self.roster, self.work, self.redraw)
        if not self.settings.has_totals:
            self.work.work_out_totals([*self.roster, *self.roster.removed.values()])
            self.settings.has_totals = True
            self.settings.save(store)
        self.curves = Curves(workers)
        #: The secrets of the devices whose screens may have changed, the longest waiting first.
        self.stale: dict[str, None] = {}
        self.tables = TableManager(store, self.settings, self.roster, self.redraw)
        self.course = self._course_for(self.settings.lesson)
        #: Lessons that the class has left, opened for clicks that came late.
        self._left: dict[str, ClassLesson] = {}
        self._just_left = ""
        self.practice = ClassPractice(self.library, self.work, self.settings, self.redraw)
        self.workshops = Workshops(self.roster, self.redraw)
        self.league = ClassLeague(self.roster, self.settings, workers)
        self.hand_ins = HandIns(self.roster, self.settings, self.work, self._reopen_work)
        self.sign_in_guard, self.backups = SignInGuard(), Backups(store)

    @property
    def is_for_play(self) -> bool:
        """It is the page with no code: no names, no teacher, and games for each browser alone."""
        return self.settings.token is not None

    @property
    def folder(self) -> Path:
        return self.store.file.parent

    @property
    def is_blank(self) -> bool:
        """It has no name, and nobody has joined it."""
        return not (
            self.settings.name or self.settings.deleted or self.roster or self.roster.removed
        )

    def redraw(self, student: Student) -> None:
        self.stale |= dict.fromkeys(student.secrets)

    def save_settings(self) -> None:
        self.settings.save(self.store)
        for student in self.roster:
            self.redraw(student)

    @property
    def allows_practice(self) -> bool:
        """Not while the class is held, since it would show what lies ahead."""
        return self.settings.practice_open and self.settings.held_at is None

    def place_of(self, student: Student) -> str:
        if self.is_for_play:
            return "shelf"
        if student.awaiting:
            return "outside"
        if self.exams.due_from(student) or (
            student.place == "test" and self.exams.returned_to(student)
        ):
            return "test"
        if student.place == "practice" and self.allows_practice:
            return "practice"
        if student.place == "workshop" and self.settings.workshop_open:
            return "workshop"
        if self.settings.games_open and (student.place == "games" or self.course is None):
            return "games"
        return "nowhere" if self.course is None else "lesson"

    # Lessons

    def source_of(self, name: str) -> Source:
        """A lesson's or a test's. Students open lessons from the library, which has no tests."""
        exam = self.exams.by_name.get(name)
        if name == PRACTICE:
            return PRACTICE_SOURCE
        return exam.source if exam else self.library.source(name)

    def has_a_source(self, name: str) -> bool:
        return name in self.exams.by_name or name in dict(self.library.titles())

    def outline(self, name: str) -> Plan:
        """A lesson with the numbers of its printed worksheet."""
        source = self.source_of(name)
        if name not in self._outlines or self._outlines[name].source is not source:
            self._outlines[name] = Plan(source, seed_for(source, WORKSHEET))
        return self._outlines[name]

    def session_of(self, student: Student, name: str) -> StudentSession:
        """For the teacher to read or to mark. Unlike opening a lesson, this does not begin it."""
        if exam := self.exams.by_name.get(name):
            return self.exams.session(exam, student)
        course = self.course if name == self.settings.lesson else self._left.get(name)
        if course and student.id in course.activities:
            return course.activities[student.id].session
        source = self.source_of(name)
        return StudentSession(source, *self.work.open(student, name), lambda: self.redraw(student))

    def _course_for(self, lesson: str) -> ClassLesson | None:
        if not lesson:
            return None
        source = self.library.source(lesson)
        return ClassLesson(source, self.work, self.settings, self.curves.of, self.redraw)

    def current_course(self) -> ClassLesson:
        if self.course is None:
            raise BeanError(tr("The room has no lesson just now. Choose one first."))
        return self.course

    def has_begun(self, student: Student, lesson: str) -> bool:
        """Or is in a class that is on it, or has just left it. Other lessons stay shut."""
        lately = self.settings.lesson, self._just_left
        return (
            bool(lesson)
            and not student.awaiting
            and (lesson in lately or self.work.has(student, lesson))
        )

    def course_named(self, lesson: str) -> ClassLesson:
        """The class's own, or one that it has left."""
        if lesson == self.settings.lesson:
            return self.current_course()
        if lesson not in self._left:
            source, unheld = self.library.source(lesson), replace(self.settings, held_at=None)
            self._left[lesson] = ClassLesson(source, self.work, unheld, self.curves.of, self.redraw)
        return self._left[lesson]

    def give_lesson(self, lesson: str) -> None:
        """As a command or a cell does. Running the same one again must not move the class back."""
        settings = self.settings
        if settings.given_lesson:
            is_news = lesson != settings.given_lesson
        else:  # An older room does not say, but it has work on any lesson that it was given.
            is_news = not self.work.who_has(lesson)
        self.change_lesson(lesson if is_news else settings.lesson)
        settings.given_lesson = lesson
        settings.save(self.store)

    def change_lesson(self, lesson: str) -> None:
        course = self._course_for(lesson)
        self._left.clear()
        self.practice.forget_all()
        if lesson == self.settings.lesson:
            if course and self.course and course.source.text == self.course.source.text:
                return
        else:
            self.leave_tests()
            self._just_left = self.settings.lesson
            self.bring_to_the_lesson()
            for student in self.roster:
                self.work.drop_if_untouched(student, self.settings.lesson)
        self.course, self.settings.lesson, self.settings.held_at = course, lesson, None
        self.settings.slide = ""
        self.save_settings()

    def leave_closed_tabs(self) -> None:
        """So that nobody is thrown back into one when it opens again."""
        is_open = {
            "practice": self.allows_practice,
            "games": self.settings.games_open,
            "workshop": self.settings.workshop_open,
        }
        for student in self.roster:
            if not is_open.get(student.place, True):
                student.place = "lesson"
                self.roster.save(student)

    def bring_to_the_lesson(self) -> None:
        for student in self.roster:
            if student.place != "lesson":
                student.place = "lesson"
                self.roster.save(student)

    def leave_tests(self) -> None:
        """One that is running is collected, and nobody stays at its marks."""
        if exam := self.exams.open:
            self.exams.end(exam)
        for student in self.roster:
            if student.place == "test":
                student.place = "lesson"
                self.roster.save(student)
                self.redraw(student)

    def _check_step(self, step: int) -> None:
        if step not in range(len(self.current_course().source.steps) + 1):
            raise BeanError(tr("This lesson has no such step."))

    def hold_at(self, step: int | None) -> None:
        self._check_step(step or 0)
        self.settings.held_at = step
        self.current_course().hold()
        self.leave_closed_tabs()
        self.save_settings()

    def gather_at(self, step: int) -> None:
        """Each student goes there when their screen is next drawn, so a sleeping phone does too."""
        self._check_step(step)
        if self.settings.held_at is not None:
            self.hold_at(max(step, self.settings.held_at))
        self.bring_to_the_lesson()
        for student in self.roster:
            student.called_to = (str(date.today()), self.settings.lesson, step)
            self.roster.save(student)
            self.redraw(student)

    def answer_the_call(self, student: Student) -> None:
        """A child who was away that day has not been brought anywhere."""
        if student.called_to is None or self.place_of(student) in ("outside", "test"):
            return
        (day, lesson, step), student.called_to = student.called_to, None
        self.roster.save(student)
        if self.course and (day, lesson) == (str(date.today()), self.settings.lesson):
            self.course.of(student).session.jump_to(step)

    def open_some_work(self) -> None:
        """One absent student's, for the class's totals."""
        if self.course is None or not self.course.unopened:
            return
        if student := self.roster.get(self.course.unopened.pop()):
            self._open_work(self.course, student)

    @staticmethod
    def _open_work(course: ClassLesson, student: Student) -> None:
        try:
            course.of(student)
        except Exception as error:
            logging.error("The work of student %s could not be opened: %r", student.id, error)
            student.broken = True

    # Students

    def _close_work(self, student: Student) -> None:
        for course in filter(None, [self.course, *self._left.values()]):
            course.forget(student)
        self.exams.forget(student)
        self.practice.forget(student)
        self.workshops.forget(student)

    def _reopen_work(self, student: Student) -> None:
        self._close_work(student)
        if self.course and self.work.has(student, self.settings.lesson):
            self._open_work(self.course, student)
        self.redraw(student)

    def count_attempt(self, student: Student, lesson: str, seed: str) -> None:
        self.work.count_attempt(student, lesson, seed)
        self._reopen_work(student)

    def rename(self, student: Student, typed: str) -> None:
        self.roster.rename(student, typed)
        self._put_name_on_work(student)

    def lower_hand(self, student: Student) -> None:
        student.hand_up = False
        self.roster.save(student)
        self.redraw(student)

    def _put_name_on_work(self, student: Student) -> None:
        self.work.put_name_on(student)
        self.tables.rename({student.id: student.name})
        self._reopen_work(student)

    def merge(self, kept: Student, other: Student) -> None:
        if kept is other:
            raise BeanError(tr("Those are one student already. Choose two different ones."))
        if kept.table is not None:
            self.tables.leave(other)
        self.work.merge(kept, other)
        self.tables.hand_over(other, kept)
        self.exams.hand_over(other, kept)
        self._close_work(other)
        self.redraw(kept)  # One of their devices may have to make way.
        self.roster.absorb(kept, other)
        self.store.write(
            "UPDATE OR IGNORE side_games SET student = ? WHERE student = ?", kept.id, other.id
        )
        erasing.erase(self.store, [other.id])
        self._put_name_on_work(kept)

    def remove(self, students: Sequence[Student]) -> None:
        """Their work is hidden, and is deleted once the day is over."""
        for student in students:  # A bot's move may have to be waited for, so this comes first.
            self.tables.leave(student)
        for student in students:
            self._close_work(student)
            self.redraw(student)
            self.roster.remove(student)
        self.tables.rename({student.id: erasing.NOBODY for student in students})
        self.tables.count_finished()

    def restore(self, ids: Sequence[int]) -> None:
        for id in ids:
            self._put_name_on_work(self.roster.restore(id))
        self.tables.count_finished()

    def delete_removed(self, *, except_on: str = "") -> None:
        """For good. Those who were removed on that day are left."""
        removed = self.roster.removed
        if ids := {id for id, student in removed.items() if student.removed != except_on}:
            self.backups.erase([removed.pop(id) for id in ids])
            erasing.erase(self.store, ids)

    def empty(self) -> None:
        """Leave nothing of the class, here or in a backup. The room must then be read afresh."""
        old = self.settings
        self.backups.delete_all()
        self.store.empty()
        Settings(
            secret=old.secret,
            port=old.port,
            address=old.address,
            network=old.network,
            pid=old.pid,
            process=old.process,
            runs=old.runs,
            students_ever=old.students_ever,
        ).save(self.store)

    def each_second(self) -> None:
        self.tables.notice_who_is_missed(lambda each: each.here and self.place_of(each) == "games")
        self.exams.tick(time.time(), paused=self.settings.paused)
        today = str(date.today())
        self.delete_removed(except_on=today)
        for student in self.roster:
            if student.hand_up and student.hand_raised != today:
                self.lower_hand(student)
