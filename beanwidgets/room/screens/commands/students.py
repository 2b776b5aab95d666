"""Putting the list of students right."""

from __future__ import annotations

from ....core.activity import Viewer
from ...teacher_commands import (
    AboutStudent,
    AboutStudents,
    ClearRolls,
    MergeStudents,
    RenameStudent,
    TeacherPress,
)
from ..screen import StaffScreen


class StudentCommands(StaffScreen):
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

    def _on_lower_hand(self, viewer: Viewer, command: AboutStudent) -> None:
        student = self._room.roster.numbered(command["student"])
        student.hand_up = False
        self._room.roster.save(student)
        self._room.redraw(student)

    def _on_clear_rolls(self, viewer: Viewer, command: ClearRolls) -> None:
        student = self._room.roster.numbered(command["student"])
        self._room.current_course().clear_rolls(student, command["step"])
