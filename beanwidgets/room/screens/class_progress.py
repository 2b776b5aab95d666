"""What the teacher is told of the class's work at a lesson."""

from __future__ import annotations

import time
from collections.abc import Iterator

from ...classroom import names
from ...classroom.lessons.nodes import plain
from ...classroom.lessons.reading.source import lesson_name
from ...classroom.lessons.reading.spaces import chi_square_of
from ...classroom.lessons.students.progress import Progress
from ...classroom.lessons.students.session import StudentSession
from ...classroom.lessons.tasks.question import TRIES_BEFORE_SOLUTION, Question
from ...classroom.lessons.tasks.rolling import RollTask
from ...classroom.lessons.tasks.unmarked import Writing
from ...classroom.results import overview
from ...core.text.words import (
    joined,
    listing,
    piece_name,
    quoted,
    recorded,
    sentences,
    tr,
    tr_plural,
)
from ..class_lesson import ClassLesson
from ..roster import Student
from ..state import RoomState
from ..teacher_views import (
    MistakeRow,
    QuestionRow,
    StepRow,
    StepWork,
    StudentDetails,
    StudentRow,
    WrittenAnswers,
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
    row = StudentRow(
        id=student.id,
        name=student.name,
        here=student.here,
        where=tr("Not started") if room.course else "",
        to_do=None,
        marks=activity.session.progress.marks if activity else 0,
        stuck="",
        broken=student.broken or bool(room.course and student.id in room.course.pool.unreadable),
        hand_up=student.hand_up,
    )
    if row["broken"]:
        row["where"] = tr("It cannot be shown")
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
        row["to_do"] = session.to_do(step)
        row["stuck"] = "" if room.settings.paused else why_stuck(student, session)
    return row


def why_stuck(student: Student, session: StudentSession) -> str:
    place = session.place
    step = session.steps[place]
    work, to_do = session.work(step), session.to_do(step)
    if work.label and len(work.tries) >= TRIES_BEFORE_SOLUTION and to_do:
        return tr_plural("{n} wrong try", "{n} wrong tries", len(work.tries))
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


def details(room: RoomState, student: Student) -> StudentDetails:
    activity = room.course.activities.get(student.id) if room.course else None
    return StudentDetails(
        id=student.id,
        code=student.codes[0],
        work=work_so_far(activity.session) if activity and not student.broken else [],
        all_work=all_work(room, student),
        alike=[other.id for other in room.roster.named_like(student.name) if other is not student],
    )


def all_work(room: RoomState, student: Student) -> list[str]:
    """A line for each lesson that they have begun, and one for their games at tables."""
    begun = (each for each in room.work.all_of(student) if each.is_begun)
    lines = [
        joined("", [lesson_name(progress.lesson), ": ", listing(_things_done(progress)), "."])
        for progress in sorted(begun, key=lambda progress: names.in_order(progress.lesson))
    ]
    # A chair is written as {"student": 7, ...}, and this is far quicker than reading every plan.
    query = "SELECT count(*) FROM tables WHERE game IS NOT NULL AND instr(plan, ?)"
    ((games,),) = room.store.rows(query, f'"student": {student.id},')
    return lines + [tr_plural("{n} game at tables.", "{n} games at tables.", games)] * bool(games)


def _things_done(progress: Progress) -> Iterator[str]:
    yield tr_plural(
        "{marks} of {n} mark", "{marks} of {n} marks", len(progress.questions), marks=progress.marks
    )
    if tries := sum(len(work.tries) for work in progress.work):
        yield tr_plural("{n} attempt", "{n} attempts", tries)
    if rolls := sum(progress.real_rolls().values()):
        yield tr_plural("{n} roll", "{n} rolls", rolls)
    if games := sum(len(work.games) for work in progress.work):
        yield tr_plural("{n} game", "{n} games", games)
    if written := sum(work.kind == "writing" and bool(work.text) for work in progress.work):
        yield tr_plural("{n} written answer", "{n} written answers", written)


def work_so_far(session: StudentSession) -> list[StepWork]:
    """With the answers to this student's own questions."""
    found = []
    for place, step in enumerate(session.steps[: session.reached + 1]):
        task, work = step.task, session.work(step)
        if task is None:
            continue
        title, did = joined(". ", [place + 1, step.name]), [plain(task.recall(work))]
        if isinstance(task, Question):
            title = tr("{title} (question {label})", title=title, label=task.label)
            did = [tr("Answer: {answer}", answer=task.answer_text())]
            did += [
                sentences(
                    tr("Tried “{typed}”.", typed=task.in_english(attempt.typed)),
                    task.reply_to(attempt),
                )
                for attempt in work.tries
            ]
            did += [tr("Saw the solution.")] if work.saw_solution else []
        elif isinstance(task, RollTask):
            did = [
                listing(joined(" ", [piece_name(face), n]) for face, n in task.counts(work).items())
            ]
            did += [tr("Rolled on screen: {trials}.", trials=work.trials)] if work.trials else []
        elif task.kind in ("prediction", "writing"):
            did = [
                quoted(recorded(work.text) if task.kind == "prediction" else work.text)
                if work.text
                else tr("Nothing yet.")
            ]
        asked = task.asked if isinstance(task, Question) else ""
        has_rolls = isinstance(task, RollTask) and bool(work.rolls or work.trials)
        found.append(StepWork(step=place, title=title, asked=asked, did=did, has_rolls=has_rolls))
    return sorted(found, key=lambda each: (each["step"] != session.place, -each["step"]))


def _everybody(course: ClassLesson) -> list[Progress]:
    return [activity.session.progress for activity in course.activities.values()]


def questions(course: ClassLesson) -> list[QuestionRow]:
    everybody = _everybody(course)
    mistakes = overview.mistakes(everybody).rows
    return [
        QuestionRow(
            label=row["question"],
            step=recorded(row["step"]),
            tried=row["tried"],
            right=row["right"],
            first_time=row["right_first_time"],
            mistakes=[
                MistakeRow(
                    students=made["students"], words=recorded(made["mistake"]), who=made["who"]
                )
                for made in mistakes
                if made["step"] == row["step"]
            ][:_MOST_MISTAKES],
        )
        for row in overview.questions(everybody).rows
    ]


def writing(course: ClassLesson) -> list[WrittenAnswers]:
    by_step: dict[str, WrittenAnswers] = {}
    # Work holds its question in English, and the task has the same words for any language.
    steps = (step for activity in course.activities.values() for step in activity.session.steps)
    asked = {step.task.asked: step.task.asked for step in steps if isinstance(step.task, Writing)}
    for row in sorted(
        overview.writing(_everybody(course)).rows, key=lambda row: row["student"].casefold()
    ):
        blank = WrittenAnswers(
            step=recorded(row["step"]), asked=asked.get(row["asked"], row["asked"]), answers=[]
        )
        by_step.setdefault(row["step"], blank)["answers"].append((row["student"], row["wrote"]))
    return list(by_step.values())
