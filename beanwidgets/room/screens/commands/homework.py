"""Setting homework as a static site or a SCORM zip, and taking it in."""

from __future__ import annotations

import base64
from collections.abc import Sequence

from ....classroom import names
from ....classroom.lessons.reading.source import Source, lesson_name
from ....classroom.results.homework import Homework, read_homework, read_lesson
from ....core.activity import Viewer
from ....core.errors import BeanError
from ....core.offload import Report, run_offloaded
from ....core.storage.uploads import uploaded_bytes
from ....core.text.languages import Language, languages
from ....core.text.words import shown, tr
from ....core.views import Reply
from ...teacher_commands import (
    AboutAttempt,
    AskForSite,
    MatchHandIns,
    TeacherPress,
    UndoHandIn,
    UploadFile,
)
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

    def _on_hand_ins(self, viewer: Viewer, command: UploadFile) -> Reply | None:
        if command["file"].lower().endswith(".md"):
            return self._add_own_lesson(command["file"], command["data"])
        what = command["file"][:100], command["data"], self._room.library.own_sources()
        self._room.hand_ins.add(run_offloaded(_read, *what, key=None, on_host_thread=True))
        return None

    def _add_own_lesson(self, file: str, encoded: str) -> Reply:
        """So that its homework can be marked. The class stays where it is."""
        library = self._room.library
        source = run_offloaded(_read_lesson, file, encoded, key=None, on_host_thread=True)
        if library.spelling_of(source.name) not in dict(library.titles()):
            library.add(source.name, file, source.text)
        return {"notice": tr("The room has the lesson “{name}”.", name=source.name)}

    def _on_undo_hand_in(self, viewer: Viewer, command: UndoHandIn) -> None:
        self._room.hand_ins.undo(command["row"])

    def _on_match_hand_ins(self, viewer: Viewer, command: MatchHandIns) -> None:
        self._room.hand_ins.match(dict(command["matches"]))

    def _on_clear_hand_ins(self, viewer: Viewer, command: TeacherPress) -> None:
        self._room.hand_ins.clear()

    def _on_count_attempt(self, viewer: Viewer, command: AboutAttempt) -> None:
        student = self._room.roster.numbered(command["student"])
        self._room.count_attempt(student, command["lesson"], command["seed"])

    def _on_delete_attempt(self, viewer: Viewer, command: AboutAttempt) -> None:
        student = self._room.roster.numbered(command["student"])
        self._room.work.delete_attempt(student, command["lesson"], command["seed"])

    def _on_count_best(self, viewer: Viewer, command: TeacherPress) -> Reply:
        room, changed = self._room, 0
        for student in room.roster.members:
            for better in room.work.better_attempts(student):
                room.count_attempt(student, better.lesson, str(better.seed))
                changed += 1
        said = tr("Everybody's best attempt counts. Marks changed: {count}.", count=changed)
        return {"notice": said}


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


def _read_lesson(name: str, encoded: str, report: Report) -> Source:
    return read_lesson(name, uploaded_bytes(name, encoded))
