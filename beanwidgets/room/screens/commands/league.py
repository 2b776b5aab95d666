"""Running the class's league of bots."""

from __future__ import annotations

from ....core.activity import Viewer
from ...teacher_commands import AboutStudent, TeacherPress
from ...teacher_views import BotRow, BotsView
from ...views import ShowSlide
from ..screen import StaffScreen


class LeagueCommands(StaffScreen):
    def _bots(self) -> BotsView:
        room, rows = self._room, []
        for student in room.roster.members:
            if bot := student.bots.get("entered") or student.bots.get("playing"):
                is_playing = student.bots.get("playing") == bot
                rows.append(
                    BotRow(
                        student=student.id, owner=student.name, name=bot["name"], playing=is_playing
                    )
                )
        return BotsView(
            open=room.settings.workshop_open,
            rows=rows,
            slides=room.league.slides(),
            slide=room.settings.slide,
        )

    def _on_start_league(self, viewer: Viewer, command: TeacherPress) -> None:
        self._room.league.start()
        self._room.settings.save(self._room.store)

    def _on_end_league(self, viewer: Viewer, command: TeacherPress) -> None:
        self._room.league.end()

    def _on_withdraw_bot(self, viewer: Viewer, command: AboutStudent) -> None:
        student = self._room.roster.numbered(command["student"])
        self._room.league.withdraw(student)
        self._room.redraw(student)

    def _on_slide(self, viewer: Viewer, command: ShowSlide) -> None:
        self.show_slide(command["key"])
