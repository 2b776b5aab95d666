"""The site's lessons and practice, and the work of everybody who uses this device."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ...classroom import names
from ...classroom.lessons.activity import LessonActivity
from ...classroom.lessons.reading.source import Source, lesson_name, read_source
from ...classroom.lessons.students.merging import merge_copies
from ...classroom.lessons.students.progress import Progress, id_of_an_attempt
from ...classroom.lessons.students.register import StudentRegister
from ...classroom.lessons.students.stores import progress_in
from ...classroom.practice.activity import PracticeActivity
from ...classroom.practice.skills import PRACTICE_SOURCE
from ...core.errors import BeanError
from ...core.text.words import joined, tr
from ..contents import Contents, LessonEntry

StudentWork = LessonActivity | PracticeActivity

_TWO_ARE_KEPT = tr(
    "This is the work from your file. This browser also has other work at this lesson under your "
    "name. Both are kept: press Next student to choose between them."
)


class _DeviceRegister(StudentRegister):
    def on_offer(self) -> list[Progress]:
        """Everybody, so that a child at their second lesson need not type their name again."""
        return self.students()


class Course:
    def __init__(self, contents: Contents, folder: Path) -> None:
        self._lessons, self._folder = contents.lessons, folder
        self._opened: dict[str, LessonActivity] = {}

    def _register(self, source: Source) -> StudentRegister:
        return _DeviceRegister(source, self._folder)

    def lesson(self, key: str, *, asks_who: bool = True) -> LessonActivity:
        if key not in self._opened:
            source = _source_of(self._lessons[key])
            register = self._register(source) if asks_who else None
            self._opened[key] = LessonActivity(source, register, self._register(PRACTICE_SOURCE))
        return self._opened[key]

    @cached_property
    def practice(self) -> PracticeActivity:
        sources = list(map(_source_of, self._lessons.values()))
        return PracticeActivity(sources, self._register(PRACTICE_SOURCE))

    def seat(self, activity: StudentWork, student_id: str) -> None:
        """With nobody of that id, it asks who is there."""
        register = self._register(activity.source)
        found = [each for each in register.students() if each.student_id == student_id]
        if found:
            activity.seat(*register.open(found[0]))
        else:
            activity.ask_who_is_there()

    def read_work(self, file: str, data: bytes) -> tuple[Progress, str | None]:
        """A file's progress, and the key of its lesson. That is None for practice."""
        try:
            progress = progress_in(Path(file), data)
        except BeanError as error:
            said = tr(
                "{file} is not work from a lesson. Choose the one that Download gave you.",
                file=file,
            )
            raise BeanError(joined("\n", [said, str(error)])) from None
        if progress.is_practice:
            return progress, None
        for key, entry in self._lessons.items():
            if names.key_of(entry["name"]) == names.key_of(progress.lesson):
                return progress, key
        raise BeanError(
            tr(
                "{file} is work at “{lesson}”, which this site does not have.",
                file=file,
                lesson=lesson_name(progress.lesson),
            )
        )

    def bring_in(self, activity: StudentWork, brought: Progress) -> None:
        """It joins the same student's work here. Work with other numbers is kept beside that."""
        register = self._register(activity.source)
        own, store = register.open(brought)
        if own.has_other_numbers(brought):
            brought = replace(brought, id=id_of_an_attempt(brought.student_id, brought.seed))
            own, store = register.open(brought)
        has_a_twin = any(
            other.student_id != brought.student_id
            and other.is_begun
            and names.are_alike(other.student, brought.student)
            for other in filter(register.is_of_this_lesson, register.students())
        )
        merged = merge_copies([own, brought], activity.source.step_names)
        activity.seat(merged, store, _TWO_ARE_KEPT if has_a_twin else "")
        activity.session.save()


def _source_of(entry: LessonEntry) -> Source:
    return read_source(entry["name"], entry["name"], entry["text"])
