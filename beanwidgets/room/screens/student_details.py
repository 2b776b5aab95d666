"""One student's work, as the teacher sees it on pressing their name."""

from __future__ import annotations

from collections.abc import Iterator

from ...classroom import names
from ...classroom.lessons.nodes import plain
from ...classroom.lessons.plan import Step
from ...classroom.lessons.reading.source import lesson_name
from ...classroom.lessons.students.progress import Progress, Work
from ...classroom.lessons.students.session import StudentSession
from ...classroom.lessons.tasks.question import Question
from ...classroom.lessons.tasks.rolling import RollTask
from ...classroom.lessons.views import Node
from ...classroom.lessons.wording import word_name
from ...core.errors import BeanError
from ...core.text.words import (
    joined,
    listing,
    quoted,
    recorded,
    sentences,
    tr,
    tr_plural,
)
from ..roster import Student
from ..state import RoomState
from ..teacher_views import Attempt, StepWork, StudentDetails

#: Of the answers that are drawn on a figure, only the last few are shown.
_MOST_DRAWN = 3


def details(room: RoomState, student: Student, lesson: str, first: int | None) -> StudentDetails:
    work, comment = [], None
    if lesson and not student.broken:
        try:
            session = room.session_of(student, lesson)
        except BeanError:  # Their work there is damaged, which must not hide the rest.
            pass
        else:
            work, comment = work_so_far(session, first), session.work(session.steps[-1]).comment
    return StudentDetails(
        id=student.id,
        code=student.codes[0],
        lesson=lesson,
        work=work,
        comment=comment,
        all_work=all_work(room, student),
        attempts=attempts(room, student),
        alike=[other.id for other in room.roster.named_like(student.name) if other is not student],
    )


def attempts(room: RoomState, student: Student) -> list[Attempt]:
    others, found = room.work.other_attempts(student), []
    for lesson in dict.fromkeys(other.lesson for other in others):
        own = room.work.glance(student, lesson)
        for each in filter(None, [own, *(other for other in others if other.lesson == lesson)]):
            seed, about = str(each.seed), each.summary()
            found.append(Attempt(lesson=lesson, seed=seed, about=about, counts=each is own))
    return found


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
    if progress.is_practice:
        yield tr_plural("{n} question", "{n} questions", progress.practised)
        return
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


def work_so_far(session: StudentSession, first: int | None) -> list[StepWork]:
    """The step that was asked for, or else the one that they are at; and then the latest first."""
    found, first = [], session.place if first is None else first
    last = len(session.steps) if session.plan.source.picks else session.reached
    for place, step in enumerate(session.steps):
        task, work = step.task, session.work(step)
        is_marked = work.given is not None or work.comment
        if task is None or not (place <= last or place == first or is_marked):
            continue
        title = joined(". ", [place + 1, step.name])
        if step.label:
            title = tr("{title} (question {label})", title=title, label=step.label)
        found.append(
            StepWork(
                step=place,
                title=title,
                asked=task.asked if work.out_of else "",
                did=_what_was_done(step, work),
                has_rolls=isinstance(task, RollTask) and bool(work.rolls or work.trials),
                mark=work.mark if work.tries and work.out_of else work.given,
                out_of=work.out_of,
                changed=bool(work.label) and work.given is not None,
                comment=work.comment,
            )
        )
    order = 1 if session.plan.source.picks else -1  # A test is read from its start.
    return sorted(found, key=lambda each: (each["step"] != first, order * each["step"]))


def _what_was_done(step: Step, work: Work) -> list[Node | str]:
    task = step.task
    assert task is not None
    if isinstance(task, Question):
        return list(_at_a_question(task, work))
    if isinstance(task, RollTask):
        counts = task.counts(work).items()
        on_screen = [tr("Rolled on screen: {trials}.", trials=work.trials)] if work.trials else []
        return [listing(joined(" ", [word_name(face), n]) for face, n in counts), *on_screen]
    if task.kind in ("prediction", "writing"):
        text = recorded(work.text) if task.kind == "prediction" else work.text
        return [quoted(text) if text else tr("Nothing yet.")]
    return [plain(task.recall(work)) if work.has_anything else tr("Nothing yet.")]


def _at_a_question(task: Question, work: Work) -> Iterator[Node | str]:
    """Their tries, and then the answer to their own question."""
    if not work.tries:
        yield tr("No answer.")
    for number, attempt in enumerate(work.tries, 1):
        drawn = task.filled_in(attempt.typed)
        if not drawn:
            tried = tr("Tried “{typed}”.", typed=task.in_english(attempt.typed))
            yield sentences(tried, task.reply_to(attempt))
            continue
        yield sentences(tr("Try {number}:", number=number), task.reply_to(attempt))
        if attempt.seed is None and not attempt.right and number > len(work.tries) - _MOST_DRAWN:
            yield from drawn
    if work.saw_solution:
        yield tr("Saw the solution.")
    yield tr("The right answer: {answer}", answer=task.answer_text())
    yield from task.filled_in(str(task.answer))
