"""The dashboard's spreadsheets. They are read from the room's file, apart from its main thread."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from ...classroom import names
from ...classroom.dice_data.tally import Tally
from ...classroom.lessons.students.progress import Progress, Work
from ...classroom.lessons.tasks.rolling import rolled_on_screen
from ...classroom.results.report_table import ReportTable, Row
from ...core.offload import Report
from ...core.views import Reply
from ..client import records
from ..storage.folders import settings_in

_FIRST = ("student", "lesson", "marks", "out_of", "reached", "wrote")
_FOR_EACH_QUESTION = ("mark", "attempts", "solution")
_LAST = ("right_first_time", "id", "writing_marks", "changed_by_teacher", "comments")


def spreadsheet(folder: Path, what: str, report: Report) -> Reply:
    if what == "gradebook":
        text, notice = records.gradebook(folder)
        return {"file": text, "notice": notice}
    table, whose = _TABLES[what](folder), settings_in(folder).name
    if whose:
        table = ReportTable(
            [*table.columns, "class"], (row | {"class": whose} for row in table.rows)
        )
    return {"file": table.as_csv()}


def _marks(folder: Path) -> ReportTable:
    by_student, problems = records.all_work(folder)
    work = [progress for theirs in by_student.values() for progress in theirs]
    labels = sorted({each.label for own in work for each in own.questions}, key=names.in_order)
    columns = [*_FIRST, *(f"{what}_{label}" for what in _FOR_EACH_QUESTION for label in labels)]
    rows = list(map(_row_of_marks, work))
    for (student, lesson), why in problems.items():
        rows.append({"student": student, "lesson": lesson, "reached": why})
    return ReportTable([*columns, *_LAST], sorted(rows, key=_lesson_and_student))


def _lesson_and_student(row: Row) -> tuple[str, str]:
    return names.in_order(row["lesson"]), names.key_of(row["student"])


def _row_of_marks(progress: Progress) -> Row:
    written = [work.text.strip() for work in progress.work if work.kind == "writing"]
    writing_marks = progress.totals().writing.values()
    changed = (work.label for work in progress.questions if work.given is not None)
    return {
        "student": progress.student,
        "lesson": progress.lesson,
        **progress.mark_columns(),
        "id": progress.id,
        "reached": progress.reached,
        "wrote": "\n\n".join(filter(None, written)),
        "writing_marks": sum(writing_marks) if writing_marks else None,
        "changed_by_teacher": " ".join(f"Q{label}" for label in changed),
        "comments": "\n".join(f"{w.step}: {w.comment}" for w in progress.work if w.comment),
    }


def _steps_of(folder: Path, kind: str) -> Iterator[tuple[Row, Work]]:
    """Those at which something was written or marked."""
    for theirs in records.all_work(folder).by_student.values():
        for progress in theirs:
            for work in progress.work:
                if work.kind == kind and (work.text.strip() or work.given is not None):
                    whose = {"student": progress.student, "lesson": progress.lesson}
                    yield whose | {"step": work.step, "asked": work.asked}, work


def _writing(folder: Path) -> ReportTable:
    rows = [
        row | {"mark": work.given, "wrote": work.text, "comment": work.comment}
        for row, work in _steps_of(folder, "writing")
    ]
    columns = ["student", "lesson", "mark", "step", "wrote", "comment", "asked"]
    return ReportTable(columns, sorted(rows, key=_lesson_and_student))


def _guesses(folder: Path) -> ReportTable:
    rows = [row | {"guess": work.text} for row, work in _steps_of(folder, "prediction")]
    columns = ["student", "lesson", "step", "guess", "asked"]
    return ReportTable(columns, sorted(rows, key=_lesson_and_student))


def _rolls(folder: Path) -> ReportTable:
    """A row for each student's real die, and another for the one on screen."""
    rows, faces = [], list(Tally({}).counts)
    for student, theirs in records.all_work(folder).by_student.items():
        real: Counter[str] = Counter()
        for progress in theirs:
            real.update(progress.real_rolls())
        on_screen = Counter(face for progress in theirs for face in rolled_on_screen(progress))
        for die, counts in (("real", real), ("on screen", on_screen)):
            if counts.total():
                rows.append(
                    {"student": student.name, "die": die} | {face: counts[face] for face in faces}
                )
    rows.sort(key=lambda row: (row["die"] != "real", names.key_of(str(row["student"]))))
    return ReportTable(["student", "die", *faces], rows)


def _codes(folder: Path) -> ReportTable:
    students = sorted(records.students(folder), key=lambda student: names.key_of(student.name))
    rows = ({"student": student.name, "sign_in_code": student.codes[0]} for student in students)
    return ReportTable(["student", "sign_in_code"], rows)


_TABLES: dict[str, Callable[[Path], ReportTable]] = {
    "marks": _marks,
    "writing": _writing,
    "guesses": _guesses,
    "rolls": _rolls,
    "codes": _codes,
}
