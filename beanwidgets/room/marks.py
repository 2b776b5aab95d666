"""What the dashboard offers to download: the mark sheet, and the lesson's notes and answers."""

from __future__ import annotations

from pathlib import Path

from ..classroom import names
from ..classroom.lessons import paper
from ..classroom.lessons.plan import Plan
from ..classroom.lessons.progress import Progress
from ..classroom.lessons.reading.source import Source
from ..classroom.lessons.sitting import WORKSHEET, seed_for
from ..classroom.sheets import lesson_page
from ..classroom.tables import Row, Table
from ..core.elsewhere import Report
from .course import work_of
from .roster import students_in
from .store import reading

_FIRST = ("student", "lesson", "marks", "out_of", "reached", "wrote")
_FOR_EACH_QUESTION = ("mark", "attempts", "solution")


def mark_sheet(folder: Path, report: Report) -> str:
    with reading(folder) as store:
        work = [progress for student in students_in(store) for progress in work_of(store, student)]
    work.sort(key=lambda progress: (names.in_order(progress.lesson), progress.owner[0]))
    labels = sorted({each.label for own in work for each in own.questions}, key=names.in_order)
    columns = [*_FIRST, *(f"{what}_{label}" for what in _FOR_EACH_QUESTION for label in labels)]
    return Table(columns, map(_row, work)).as_csv()


def _row(progress: Progress) -> Row:
    written = [work.text.strip() for work in progress.work if work.kind == "writing"]
    return {
        "student": progress.student,
        "lesson": progress.lesson,
        **progress.mark_columns(),
        "reached": progress.reached,
        "wrote": "\n\n".join(filter(None, written)),
    }


def notes_and_answers(source: Source) -> str:
    plan = Plan(source, seed_for(source, WORKSHEET))
    return lesson_page(source.title, [paper.notes(plan, ""), paper.key(plan, "")])
