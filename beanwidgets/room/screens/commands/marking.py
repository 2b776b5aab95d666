"""The teacher's own marks and comments. They are kept in the student's work, beside the tries."""

from __future__ import annotations

from ....classroom.lessons.tasks.unmarked import checksum, within_limit
from ....core.activity import Viewer
from ....core.errors import BeanError
from ....core.text.words import tr
from ...teacher_commands import GiveComment, GiveMark
from ..screen import StaffScreen, step_of

LONGEST_COMMENT = 500
_MOST_UNREAD = 20


class MarkingCommands(StaffScreen):
    def _on_mark(self, viewer: Viewer, command: GiveMark) -> None:
        student = self._room.roster.numbered(command["student"])
        session = self._room.session_of(student, command["lesson"])
        work, mark = session.work(step_of(session.plan, command["step"])), command["mark"]
        if not work.out_of or (mark or 0) not in range(work.out_of + 1):
            raise BeanError(tr("That step cannot have that mark."))
        with session.changing():
            work.given = mark
            work.marked_text = checksum(work.text) if work.kind == "writing" else 0
        if self._room.course and command["lesson"] == self._room.settings.lesson:
            self._room.course.of(student)  # So that the list of students has it too.

    def _on_comment(self, viewer: Viewer, command: GiveComment) -> None:
        student, lesson = self._room.roster.numbered(command["student"]), command["lesson"]
        session, place = self._room.session_of(student, lesson), command["step"]
        step = session.steps[-1] if place is None else step_of(session.plan, place)
        text = within_limit(command["text"].strip(), LONGEST_COMMENT)
        with session.changing():
            session.work(step).comment = text

        about = [lesson, "" if place is None else step.name]
        others = [unread for unread in student.inbox if unread[:2] != about]
        student.inbox = [*others, *[[*about, text]] * bool(text)][-_MOST_UNREAD:]
        self._room.roster.save(student)
