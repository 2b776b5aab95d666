"""The teacher's screen."""

from __future__ import annotations

import time
from collections import Counter
from typing import get_args

from ..core.activity import Viewer
from ..core.elsewhere import slowly
from ..core.errors import BeanError
from ..core.views import Reply
from . import addresses, marks, offers, watching
from .offers import Plan
from .screen import THE_TEACHER, Host, Screen
from .state import RoomState
from .views import (
    AT_FIRST,
    AboutStudent,
    AddLesson,
    AnswerKnocks,
    AskForLink,
    ChangeLesson,
    ClearRolls,
    DashboardCommand,
    DashboardView,
    EndTable,
    Flip,
    HoldAt,
    Knock,
    RenameStudent,
    ReplaceWithBot,
    SeatStudents,
    SetAddress,
    ShowTab,
    TeacherPress,
)


class Dashboard(Screen):
    commands = get_args(DashboardCommand)
    viewer = THE_TEACHER

    def __init__(self, room: RoomState, host: Host, showing: ShowTab = AT_FIRST) -> None:
        super().__init__()
        self._room, self._host, self._showing = room, host, showing

    def view(self, viewer: Viewer) -> DashboardView:
        room, tab, opened = self._room, self._showing["tab"], self._showing["student"]
        settings, course = room.settings, room.course
        students = sorted(room.roster, key=lambda student: student.name.casefold())
        learnings = course.learnings if course else {}
        tables = room.tables.open.values() if tab == "tables" else ()
        return DashboardView(
            kind="dashboard",
            invitation=self._host.invitation(),
            folder=str(self._host.folder),
            trouble=self._host.trouble,
            lesson=settings.lesson,
            lessons=room.library.titles(),
            steps=watching.steps(room),
            out_of=max(
                (len(each.sitting.plan.questions) for each in learnings.values()), default=0
            ),
            held_at=settings.held_at,
            paused=settings.paused,
            locked=settings.locked,
            games_open=settings.games_open,
            students=[watching.student_row(room, student) for student in students],
            knocks=self._knocks(),
            opened=opened,
            work=watching.work_so_far(learnings[opened].sitting)
            if opened and opened in learnings
            else [],
            tab=tab,
            questions=watching.questions(course) if course and tab == "questions" else [],
            writing=watching.writing(course) if course and tab == "writing" else [],
            tables=[room.tables.view(table, None) for table in tables],
            games=offers.on_offer() if tab == "tables" else [],
        )

    def _knocks(self) -> list[Knock]:
        knocks = []
        for knock in self._room.knocks.values():
            student = self._room.roster.numbered(knock.student)
            knocks.append(Knock(number=knock.number, name=student.name, here=student.here))
        return knocks

    # Pacing

    def _on_lesson(self, viewer: Viewer, command: ChangeLesson) -> None:
        self._room.change_lesson(command["name"])

    def _on_add_lesson(self, viewer: Viewer, command: AddLesson) -> None:
        name = self._room.library.add(command["name"], command["file"], command["source"])
        self._room.change_lesson(name)

    def _on_hold(self, viewer: Viewer, command: HoldAt) -> None:
        self._room.hold_at(command["step"])
        self._start_the_clocks()

    def _on_switch(self, viewer: Viewer, command: Flip) -> None:
        setattr(self._room.settings, command["switch"], command["on"])
        if not self._room.settings.games_open:
            self._room.bring_to_the_lesson()
        if command["switch"] == "paused":
            self._start_the_clocks()
        self._room.save_settings()

    def _start_the_clocks(self) -> None:
        """Time spent waiting for the teacher is not time spent stuck."""
        for student in self._room.roster:
            student.acted = time.monotonic()

    # Students

    def _on_rename(self, viewer: Viewer, command: RenameStudent) -> None:
        self._room.rename(self._room.roster.numbered(command["student"]), command["name"])

    def _on_remove(self, viewer: Viewer, command: AboutStudent) -> None:
        self._room.remove(self._room.roster.numbered(command["student"]))

    def _on_lower_hand(self, viewer: Viewer, command: AboutStudent) -> None:
        student = self._room.roster.numbered(command["student"])
        student.hand_up = False
        self._room.roster.save(student)
        self._room.redraw(student)

    def _on_clear_rolls(self, viewer: Viewer, command: ClearRolls) -> None:
        student = self._room.roster.numbered(command["student"])
        self._room.current_course().clear_rolls(student, command["step"])

    def _knocking(self, numbers: list[str]) -> dict[str, int]:
        """Each device's secret, and the student that it claims to be."""
        knocks = self._room.knocks.items()
        return {secret: knock.student for secret, knock in knocks if knock.number in numbers}

    def _on_let_in(self, viewer: Viewer, command: AnswerKnocks) -> Reply | None:
        knocking = self._knocking(command["numbers"])
        claims = Counter(knocking.values())
        for secret, student in knocking.items():
            if claims[student] == 1:
                self._room.let_in(secret)
        if any(devices > 1 for devices in claims.values()):
            return {"notice": "Two devices gave one name. Check that student's number."}
        return None

    def _on_turn_away(self, viewer: Viewer, command: AnswerKnocks) -> None:
        for secret in self._knocking(command["numbers"]):
            self._room.end_knock(secret)

    # Tables

    def _on_seat(self, viewer: Viewer, command: SeatStudents) -> None:
        room = self._room
        students = [room.roster.numbered(id) for id in dict.fromkeys(command["students"])]
        if not students:
            raise BeanError("Tick at least one student to seat.")
        offers.check_settings(command["settings"])
        plan = Plan.asked_for(command["game"], command["bots"], command["settings"])
        room.tables.seat_all(plan, students)
        room.settings.games_open = True
        room.save_settings()

    def _on_replace(self, viewer: Viewer, command: ReplaceWithBot) -> None:
        table = self._room.tables.numbered(command["table"])
        self._room.tables.replace(table, command["seat"], even_if_here=True)

    def _on_end(self, viewer: Viewer, command: EndTable) -> None:
        self._room.tables.end(self._room.tables.numbered(command["table"]))

    # The room itself

    def _on_show(self, viewer: Viewer, command: ShowTab) -> None:
        self._showing = command

    def _on_look(self, viewer: Viewer, command: TeacherPress) -> None:
        """A notebook asks for the view, since nothing can be sent to it unasked."""

    def _on_link(self, viewer: Viewer, command: AskForLink) -> Reply:
        return {"link": addresses.page_link(self._room.settings, command["screen"])}

    def _on_marks(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return {"file": slowly(marks.mark_sheet, self._host.folder, key=None)}

    def _on_notes(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return {"file": marks.notes_and_answers(self._room.current_course().source)}

    def _on_address(self, viewer: Viewer, command: SetAddress) -> None:
        self._room.settings.address = addresses.read_address(command["address"])
        self._room.save_settings()

    def _on_share(self, viewer: Viewer, command: TeacherPress) -> None:
        self._host.share()

    def _on_stop(self, viewer: Viewer, command: TeacherPress) -> None:
        self._host.stop()
