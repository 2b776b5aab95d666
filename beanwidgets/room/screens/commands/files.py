"""The dashboard's downloads."""

from __future__ import annotations

from ....core.activity import Viewer
from ....core.offload import run_offloaded
from ....core.views import Reply
from ...teacher_commands import (
    AboutStudent,
    TeacherPress,
)
from .. import downloads
from ..screen import StaffScreen


class FileCommands(StaffScreen):
    def _on_marks(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return {
            "file": run_offloaded(
                downloads.mark_sheet, self._host.folder, key=None, on_host_thread=True
            )
        }

    def _on_notes(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return {"file": downloads.notes_and_answers(self._room.current_course().source)}

    def _on_codes(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return {"file": downloads.sign_in_codes(self._room.roster)}

    def _on_key(self, viewer: Viewer, command: AboutStudent) -> Reply:
        student = self._room.roster.numbered(command["student"])
        return {"file": downloads.answer_key(self._room.current_course().of(student).session)}
