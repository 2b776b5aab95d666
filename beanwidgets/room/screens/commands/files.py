"""The dashboard's downloads. Each is named after its class."""

from __future__ import annotations

from collections.abc import Sequence

from ....classroom import names
from ....classroom.lessons.reading.source import lesson_name
from ....classroom.lessons.students.register import seed_for
from ....classroom.lessons.students.session import WORKSHEET
from ....core.activity import Viewer
from ....core.errors import BeanError
from ....core.offload import run_offloaded
from ....core.text.languages import current_language
from ....core.text.words import listing, sentences, shown, tr
from ....core.views import Reply
from ...roster import Student
from ...teacher_commands import AboutExam, AboutStudent, AskForFile, AskForKey
from .. import printouts
from ..exam_reports import time_allowed
from ..screen import StaffScreen
from ..spreadsheets import spreadsheet

_SPREADSHEETS = {
    "gradebook": tr("gradebook.csv"),
    "marks": tr("marks.csv"),
    "writing": tr("writing.csv"),
    "guesses": tr("guesses.csv"),
    "rolls": tr("rolls.csv"),
    "codes": tr("sign-in codes.csv"),
}


class FileCommands(StaffScreen):
    def _file_name(self, name: str) -> str:
        return names.file_name(f"{self._room.settings.name} {shown(name)}".strip())

    def _spreadsheet(self, viewer: Viewer, command: AskForFile) -> Reply:
        what = command["action"]
        reply = run_offloaded(spreadsheet, self._room.folder, what, key=None, on_host_thread=True)
        if what in ("gradebook", "marks") and (note := self._about_better_attempts()):
            reply = {**reply, "notice": sentences(reply.get("notice", ""), note)}
        return {**reply, "file_name": self._file_name(_SPREADSHEETS[what])}

    def _about_better_attempts(self) -> str:
        room = self._room
        whose = [each.name for each in room.roster.members if room.work.better_attempts(each)]
        if not whose:
            return ""
        return tr(
            "These students have a better attempt than the one that counts: {names}. To choose, "
            "press Homework.",
            names=listing(whose),
        )

    _on_gradebook = _on_marks = _on_writing = _on_guesses = _on_rolls = _on_codes = _spreadsheet

    def _on_notes(self, viewer: Viewer, command: AskForFile) -> Reply:
        source = self._room.current_course().source
        name = tr("{lesson} notes and answers.html", lesson=lesson_name(source.name))
        page = printouts.notes_and_answers(
            self._room.settings.name, self._room.outline(source.name)
        )
        return {"file": page, "file_name": self._file_name(name)}

    def _on_key(self, viewer: Viewer, command: AskForKey) -> Reply:
        room = self._room
        student = room.roster.numbered(command["student"])
        source = room.source_of(command.get("lesson") or room.current_course().source.name)
        progress, _ = room.work.open(student, source.name)
        name = tr(
            "{name} {lesson} answers.html", name=student.name, lesson=lesson_name(source.name)
        )
        page = printouts.answer_key(room.settings.name, source, progress)
        return {"file": page, "file_name": self._file_name(name)}

    def _test_on_paper(self, viewer: Viewer, command: AboutExam) -> Reply:
        room, exam = self._room, self._room.exams.named(command["test"])
        papers = []
        for student in room.roster.members:
            progress, _ = room.work.open(student, exam.name)
            extra = exam.glance(student.id).extra_minutes
            minutes = exam.minutes and exam.minutes + extra
            papers.append(printouts.Paper(student.name, progress.seed, time_allowed(minutes)))
        spare = printouts.Paper("", seed_for(exam.source, WORKSHEET), time_allowed(exam.minutes))
        are_keys = command["action"] == "test_keys"
        what = room.settings.name, exam.source, [*papers, spare], are_keys, current_language()
        page = run_offloaded(printouts.exam_papers, *what, key=None, on_host_thread=True)
        title = exam.source.title
        name = (
            tr("{test} keys.html", test=title) if are_keys else tr("{test} papers.html", test=title)
        )
        return {"file": page, "file_name": self._file_name(name)}

    _on_test_papers = _on_test_keys = _test_on_paper

    def _on_cards(self, viewer: Viewer, command: AskForFile) -> Reply:
        return self._cards(self._room.roster.members)

    def _on_card(self, viewer: Viewer, command: AboutStudent) -> Reply:
        return self._cards([self._room.roster.numbered(command["student"])])

    def _cards(self, students: Sequence[Student]) -> Reply:
        if not students:
            raise BeanError(tr("There are no students yet. Add a class list first."))
        room, invitation = self._room, self._host.invitation()
        page = printouts.sign_in_cards(
            room.settings.name, students, room.roster.members, invitation
        )
        reply = Reply(file=page, file_name=self._file_name(tr("sign-in cards.html")))
        if not invitation["shared"]:
            reply["notice"] = tr(
                "The address on these cards works only on this computer. On the school's network, "
                "press Share and download them again."
            )
        return reply
