"""The teacher's screen."""

from __future__ import annotations

import time
from collections import Counter
from typing import get_args

from ..classroom.lessons.reading.source import HAND_IN
from ..core.activity import Viewer
from ..core.elsewhere import slowly
from ..core.errors import BeanError
from ..core.views import Reply
from . import addresses, offers, records, watching
from .offers import Plan
from .roster import Student
from .screen import THE_TEACHER, Host, Screen
from .state import RoomState
from .views import (
    AboutStudent,
    AddLesson,
    AnswerKnocks,
    AskForLink,
    ChangeLesson,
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
    StepRow,
    StudentRow,
    Tab,
    TeacherPress,
)


class Dashboard(Screen):
    commands = get_args(DashboardCommand)
    viewer = THE_TEACHER

    def __init__(self, room: RoomState, host: Host, tab: Tab = "students") -> None:
        super().__init__()
        self._room, self._host, self._tab = room, host, tab

    def view(self, viewer: Viewer) -> DashboardView:
        room, tab = self._room, self._tab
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
            steps=self._steps(),
            out_of=max(
                (len(each.sitting.plan.questions) for each in learnings.values()), default=0
            ),
            held_at=settings.held_at,
            paused=settings.paused,
            locked=settings.locked,
            games_open=settings.games_open,
            students=list(map(self._row, students)),
            knocks=self._knocks(),
            tab=tab,
            questions=watching.questions(course) if course and tab == "questions" else [],
            writing=watching.writing(course) if course and tab == "writing" else [],
            tables=[room.tables.view(table, None) for table in tables],
            games=offers.on_offer() if tab == "tables" else [],
        )

    def _steps(self) -> list[StepRow]:
        course = self._room.course
        if course is None:
            return []
        here = (course.learnings.get(student.id) for student in self._room.roster if student.here)
        places = Counter(learning.sitting.place for learning in here if learning)
        names = [*(step.name for step in course.source.steps), HAND_IN]
        return [StepRow(name=name, students=places[place]) for place, name in enumerate(names)]

    def _row(self, student: Student) -> StudentRow:
        room, place = self._room, self._room.place_of(student)
        learning = room.course.learnings.get(student.id) if room.course else None
        where, stuck = "Not started" if room.course else "", ""
        if place == "games":
            where = "Choosing a game" if student.table is None else f"Table {student.table}"
        elif learning is not None:
            sitting = learning.sitting
            where = f"{sitting.place + 1}. {sitting.steps[sitting.place].name}"
            stuck = "" if room.settings.paused else watching.why_stuck(student, sitting)
        return StudentRow(
            id=student.id,
            name=student.name,
            here=student.here,
            where=where,
            marks=learning.sitting.progress.marks if learning else 0,
            stuck=stuck,
            hand_up=student.hand_up,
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
        self._tab = command["tab"]

    def _on_look(self, viewer: Viewer, command: TeacherPress) -> None:
        """A notebook asks for the view, since nothing can be sent to it unasked."""

    def _on_link(self, viewer: Viewer, command: AskForLink) -> Reply:
        return {"link": addresses.page_link(self._room.settings, command["screen"])}

    def _on_marks(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return {"file": slowly(records.marks_as_csv, self._host.folder, key=None)}

    def _on_address(self, viewer: Viewer, command: SetAddress) -> None:
        self._room.settings.address = addresses.read_address(command["address"])
        self._room.save_settings()

    def _on_share(self, viewer: Viewer, command: TeacherPress) -> None:
        self._host.share()

    def _on_stop(self, viewer: Viewer, command: TeacherPress) -> None:
        self._host.stop()
