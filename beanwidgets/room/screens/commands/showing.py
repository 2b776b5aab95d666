"""Putting a step or some answers on the projector, and opening a step as a student would see it."""

from __future__ import annotations

from ....classroom.lessons.tasks.unmarked import checksum
from ....core.activity import Viewer
from ....core.errors import BeanError
from ....core.text.words import tr
from ....core.views import Reply
from ...server import addresses
from ...storage.settings import Projected
from ...teacher_commands import ProjectAnswers, ShowStep, TeacherPress
from ..projector import CHOSEN, written_at
from ..screen import StaffScreen, step_of

MOST_PROJECTED = 6


class ShowingCommands(StaffScreen):
    def _on_preview(self, viewer: Viewer, command: ShowStep) -> Reply:
        room, settings = self._room, self._room.settings
        step_of(room.outline(room.library.source(command["lesson"]).name), command["step"])
        settings.previewed = command["lesson"], command["step"]
        settings.save(room.store)
        return {"link": addresses.page_link(settings, "preview")}

    def _on_project(self, viewer: Viewer, command: ShowStep) -> None:
        step_of(self._room.outline(command["lesson"]), command["step"])
        self._put_up(Projected(lesson=command["lesson"], step=command["step"], answers=[]))

    def _on_project_answers(self, viewer: Viewer, command: ProjectAnswers) -> None:
        room, lesson = self._room, command["lesson"]
        step = step_of(room.outline(lesson), command["step"])
        students = list(map(room.roster.numbered, dict.fromkeys(command["students"])))
        if not 1 <= len(students) <= MOST_PROJECTED:
            raise BeanError(tr("Tick from 1 to {most} answers to project.", most=MOST_PROJECTED))
        chosen = [(each.id, checksum(written_at(room, each, lesson, step))) for each in students]
        self._put_up(Projected(lesson=lesson, step=command["step"], answers=chosen))

    def _on_stop_projecting(self, viewer: Viewer, command: TeacherPress) -> None:
        self._put_up(None)

    def _put_up(self, projected: Projected | None) -> None:
        settings = self._room.settings
        settings.projected, settings.slide = projected, CHOSEN if projected else ""
        settings.save(self._room.store)
