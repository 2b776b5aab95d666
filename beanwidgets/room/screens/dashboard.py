"""The teacher's screen."""

from __future__ import annotations

import time
from typing import get_args

from ...core.activity import Viewer
from ...core.arguments import read_language
from ...core.errors import BeanError
from ...core.offload import run_offloaded
from ...core.text.words import tr
from ...core.views import Reply
from ..server import addresses
from ..state import RoomState
from ..tables import offers
from ..tables.offers import Plan
from ..views import (
    AT_FIRST,
    AboutStudent,
    AboutStudents,
    AddLesson,
    AskForLink,
    ChangeLesson,
    ClearRolls,
    DashboardCommand,
    DashboardView,
    EndTable,
    Flip,
    HoldAt,
    MergeStudents,
    RenameStudent,
    ReplaceWithBot,
    SeatStudents,
    SetAddress,
    SetLanguage,
    ShowTab,
    TeacherPress,
)
from . import class_progress, downloads
from .screen import THE_TEACHER, Host, Screen


class Dashboard(Screen):
    commands = get_args(DashboardCommand)
    viewer = THE_TEACHER

    def __init__(self, room: RoomState, host: Host, showing: ShowTab = AT_FIRST) -> None:
        super().__init__()
        self._room, self._host, self._showing = room, host, showing
        #: Everybody's work is slow to read, so it is read once for each dialog.
        self._chosen: list[tuple[int, list[str]]] | None = None

    def view(self, viewer: Viewer) -> DashboardView:
        room, tab = self._room, self._showing["tab"]
        opened = room.roster.get(self._showing["student"])
        if self._chosen is None:
            chosen = map(room.roster.get, dict.fromkeys(self._showing.get("chosen", [])))
            self._chosen = [
                (each.id, class_progress.all_work(room, each)) for each in chosen if each
            ]
        settings, course = room.settings, room.course
        students = sorted(room.roster, key=lambda student: student.name.casefold())
        activities = course.activities if course else {}
        tables = room.tables.open.values() if tab == "tables" else ()
        return DashboardView(
            kind="dashboard",
            invitation=self._host.invitation(),
            folder=str(self._host.folder),
            trouble=self._host.trouble,
            notice=self._host.notice,
            lesson=settings.lesson,
            lessons=room.library.titles(),
            steps=class_progress.steps(room),
            out_of=max(
                (len(each.session.plan.questions) for each in activities.values()), default=0
            ),
            held_at=settings.held_at,
            paused=settings.paused,
            locked=settings.locked,
            games_open=settings.games_open,
            students=[class_progress.student_row(room, student) for student in students],
            removed=[(id, student.name) for id, student in room.roster.removed.items()],
            names_refused=room.sign_in_guard.has_refused_names,
            opened=class_progress.details(room, opened) if opened else None,
            chosen=self._chosen,
            tab=tab,
            questions=class_progress.questions(course) if course and tab == "questions" else [],
            writing=class_progress.writing(course) if course and tab == "writing" else [],
            tables=[room.tables.view(table, None) for table in tables],
            games=offers.on_offer() if tab == "tables" else [],
        )

    # Pacing

    def _on_lesson(self, viewer: Viewer, command: ChangeLesson) -> None:
        self._room.change_lesson(self._room.library.spelling_of(command["name"]))

    def _on_give_lesson(self, viewer: Viewer, command: ChangeLesson) -> None:
        self._room.give_lesson(self._room.library.spelling_of(command["name"]))

    def _on_add_lesson(self, viewer: Viewer, command: AddLesson) -> None:
        """The class stays where it is, but gets the new text if it is on this lesson."""
        self._room.library.add(command["name"], command["file"], command["source"])
        self._room.change_lesson(self._room.settings.lesson)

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

    def _on_merge(self, viewer: Viewer, command: MergeStudents) -> None:
        self._room.merge(*map(self._room.roster.numbered, (command["keep"], command["other"])))

    def _on_remove(self, viewer: Viewer, command: AboutStudents) -> None:
        self._room.remove([self._room.roster.numbered(id) for id in set(command["students"])])

    def _on_restore(self, viewer: Viewer, command: AboutStudents) -> None:
        self._room.restore(list(dict.fromkeys(command["students"])))

    def _on_delete_removed(self, viewer: Viewer, command: TeacherPress) -> None:
        self._room.delete_removed()

    def _on_allow_names(self, viewer: Viewer, command: TeacherPress) -> None:
        self._room.sign_in_guard.allow_more_names()

    def _on_new_code(self, viewer: Viewer, command: AboutStudent) -> None:
        student = self._room.roster.numbered(command["student"])
        self._room.redraw(student)
        self._room.roster.give_new_code(student)

    def _on_codes(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return {"file": downloads.sign_in_codes(self._room.roster)}

    def _on_key(self, viewer: Viewer, command: AboutStudent) -> Reply:
        student = self._room.roster.numbered(command["student"])
        return {"file": downloads.answer_key(self._room.current_course().of(student).session)}

    def _on_lower_hand(self, viewer: Viewer, command: AboutStudent) -> None:
        student = self._room.roster.numbered(command["student"])
        student.hand_up = False
        self._room.roster.save(student)
        self._room.redraw(student)

    def _on_clear_rolls(self, viewer: Viewer, command: ClearRolls) -> None:
        student = self._room.roster.numbered(command["student"])
        self._room.current_course().clear_rolls(student, command["step"])

    # Tables

    def _on_seat(self, viewer: Viewer, command: SeatStudents) -> None:
        room = self._room
        students = [room.roster.numbered(id) for id in dict.fromkeys(command["students"])]
        if not students:
            raise BeanError(tr("Tick at least one student to seat."))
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
        self._showing, self._chosen = command, None

    def _on_look(self, viewer: Viewer, command: TeacherPress) -> None:
        """A notebook asks for the view, since nothing can be sent to it unasked."""

    def _on_link(self, viewer: Viewer, command: AskForLink) -> Reply:
        return {"link": addresses.page_link(self._room.settings, command["screen"])}

    def _on_marks(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return {
            "file": run_offloaded(
                downloads.mark_sheet, self._host.folder, key=None, on_host_thread=True
            )
        }

    def _on_notes(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return {"file": downloads.notes_and_answers(self._room.current_course().source)}

    def _on_address(self, viewer: Viewer, command: SetAddress) -> None:
        self._room.settings.address = addresses.read_address(command["address"])
        self._room.save_settings()

    def _on_language(self, viewer: Viewer, command: SetLanguage) -> None:
        language = read_language(command["language"] or None)
        self._room.settings.language = language.code if language else ""
        self._room.save_settings()

    def _on_network(self, viewer: Viewer, command: SetAddress) -> None:
        if command["address"] not in self._host.invitation()["others"]:
            raise BeanError(tr("This computer no longer has that address."))
        self._room.settings.network = command["address"].rpartition(":")[0]
        self._room.save_settings()

    def _on_share(self, viewer: Viewer, command: TeacherPress) -> None:
        self._host.share()

    def _on_stop(self, viewer: Viewer, command: TeacherPress) -> None:
        self._host.stop()
