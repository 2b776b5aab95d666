"""What the teacher is told of a test."""

from __future__ import annotations

import math
import time

from ...classroom.lessons.reading.source import lesson_name
from ...core.text.words import listing, numeric, sentences, tr, tr_plural
from ..exams.exam import Exam
from ..roster import Student
from ..state import RoomState
from ..teacher_views import ExamReport, SittingRow, SkillRow
from . import class_work


def time_allowed(minutes: float | None) -> str:
    return (
        "" if minutes is None else tr("Minutes allowed: {minutes}.", minutes=numeric(minutes, "g"))
    )


def report(room: RoomState, exam: Exam) -> ExamReport:
    lessons = listing(map(lesson_name, exam.lessons))
    asks = tr_plural(
        "{n} question on {lessons}.",
        "{n} questions on {lessons}.",
        len(exam.picks),
        lessons=lessons,
    )
    rows = [_sitting_row(room, exam, student) for student in room.roster.members]
    return ExamReport(
        name=exam.name,
        about=sentences(asks, time_allowed(exam.minutes)),
        state=exam.state,
        questions=len(exam.picks),
        has_a_clock=exam.minutes is not None,
        untouched=room.exams.is_untouched(exam),
        sittings=rows,
        skills=_skills(room, exam, sat=sum(row["marks"] is not None for row in rows)),
    )


def _sitting_row(room: RoomState, exam: Exam, student: Student) -> SittingRow:
    sitting = exam.glance(student.id)
    progress = room.work.glance(student, exam.name)
    asked = progress.questions if progress else []
    is_marked = sitting.handed_in or any(work.given is not None for work in asked)
    left = exam.seconds_left(sitting, time.time()) if sitting.is_under_way else None
    return SittingRow(
        id=student.id,
        name=student.name,
        stage=sitting.stage,
        let_in=sitting.let_in,
        answered=sum(bool(work.text.strip("; ")) for work in asked),
        minutes_left=None if left is None else max(0, math.ceil(left / 60)),
        extra_minutes=sitting.extra_minutes,
        marks=progress.marks if progress and is_marked else None,
    )


def _skills(room: RoomState, exam: Exam, sat: int) -> list[SkillRow]:
    """The most missed first. Each is a step of a lesson, which the class can be taken back to."""
    rows = [
        SkillRow(
            label=row["label"],
            skill=row["step"],
            missed=sat - row["right"],
            sat=sat,
            mistake=row["mistakes"][0]["words"] if row["mistakes"] else "",
        )
        for row in (class_work.questions(room, exam.name) if sat else [])
    ]
    return sorted(rows, key=lambda row: -row["missed"])
