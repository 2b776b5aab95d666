"""The teacher's screen."""

from __future__ import annotations

from typing import cast, get_args

from ...classroom.lessons.exams import questions_in
from ...core.activity import Viewer
from ...play import offers
from ..state import RoomState
from ..teacher_commands import DashboardCommand, ShowTab, TeacherPress
from ..teacher_views import DashboardView, Tab
from . import class_progress, class_work, exam_reports, student_details
from .commands.classes import ClassCommands
from .commands.exams import ExamCommands
from .commands.files import FileCommands
from .commands.homework import HomeworkCommands
from .commands.league import LeagueCommands
from .commands.marking import MarkingCommands
from .commands.pacing import PacingCommands
from .commands.server import ServerCommands
from .commands.showing import ShowingCommands
from .commands.students import StudentCommands
from .commands.tables import TableCommands
from .projector import CHOSEN
from .screen import THE_TEACHER, Host


class Dashboard(
    ClassCommands,
    ExamCommands,
    HomeworkCommands,
    LeagueCommands,
    MarkingCommands,
    ShowingCommands,
    PacingCommands,
    StudentCommands,
    TableCommands,
    FileCommands,
    ServerCommands,
):
    commands = get_args(DashboardCommand)
    viewer = THE_TEACHER

    def __init__(self, room: RoomState, host: Host, showing: ShowTab | None = None) -> None:
        super().__init__(room, host)
        self._showing = showing or ShowTab(
            action="show",
            tab=cast(Tab, room.settings.tab),
            student=None,
            lesson=room.settings.looking_at,
        )
        #: Everybody's work is slow to read, so it is read once for each dialog.
        self._chosen: list[tuple[int, list[str]]] | None = None

    def view(self, viewer: Viewer) -> DashboardView:
        room, tab = self._room, self._showing["tab"]
        opened = room.roster.get(self._showing["student"])
        if self._chosen is None:
            chosen = map(room.roster.get, dict.fromkeys(self._showing.get("chosen", [])))
            self._chosen = [
                (each.id, student_details.all_work(room, each)) for each in chosen if each
            ]
        settings, course = room.settings, room.course
        students = room.roster.members
        activities = course.activities if course else {}
        tables = room.tables.open.values() if tab == "tables" else ()
        lesson, step = self._looking_at(), self._showing.get("step")
        running, exams = room.exams.open, room.exams.by_name
        exam = exams.get(lesson) if tab == "tests" else None
        return DashboardView(
            kind="dashboard",
            class_name=settings.name,
            classes=self._class_rows(),
            invitation=self._host.invitation(),
            folder=str(self._host.folder),
            trouble=self._host.trouble,
            notice=self._host.notice,
            lesson=settings.lesson,
            lessons=room.library.titles(),
            tests=[(name, each.source.title) for name, each in exams.items()],
            running_test=running.name if running else "",
            steps=class_progress.steps(room),
            out_of=max(
                (len(each.session.plan.questions) for each in activities.values()), default=0
            ),
            held_at=settings.held_at,
            paused=settings.paused,
            projecting=settings.slide == CHOSEN,
            locked=settings.locked,
            games_open=settings.games_open,
            practice_open=settings.practice_open,
            approving=settings.approving,
            awaiting=[(student.id, student.name) for student in room.roster if student.awaiting],
            students=[class_progress.student_row(room, student) for student in students],
            removed=[(id, student.name) for id, student in room.roster.removed.items()],
            names_refused=room.sign_in_guard.has_refused_names,
            hand_ins=room.hand_ins.rows(),
            done_twice=room.work.done_twice(),
            opened=student_details.details(room, opened, lesson, step) if opened else None,
            chosen=self._chosen,
            tab=tab,
            looking_at=lesson,
            grid=class_work.step_grid(room, lesson) if lesson and tab == "grid" else None,
            term=class_work.term_grid(room) if tab == "term" else None,
            skills=class_work.skills(room) if tab == "skills" else [],
            questions=class_work.questions(room, lesson) if lesson and tab == "questions" else [],
            writing=class_work.writing(room, lesson) if lesson and tab == "writing" else [],
            test=exam_reports.report(room, exam) if exam else None,
            question_counts={
                name: len(questions_in(room.library.source(name)))
                for name, _ in (room.library.titles() if tab == "tests" else [])
            },
            tables=[room.tables.view(table, None) for table in tables],
            bots=self._bots() if tab == "bots" else None,
            games=offers.on_offer() if tab == "tables" else [],
        )

    def _looking_at(self) -> str:
        """The lesson or the test that was asked for, or else the one that matters now."""
        room, asked_for = self._room, self._showing.get("lesson", "")
        if asked_for and room.has_a_source(asked_for):
            return asked_for
        if running := room.exams.open:
            return running.name
        if self._showing["tab"] == "tests" and room.exams.by_name:
            return list(room.exams.by_name)[-1]
        return room.settings.lesson

    def _on_show(self, viewer: Viewer, command: ShowTab) -> None:
        settings, lesson = self._room.settings, command.get("lesson", "")
        if lesson:
            self._room.source_of(lesson)  # It refuses one that is not here.
        self._showing, self._chosen = command, None
        settings.tab, settings.looking_at = command["tab"], lesson
        self.keep_its_place()

    def _on_look(self, viewer: Viewer, command: TeacherPress) -> None:
        """A notebook asks for the view, since nothing can be sent to it unasked."""

    def _on_attach(self, viewer: Viewer, command: TeacherPress) -> None:
        """Unlike a look, this counts as using the room."""
