"""All that a room's server holds in memory. It can be made again from the database at any time."""

from __future__ import annotations

import json
import secrets
import time
from typing import NamedTuple

from ..core.errors import BeanError
from . import limits
from .course import Course, Library, rename_work
from .curves import Curves
from .errands import Errands
from .roster import Roster, Student
from .settings import Settings
from .store import Store
from .tables import Tables

KNOCK_SECONDS = 900


class Knocking(NamedTuple):
    """A device that asks to carry on as a student who has joined already."""

    student: int
    #: Shown on that device and to the teacher, who can then tell who is asking.
    number: str
    since: float


class RoomState:
    def __init__(self, store: Store, errands: Errands) -> None:
        self.store, self.errands = store, errands
        self.settings = Settings.read(store)
        self.roster = Roster(store, self.settings)
        self.library = Library(store)
        self.curves = Curves(errands)
        #: The secrets of the devices whose screens may have changed, the longest waiting first.
        self.stale: dict[str, None] = {}
        self.tables = Tables(store, self.settings, self.roster, self.redraw)
        self.course = self._course_for(self.settings.lesson)
        #: By the device's secret.
        self.knocks: dict[str, Knocking] = {}

    @property
    def is_for_play(self) -> bool:
        """It is the page with no code: no names, no teacher, and games for each browser alone."""
        return self.settings.token is not None

    def redraw(self, student: Student) -> None:
        self.stale[student.secret] = None

    def save_settings(self) -> None:
        self.settings.save(self.store)
        for student in self.roster:
            self.redraw(student)

    def place_of(self, student: Student) -> str:
        if self.is_for_play:
            return "shelf"
        if self.settings.games_open and (student.place == "games" or self.course is None):
            return "games"
        return "nowhere" if self.course is None else "lesson"

    # Lessons

    def _course_for(self, lesson: str) -> Course | None:
        if not lesson:
            return None
        source = self.library.source(lesson)
        return Course(source, self.store, self.settings, self.curves.of, self.redraw)

    def current_course(self) -> Course:
        if self.course is None:
            raise BeanError("The room has no lesson just now. Choose one first.")
        return self.course

    def change_lesson(self, lesson: str) -> None:
        course = self._course_for(lesson)
        if lesson == self.settings.lesson:
            if course and self.course and course.source.text == self.course.source.text:
                return
        else:
            self.bring_to_the_lesson()
            if self.course is not None:
                self.course.drop_untouched()
        self.course, self.settings.lesson, self.settings.held_at = course, lesson, None
        self.save_settings()

    def bring_to_the_lesson(self) -> None:
        for student in self.roster:
            if student.place != "lesson":
                student.place = "lesson"
                self.roster.save(student)

    def hold_at(self, step: int | None) -> None:
        course = self.current_course()
        if (step or 0) not in range(len(course.source.steps) + 1):
            raise BeanError("This lesson has no such step.")
        self.settings.held_at = step
        course.hold()
        self.save_settings()

    def open_some_work(self) -> None:
        """One absent student's, for the class's totals."""
        if self.course is not None and self.course.unopened:
            self.course.of(self.roster.numbered(self.course.unopened.pop()))

    # Students

    def rename(self, student: Student, typed: str) -> None:
        student.name = self.roster.free_name(typed, student)
        self.roster.save(student)
        rename_work(self.store, student)
        self.tables.rename(student, student.name)
        if self.course is not None and student.id in self.course.learnings:
            self.course.forget(student)
            self.course.of(student)
        self.redraw(student)

    def remove(self, student: Student) -> None:
        """Their work goes too. Games that others played in stay, without their name."""
        self.tables.forget(student)
        if self.course is not None:
            self.course.forget(student)
        self.store.write("DELETE FROM progress WHERE student = ?", student.id)
        as_a_player = f'"name": {json.dumps(student.name, ensure_ascii=False)}'
        side_games = "DELETE FROM side_games WHERE student = ? OR instr(game, ?)"
        self.store.write(side_games, student.id, as_a_player)
        self.roster.remove(student)
        self.store.scrub()
        self.redraw(student)
        for secret, knock in list(self.knocks.items()):
            if knock.student == student.id:
                self.end_knock(secret)

    def knock(self, secret: str, student: Student) -> None:
        self.knocks.pop(secret, None)
        if len(self.knocks) >= limits.MOST_KNOCKS:
            raise BeanError("Too many devices are waiting to be let in. Ask your teacher.")
        taken = {knock.number for knock in self.knocks.values()}
        number = secrets.choice([str(n) for n in range(100, 1000) if str(n) not in taken])
        self.knocks[secret] = Knocking(student.id, number, time.monotonic())

    def let_in(self, secret: str) -> None:
        student = self.roster.numbered(self.knocks[secret].student)
        self.redraw(student)  # On the device that is being signed out.
        self.roster.give_secret(student, secret)
        student.here = False  # Until the new device's screen is drawn.
        self.end_knock(secret)

    def end_knock(self, secret: str) -> None:
        self.knocks.pop(secret, None)
        self.stale[secret] = None

    def each_second(self) -> None:
        self.tables.notice_who_is_missed(lambda each: each.here and self.place_of(each) == "games")
        for secret, knock in list(self.knocks.items()):
            if time.monotonic() - knock.since > KNOCK_SECONDS:
                self.end_knock(secret)
