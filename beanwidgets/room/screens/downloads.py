"""What the dashboard offers to download: the mark sheet, sign-in codes and answer keys."""

from __future__ import annotations

from pathlib import Path

from ...classroom import names
from ...classroom.lessons.plan import Plan
from ...classroom.lessons.reading.source import Source
from ...classroom.lessons.students.progress import Progress
from ...classroom.lessons.students.register import seed_for
from ...classroom.lessons.students.session import WORKSHEET, StudentSession
from ...classroom.paper import lesson_pages
from ...classroom.paper.sheets import lesson_page
from ...classroom.results.report_table import ReportTable, Row
from ...core.offload import Report
from ..client import records
from ..roster import Roster

_FIRST = ("student", "lesson", "marks", "out_of", "reached", "wrote")
_FOR_EACH_QUESTION = ("mark", "attempts", "solution")


def mark_sheet(folder: Path, report: Report) -> str:
    by_student, problems = records.all_work(folder)
    work = [progress for theirs in by_student.values() for progress in theirs]
    labels = sorted({each.label for own in work for each in own.questions}, key=names.in_order)
    columns = [*_FIRST, *(f"{what}_{label}" for what in _FOR_EACH_QUESTION for label in labels)]
    rows = list(map(_row, work))
    for (student, lesson), why in problems.items():
        rows.append({"student": student, "lesson": lesson, "reached": why})
    rows.sort(key=lambda row: (names.in_order(row["lesson"]), names.key_of(row["student"])))
    return ReportTable([*columns, "right_first_time", "id"], rows).as_csv()


def _row(progress: Progress) -> Row:
    written = [work.text.strip() for work in progress.work if work.kind == "writing"]
    return {
        "student": progress.student,
        "lesson": progress.lesson,
        **progress.mark_columns(),
        "id": progress.id,
        "reached": progress.reached,
        "wrote": "\n\n".join(filter(None, written)),
    }


def notes_and_answers(source: Source) -> str:
    plan = Plan(source, seed_for(source, WORKSHEET))
    return lesson_page(source.title, [lesson_pages.notes(plan, ""), lesson_pages.key(plan, "")])


def answer_key(session: StudentSession) -> str:
    source, progress = session.plan.source, session.progress
    return lesson_page(
        source.title, [lesson_pages.key(Plan(source, progress.seed), progress.student)]
    )


def sign_in_codes(roster: Roster) -> str:
    students = sorted(roster, key=lambda student: names.key_of(student.name))
    rows = ({"student": student.name, "sign_in_code": student.codes[0]} for student in students)
    return ReportTable(["student", "sign_in_code"], rows).as_csv()
