"""Seating students, and clearing their tables."""

from __future__ import annotations

from ....core.activity import Viewer
from ....core.errors import BeanError
from ....core.text.words import tr
from ....play import offers
from ...tables.plans import Plan
from ...teacher_commands import (
    EndTable,
    SeatStudents,
)
from ...views import ReplaceWithBot
from ..screen import StaffScreen


class TableCommands(StaffScreen):
    def _on_seat(self, viewer: Viewer, command: SeatStudents) -> None:
        room = self._room
        students = [room.roster.numbered(id) for id in dict.fromkeys(command["students"])]
        students = [student for student in students if not student.awaiting]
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
