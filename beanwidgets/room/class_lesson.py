"""The lesson that a room is on, and everybody's work at it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ..classroom import names
from ..classroom.lessons.activity import LessonActivity
from ..classroom.lessons.plan import Plan
from ..classroom.lessons.pooling import Pool
from ..classroom.lessons.reading.source import Source, open_source, read_source, shipped_files
from ..classroom.lessons.students.merging import merge_separate
from ..classroom.lessons.students.progress import Progress, progress_from
from ..classroom.lessons.students.stores import ProgressStore, file_name_for
from ..classroom.lessons.tasks.results import ExactLengths
from ..classroom.lessons.tasks.rolling import RollTask
from ..core.errors import BeanError
from ..core.random import read_seed
from ..core.storage import saves
from ..core.text.words import tr
from . import limits
from .roster import Student
from .storage.database import Database, Reader
from .storage.settings import Settings


def progress_in(text: str, student: Student, settings: Settings) -> Progress:
    source = f"The work of {student.name}"
    try:
        progress = progress_from(json.loads(text), source)
    except (ValueError, RecursionError):
        raise BeanError(f"{source} is damaged.") from None
    progress.id = settings.id_of(student.id)
    return progress


def _keep(store: Database, student: int, lesson: str, progress: Progress) -> None:
    row = student, lesson, saves.compact(progress.data())
    store.write("REPLACE INTO progress VALUES (?, ?, ?)", *row)


class _Row(ProgressStore):
    keeps = True

    def __init__(self, store: Database, student: Student, lesson: str, secret: str) -> None:
        super().__init__(file_name_for(student.name, lesson))
        self._store, self._key, self.secret = store, (student.id, lesson), secret

    def save(self, progress: Progress) -> None:
        super().save(progress)
        _keep(self._store, *self._key, progress)


class LessonLibrary:
    """Our lessons, and the teacher's own. Those are copied in, since their files may move."""

    def __init__(self, store: Database) -> None:
        self._store = store
        self._ours = {source.name: source for source in map(open_source, shipped_files())}
        self._own = dict(store.rows("SELECT name, file FROM lessons ORDER BY name"))

    def titles(self) -> list[tuple[str, str]]:
        ours = [(name, source.title) for name, source in self._ours.items()]
        return [*ours, *self._own.items()]

    def steps_of(self, name: str) -> list[str]:
        return [step.name for step in self.source(name).steps]

    def source(self, name: str) -> Source:
        if name in self._ours:
            return self._ours[name]
        if name not in self._own:
            raise BeanError(tr("That lesson is not in this room. Choose one from the list."))
        ((text,),) = self._store.rows("SELECT source FROM lessons WHERE name = ?", name)
        return read_source(name, self._own[name], text)

    def add(self, name: str, file: str, text: str) -> None:
        read_source(name, file, text)
        if names.key_of(name) in map(names.key_of, self._ours):
            raise BeanError(
                tr(
                    "One of our lessons is called “{name}”. Give {file} another name.",
                    name=name,
                    file=file,
                )
            )
        name = self.spelling_of(name)
        if name not in self._own and len(self._own) >= limits.MOST_OWN_LESSONS:
            raise BeanError(
                tr(
                    "A room keeps {most_own_lessons} lessons of your own, at most.",
                    most_own_lessons=limits.MOST_OWN_LESSONS,
                )
            )
        self._store.write("REPLACE INTO lessons VALUES (?, ?, ?)", name, file, text)
        self._own[name] = file

    def spelling_of(self, name: str) -> str:
        """The name that a lesson is kept under, whatever the capitals of its file are now."""
        return next((own for own in self._own if names.key_of(own) == names.key_of(name)), name)


class ClassLesson:
    """One lesson. `changed` is called with a student whose screen may have changed."""

    def __init__(
        self,
        source: Source,
        store: Database,
        settings: Settings,
        exact_lengths: ExactLengths,
        changed: Callable[[Student], None],
    ) -> None:
        self.source, self._store, self._settings = source, store, settings
        self._changed = changed
        # Some lessons solve a game the first time, which no student should wait for.
        Plan(source, 0)
        self.pool = Pool(exact_lengths)
        self.activities: dict[int, LessonActivity] = {}
        rows = store.rows("SELECT student FROM progress WHERE lesson = ?", source.name)
        #: Those who have work here that has not been opened yet.
        self.unopened = {student for (student,) in rows}

    def of(self, student: Student) -> LessonActivity:
        if student.id not in self.activities:
            self.unopened.discard(student.id)
            secret = self._settings.key(f"deal {student.id}")
            activity = LessonActivity(self.source)
            activity.seat(
                self._work_of(student), _Row(self._store, student, self.source.name, secret)
            )
            activity.session.held_at = self._settings.held_at
            for _, table in activity.session.tables:
                table.board.go_by_position()
            activity.watchers.append(partial(self._worked, student, activity))
            self.activities[student.id] = activity
            self.pool.note(student.id, activity.session)
        return self.activities[student.id]

    def _work_of(self, student: Student) -> Progress:
        lesson = self.source.name
        query = "SELECT progress FROM progress WHERE student = ? AND lesson = ?"
        for (text,) in self._store.rows(query, student.id, lesson):
            return progress_in(text, student, self._settings)
        seed, id = read_seed(f"{lesson}/{student.seed}"), self._settings.id_of(student.id)
        return Progress(lesson, student.name, student.name, seed, id=id)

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
            work.rolls, work.trials, session.progress.place = [], 0, step.name

    def drop_untouched(self) -> None:
        """A lesson that was chosen by mistake must not give everybody a mark of 0."""
        for student, activity in self.activities.items():
            if not activity.session.progress.is_begun:
                gone = "DELETE FROM progress WHERE student = ? AND lesson = ?"
                self._store.write(gone, student, self.source.name)

    def forget(self, student: Student) -> None:
        self.unopened.discard(student.id)
        self.pool.remove(student.id)
        if activity := self.activities.pop(student.id, None):
            activity.close()


def _rows_of(store: Reader, student: Student) -> dict[str, str]:
    return dict(store.rows("SELECT lesson, progress FROM progress WHERE student = ?", student.id))


def work_of(store: Reader, student: Student, settings: Settings) -> Iterator[Progress]:
    """All of it that can be read."""
    for text in _rows_of(store, student).values():
        with suppress(BeanError):
            yield progress_in(text, student, settings)


def rename_work(store: Database, student: Student, settings: Settings) -> None:
    for progress in work_of(store, student, settings):
        _keep(store, student.id, progress.lesson, progress.renamed_to(student.name))


def merge_work(
    store: Database, kept: Student, other: Student, settings: Settings, library: LessonLibrary
) -> None:
    """Give `kept` the work of both. If any cannot be read, it raises before anything is written."""
    own, merged = _rows_of(store, kept), {}
    for lesson, text in _rows_of(store, other).items():
        merged[lesson] = progress_in(text, kept, settings).renamed_to(kept.name)
        if lesson in own:
            first = progress_in(own[lesson], kept, settings)
            merged[lesson] = merge_separate(first, merged[lesson], library.steps_of(lesson))
    for lesson, progress in merged.items():
        progress.began_as = kept.name
        _keep(store, kept.id, lesson, progress)
