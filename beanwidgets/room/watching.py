"""What the teacher is told of the class's work at a lesson."""

from __future__ import annotations

import time

from ..classroom.lessons import overview
from ..classroom.lessons.progress import Progress
from ..classroom.lessons.sitting import Sitting
from ..classroom.lessons.tasks.question import TRIES_BEFORE_SOLUTION
from .course import Course
from .roster import Student
from .views import MistakeRow, QuestionRow, WrittenAnswers

#: A student who does nothing for this many minutes, or for all of the step's, may be stuck.
QUIET_MINUTES = 3
_MOST_MISTAKES = 3


def why_stuck(student: Student, sitting: Sitting) -> str:
    step = sitting.steps[sitting.place]
    work = sitting.work(step)
    if work.label and len(work.tries) >= TRIES_BEFORE_SOLUTION and sitting.to_do(step):
        return f"{len(work.tries)} wrong tries"
    minutes = int(time.monotonic() - student.acted) // 60
    may_rest = sitting.place in (sitting.held_at, len(sitting.steps) - 1) and not sitting.to_do(
        step
    )
    if student.here and minutes >= max(QUIET_MINUTES, step.minutes) and not may_rest:
        return f"Idle for {minutes} minutes"
    return ""


def _everybody(course: Course) -> list[Progress]:
    return [learning.sitting.progress for learning in course.learnings.values()]


def questions(course: Course) -> list[QuestionRow]:
    everybody = _everybody(course)
    mistakes = overview.mistakes(everybody).rows
    return [
        QuestionRow(
            label=row["question"],
            step=row["step"],
            tried=row["tried"],
            right=row["right"],
            first_time=row["right_first_time"],
            mistakes=[
                MistakeRow(students=made["students"], words=made["mistake"], who=made["who"])
                for made in mistakes
                if made["step"] == row["step"]
            ][:_MOST_MISTAKES],
        )
        for row in overview.questions(everybody).rows
    ]


def writing(course: Course) -> list[WrittenAnswers]:
    steps: dict[str, WrittenAnswers] = {}
    for row in sorted(
        overview.writing(_everybody(course)).rows, key=lambda row: row["student"].casefold()
    ):
        blank = WrittenAnswers(step=row["step"], asked=row["asked"], answers=[])
        steps.setdefault(row["step"], blank)["answers"].append((row["student"], row["wrote"]))
    return list(steps.values())
