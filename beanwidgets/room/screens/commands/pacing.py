"""Choosing the lesson, and keeping the class together."""

from __future__ import annotations

import time

from ....classroom import names
from ....core.activity import Viewer
from ....core.errors import BeanError
from ....core.text.words import tr
from ...teacher_commands import (
    AddLesson,
    ChangeLesson,
    Flip,
    GatherAt,
    HoldAt,
)
from ..screen import StaffScreen


class PacingCommands(StaffScreen):
    def _on_lesson(self, viewer: Viewer, command: ChangeLesson) -> None:
        self._room.change_lesson(self._room.library.spelling_of(command["name"]))
        self._room.leave_tests()

    def _on_give_lesson(self, viewer: Viewer, command: ChangeLesson) -> None:
        self._room.give_lesson(self._room.library.spelling_of(command["name"]))

    def _on_add_lesson(self, viewer: Viewer, command: AddLesson) -> None:
        """The class stays where it is, but gets the new text if it is on this lesson."""
        if names.key_of(command["name"]) in map(names.key_of, self._room.exams.by_name):
            raise BeanError(
                tr(
                    "A test is called “{name}”. Give {file} another name.",
                    name=command["name"],
                    file=command["file"],
                )
            )
        self._room.library.add(command["name"], command["file"], command["source"])
        self._room.change_lesson(self._room.settings.lesson)

    def _on_hold(self, viewer: Viewer, command: HoldAt) -> None:
        self._room.hold_at(command["step"])
        self._start_the_clocks()

    def _on_gather(self, viewer: Viewer, command: GatherAt) -> None:
        self._room.gather_at(command["step"])
        self._start_the_clocks()

    def _on_switch(self, viewer: Viewer, command: Flip) -> None:
        self._room.exams.tick(time.time(), paused=self._room.settings.paused)
        setattr(self._room.settings, command["switch"], command["on"])
        self._room.leave_closed_tabs()
        if command["switch"] == "paused":
            self._start_the_clocks()
        self._room.save_settings()

    def _start_the_clocks(self) -> None:
        """Time spent waiting for the teacher is not time spent stuck."""
        for student in self._room.roster:
            student.acted = time.monotonic()
