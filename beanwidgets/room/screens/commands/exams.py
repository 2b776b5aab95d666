"""Setting a test, running it, and releasing its marks."""

from __future__ import annotations

from ....classroom import names
from ....classroom.lessons.exams import pick_questions
from ....core.activity import Viewer
from ....core.errors import BeanError
from ....core.text.words import tr
from ... import limits
from ...exams.exam import Exam
from ...teacher_commands import AboutExam, AddTime, LetIntoExam, MakeExam, TeacherPress
from ..screen import StaffScreen


def _check_minutes(minutes: float | None) -> None:
    if minutes is not None and not 0 < minutes <= limits.MOST_MINUTES:
        raise BeanError(
            tr("Give a number of minutes above 0, and up to {most}.", most=limits.MOST_MINUTES)
        )


class ExamCommands(StaffScreen):
    def _lessons_in(self, command: MakeExam) -> list[str]:
        asked = map(self._room.library.spelling_of, command["lessons"])
        return sorted(set(asked), key=names.in_order)

    def _make(self, command: MakeExam, in_place_of: Exam | None = None) -> Exam:
        room = self._room
        lessons = list(map(room.library.source, self._lessons_in(command)))
        extra = [(room.roster.numbered(id), minutes) for id, minutes in command["extra_time"]]
        for minutes in (command["minutes"], *(minutes for _, minutes in extra)):
            _check_minutes(minutes)
        if extra and command["minutes"] is None:
            raise BeanError(tr("A test with no clock needs no extra time. Give its minutes too."))
        if in_place_of:
            pick_questions("", lessons, command["questions"])  # If that is refused, it stays.
            room.exams.delete(in_place_of)
        taken = [name for name, _ in room.library.titles()]
        exam = room.exams.make(lessons, command["questions"], command["minutes"], taken)
        for student, minutes in extra:
            room.exams.add_time(exam, [student], minutes)
        return exam

    def _on_make_test(self, viewer: Viewer, command: MakeExam) -> None:
        self._make(command)

    def _on_set_test(self, viewer: Viewer, command: MakeExam) -> None:
        """As a cell does. Running it again, as after a restart, must not disturb the test."""
        exams, running = self._room.exams, self._room.exams.open
        if running and not exams.is_untouched(running):
            size = len(running.picks), running.minutes
            is_on_those = set(running.lessons) <= set(self._lessons_in(command))
            if is_on_those and size == (command["questions"], command["minutes"]):
                return
            exams.check_none_is_open()
        self._start(self._make(command, in_place_of=running))

    def _on_start_test(self, viewer: Viewer, command: AboutExam) -> None:
        self._start(self._room.exams.named(command["test"]))

    def _start(self, exam: Exam) -> None:
        """What is on the projector may be one of its questions, or somebody's explanation."""
        self._room.exams.start(exam)
        self._room.settings.projected, self._room.settings.slide = None, ""
        self._room.settings.save(self._room.store)

    def _on_end_test(self, viewer: Viewer, command: AboutExam) -> None:
        self._room.exams.end(self._room.exams.named(command["test"]))

    def _on_release_test(self, viewer: Viewer, command: AboutExam) -> None:
        self._room.exams.release(self._room.exams.named(command["test"]))

    def _on_release(self, viewer: Viewer, command: TeacherPress) -> None:
        """The test that is running, or else the latest that has been."""
        exams = self._room.exams
        given = [exam for exam in exams.by_name.values() if exam.state != "ready"]
        if not given:
            raise BeanError(tr("The class has had no test yet."))
        exams.release(exams.open or given[-1])

    def _on_delete_test(self, viewer: Viewer, command: AboutExam) -> None:
        self._room.exams.delete(self._room.exams.named(command["test"]))

    def _on_add_time(self, viewer: Viewer, command: AddTime) -> None:
        room = self._room
        _check_minutes(abs(command["minutes"]))
        students = list(map(room.roster.numbered, set(command["students"])))
        room.exams.add_time(room.exams.named(command["test"]), students, command["minutes"])

    def _on_let_in(self, viewer: Viewer, command: LetIntoExam) -> None:
        room = self._room
        room.exams.let_in(
            room.exams.named(command["test"]), room.roster.numbered(command["student"])
        )
