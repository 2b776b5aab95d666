"""Setting homework as a static site or a SCORM zip, and taking it in."""

from __future__ import annotations

import base64
from collections.abc import Sequence

from ....classroom import names
from ....classroom.lessons.reading.source import Source, lesson_name
from ....classroom.results.homework import Homework, read_homework
from ....core.activity import Viewer
from ....core.errors import BeanError
from ....core.offload import Report, run_offloaded
from ....core.storage.uploads import uploaded_bytes
from ....core.text.languages import Language, languages
from ....core.text.words import shown, tr
from ....core.views import Reply
from ...teacher_commands import AskForSite, CountAttempt, MatchHandIns, TeacherPress, UploadFile
from ..screen import StaffScreen


class HomeworkCommands(StaffScreen):
    def _zip_for_homework(self, viewer: Viewer, command: AskForSite) -> Reply:
        library, lesson = self._room.library, command["lesson"]
        is_scorm = command["action"] == "scorm"
        if is_scorm and not lesson:
            raise BeanError(tr("A SCORM zip holds one lesson. Choose which."))
        lessons = [library.source(lesson)] if lesson else library.our_sources()
        what = lessons, is_scorm, languages().get(self._room.settings.language)
        file = run_offloaded(_zipped, *what, key=None, on_host_thread=True)
        words = [
            "beanwidgets",
            lesson and shown(lesson_name(lesson)),
            "SCORM" if is_scorm else "web",
        ]
        return {"file": file, "file_name": names.file_name(f"{' '.join(filter(None, words))}.zip")}

    _on_site = _on_scorm = _zip_for_homework

    def _on_hand_ins(self, viewer: Viewer, command: UploadFile) -> None:
        what = command["file"][:100], command["data"], self._room.library.own_sources()
        self._room.hand_ins.add(run_offloaded(_read, *what, key=None, on_host_thread=True))

    def _on_match_hand_ins(self, viewer: Viewer, command: MatchHandIns) -> None:
        self._room.hand_ins.match(dict(command["matches"]))

    def _on_clear_hand_ins(self, viewer: Viewer, command: TeacherPress) -> None:
        self._room.hand_ins.clear()

    def _on_count_attempt(self, viewer: Viewer, command: CountAttempt) -> None:
        student = self._room.roster.numbered(command["student"])
        self._room.count_attempt(student, command["lesson"], command["seed"])


def _zipped(
    lessons: Sequence[Source], is_scorm: bool, language: Language | None, report: Report
) -> str:
    """In base 64."""
    from ....web.building import edition, packing

    if is_scorm:
        files = edition.scorm_files(lessons[0], report, language)
    else:
        home = edition.home_for(lessons) if len(lessons) == 1 else "games"
        files = edition.site_files(lessons, report, home=home, language=language)
    return base64.b64encode(packing.zipped(files)).decode()


def _read(name: str, encoded: str, own_lessons: Sequence[Source], report: Report) -> list[Homework]:
    return read_homework(name, uploaded_bytes(name, encoded), own_lessons)
