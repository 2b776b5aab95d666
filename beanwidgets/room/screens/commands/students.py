"""Enrolling students, letting them in, and putting the list right."""

from __future__ import annotations

from ....classroom.gradebook.class_list import ClassList, class_list_in_file, class_list_in_text
from ....core.activity import Viewer
from ....core.offload import Report, run_offloaded
from ....core.storage.uploads import uploaded_bytes
from ....core.text.words import tr
from ....core.views import Reply
from ...enrolment import enrol
from ...teacher_commands import (
    AboutStudent,
    AboutStudents,
    ClearRolls,
    EnrolList,
    EnrolText,
    MergeStudents,
    RenameStudent,
    TeacherPress,
    UploadFile,
)
from ..screen import StaffScreen


class StudentCommands(StaffScreen):
    def _on_enrol(self, viewer: Viewer, command: EnrolList) -> Reply:
        return {"notice": enrol(self._room, command["class_list"])}

    def _on_enrol_text(self, viewer: Viewer, command: EnrolText) -> Reply:
        return {"notice": enrol(self._room, class_list_in_text(command["text"], tr("The list")))}

    def _on_enrol_file(self, viewer: Viewer, command: UploadFile) -> Reply:
        file = command["file"][:100], command["data"]
        class_list = run_offloaded(_read_upload, *file, key=None, on_host_thread=True)
        return {"notice": enrol(self._room, class_list)}

    def _on_approve(self, viewer: Viewer, command: AboutStudents) -> None:
        for student in filter(None, map(self._room.roster.get, command["students"])):
            student.awaiting = False
            self._room.roster.save(student)
            self._room.redraw(student)

    def _on_turn_away(self, viewer: Viewer, command: AboutStudents) -> None:
        students = filter(None, map(self._room.roster.get, set(command["students"])))
        self._room.remove([student for student in students if student.awaiting])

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
        self._room.lower_hand(self._room.roster.numbered(command["student"]))

    def _on_clear_rolls(self, viewer: Viewer, command: ClearRolls) -> None:
        student = self._room.roster.numbered(command["student"])
        self._room.current_course().clear_rolls(student, command["step"])


def _read_upload(name: str, encoded: str, report: Report) -> ClassList:
    return class_list_in_file(name, uploaded_bytes(name, encoded))
