"""Where each student is just now, and who may need the teacher."""

from __future__ import annotations

import time

from ...classroom.lessons.reading.spaces import chi_square_of
from ...classroom.lessons.students.session import StudentSession
from ...classroom.lessons.tasks.question import TRIES_BEFORE_SOLUTION
from ...classroom.lessons.tasks.rolling import RollTask
from ...classroom.results.step_states import question_states
from ...core.text.words import (
    joined,
    tr,
    tr_plural,
)
from ..roster import Student
from ..state import RoomState
from ..teacher_views import (
    StepRow,
    StudentRow,
)

#: A student who does nothing for this many minutes, or for all of the step's, may be stuck.
QUIET_MINUTES = 3
_MOST_MISTAKES = 3
#: A fair die's chi-square passes this in under one tally in a thousand.
UNLIKELY, _FEWEST_TO_JUDGE = 26, 15


def steps(room: RoomState) -> list[StepRow]:
    if room.course is None:
        return []
    rows = [StepRow(name=step.name, students=0, done=0) for step in room.course.source.steps]
    rows.append(StepRow(name=tr("Finish"), students=0, done=0))
    for student in room.roster:
        activity = room.course.activities.get(student.id)
        if activity and student.here and not student.broken and room.place_of(student) == "lesson":
            session, place = activity.session, activity.session.place
            rows[place]["students"] += 1
            rows[place]["done"] += not session.to_do(session.steps[place])
    return rows


def student_row(room: RoomState, student: Student) -> StudentRow:
    activity = room.course.activities.get(student.id) if room.course else None
    progress = activity.session.progress if activity else None
    row = StudentRow(
        id=student.id,
        name=student.name,
        here=student.here,
        where=tr("Not started") if room.course else "",
        to_do=None,
        skipped=0,
        marks=progress.marks if progress else None,
        stuck="",
        broken=student.broken or bool(room.course and student.id in room.course.pool.unreadable),
        hand_up=student.hand_up,
    )
    if row["broken"]:
        row["where"] = tr("It cannot be shown")
    elif student.listed and not student.secrets and activity is None:
        row["where"] = tr("Not started")
    elif room.place_of(student) == "test":
        exam = room.exams.due_from(student)
        row["where"] = exam.source.title if exam else tr("Looking at a test's marks")
    elif room.place_of(student) == "practice":
        row["where"] = tr("Practice")
    elif room.place_of(student) == "workshop":
        row["where"] = tr("Workshop")
    elif room.place_of(student) == "games":
        row["where"] = (
            tr("Choosing a game")
            if student.table is None
            else tr("Table {table}", table=student.table)
        )
        row["stuck"] = (
            tr("Others are waiting") if room.tables.missed.get(student.id) == "slow" else ""
        )
    elif activity is not None:
        session = activity.session
        step = session.steps[session.place]
        name = tr("Finish") if step is session.steps[-1] else step.name
        row["where"] = joined(". ", [session.place + 1, name])
        row["to_do"] = (
            _left_at_the_end(session) if step is session.steps[-1] else session.to_do(step)
        )
        states = question_states(session.progress, [each.name for each in session.steps])
        row["skipped"] = states.count("skipped")
        row["stuck"] = "" if room.settings.paused else why_stuck(student, session)
    return row


def _left_at_the_end(session: StudentSession) -> str:
    left = sum(bool(session.to_do(step)) for step in session.steps)
    return tr_plural("{n} step not done", "{n} steps not done", left) if left else ""


def why_stuck(student: Student, session: StudentSession) -> str:
    place = session.place
    step = session.steps[place]
    to_do = session.to_do(step)
    # Skipping a question does not mean that they have understood it.
    for work in reversed(session.progress.questions):
        if len(work.tries) >= TRIES_BEFORE_SOLUTION and not (work.mark or work.saw_solution):
            tries = tr_plural("{n} wrong try", "{n} wrong tries", len(work.tries))
            is_here = work is session.work(step)
            return (
                tries
                if is_here
                else tr("{tries} at question {label}", tries=tries, label=work.label)
            )
    if any(
        each.kind == RollTask.kind and _look_made_up(each.rolls) for each in session.progress.work
    ):
        return tr("Unlikely rolls")
    minutes = int(time.monotonic() - student.acted) // 60
    may_rest = place in (session.held_at, len(session.steps) - 1) and not to_do
    if student.here and minutes >= max(QUIET_MINUTES, step.minutes) and not may_rest:
        return tr_plural("Idle for {n} minute", "Idle for {n} minutes", minutes)
    return ""


def _look_made_up(rolls: list[int]) -> bool:
    counts = [rolls.count(face) for face in range(1, 7)]
    return len(rolls) >= _FEWEST_TO_JUDGE and chi_square_of(counts) > UNLIKELY
