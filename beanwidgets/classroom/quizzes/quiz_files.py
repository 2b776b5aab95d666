"""The files in which one student keeps one lesson's work."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone
from itertools import count
from pathlib import Path

from ...core.errors import BeanError
from ...core.storage import work_files
from ...core.storage.files import parse_json
from .. import names
from .answer_sheet import Answers, AnswerSheet, sheet_from

_ANSWERS = " answers.json"


class QuizFiles:
    """One student's files. `found` is what the folder already held of their answers."""

    def __init__(self, folder: Path, blank: AnswerSheet) -> None:
        self.folder, self.found = folder, blank
        wanted = names.file_name(f"{blank.student} {blank.lesson}")
        own, others = [], set()
        for file in self._named_like(wanted):
            with suppress(BeanError):
                sheet = _sheet_in(file, work_files.contents(file) or b"")
                if sheet.owner == blank.owner:
                    self.found = self.found.union(sheet)
                    own.append(file.name)
                else:
                    others.add(names.key_of(file.name))
        # Yesterday's name may have been typed with other capitals or spaces.
        stems = [name.removesuffix(_ANSWERS) for name in own if name.endswith(_ANSWERS)]
        if stems and wanted not in stems:
            wanted = stems[0]
        free = (wanted if n == 1 else f"{wanted} [{n}]" for n in count(1))
        self.stem = next(stem for stem in free if names.key_of(stem + _ANSWERS) not in others)
        self.answers = folder / f"{self.stem}{_ANSWERS}"
        self.game = folder / f"{self.stem} game.json"
        self.rolls = folder / f"{self.stem} rolls.csv"

    def _named_like(self, stem: str) -> list[Path]:
        try:
            files = sorted(self.folder.iterdir())
        except OSError:
            return []
        start = names.key_of(stem)
        return [f for f in files if names.key_of(f.name).startswith(start) and "answers" in f.name]

    def damage(self) -> str:
        """Why the answers' own file could not be carried on from, if it could not."""
        try:
            if held := work_files.contents(self.answers):
                _sheet_in(self.answers, held)
        except BeanError as error:
            return str(error)
        return ""


def _sheet_in(file: Path, data: bytes) -> AnswerSheet:
    return sheet_from(parse_json(data, file.name, "a file of answers"), file.name)


def merged(file: Path, known: AnswerSheet) -> AnswerSheet:
    """What is known, with whatever another kernel has put in the file."""
    with suppress(BeanError):
        return _joined(file, work_files.contents(file), known) or known
    return known


def _joined(file: Path, held: bytes | None, known: AnswerSheet) -> AnswerSheet | None:
    """None unless the file holds this student's answers to this lesson."""
    with suppress(BeanError):
        theirs = _sheet_in(file, held or b"")
        if theirs.owner == known.owner:
            return replace(known, answers=theirs.union(known).answers, saved=theirs.saved)
    return None


def add_to(file: Path, known: AnswerSheet, new: Answers) -> AnswerSheet:
    """Write the answers so that nothing in the file is lost, and return them all."""
    work_file = work_files.WorkFile(file)
    with work_file.locked() as held:
        joined = _joined(file, held, known)
        now = datetime.now(timezone.utc).isoformat(timespec="microseconds")
        sheet = replace((joined or known).then(new), saved=now)
        data = sheet.text().encode("utf-8", "replace")
        work_file.write(data, lambda held: not held or joined is not None)
    return sheet
