"""A test: some questions from some lessons. It is "exam" in the code, as "test" is pytest's."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest

from ...core import random
from ...core.errors import BeanError
from ...core.text.words import joined, tr
from .plan import marked_questions
from .reading.blocks import Line
from .reading.source import HAND_IN, MAX_STEPS, Section, Source, lesson_name
from .students.progress import Try
from .students.session import StudentSession
from .tasks.question import Question

HOW_TO_ANSWER = tr("Give a number as a fraction, or to at least three significant figures.")


def questions_in(lesson: Source) -> list[str]:
    """The names of their steps."""
    return [step for step, _ in marked_questions(lesson)]


def pick_questions(name: str, lessons: Sequence[Source], many: int) -> list[tuple[Source, str]]:
    """Shared evenly among the lessons, in their order. Two classes' "Test 1" pick the same."""
    offered = [[(lesson, step) for step in questions_in(lesson)] for lesson in lessons]
    most = min(MAX_STEPS, sum(map(len, offered)))
    if not most:
        raise BeanError(tr("Choose at least one lesson that has marked questions."))
    if not 1 <= many <= most:
        raise BeanError(
            tr("A test on those lessons can have from 1 to {most} questions.", most=most)
        )
    piles = [
        random.shuffled(pile, random.read_seed(f"{name} {lesson.name}"))
        for lesson, pile in zip(lessons, offered, strict=True)
    ]
    dealt = [pick for row in zip_longest(*piles) for pick in row if pick][:many]
    chosen = {(lesson.name, step) for lesson, step in dealt}
    return [pick for pile in offered for pick in pile if (pick[0].name, pick[1]) in chosen]


def exam_source(name: str, picks: Sequence[tuple[Source, str]]) -> Source:
    """With it, a test is planned, saved, marked again and printed as any lesson is."""
    nowhere = Line(name, 1, "")
    steps = []
    for lesson, picked in picks:
        step = next(step.name for step in lesson.steps if step.name == picked)
        steps.append(Section(joined(": ", [lesson_name(lesson.name), step]), nowhere))
    return Source(name, "", Section(lesson_name(name), nowhere), steps, picks=list(picks))


def hand_in(session: StudentSession) -> None:
    """Each answer is judged now, and once. One that cannot be judged earns no mark."""
    with session.changing():
        for step in session.steps:
            work = session.work(step)
            if isinstance(step.task, Question) and (typed := work.text.strip()):
                verdict = step.task.judge(typed)
                work.tries = [Try(typed, bool(verdict.right), verdict.reply, verdict.mistake)]
                work.asked = step.task.question
        session.progress.reached = HAND_IN


def take_back(session: StudentSession) -> None:
    """The answers stay in their boxes, and are no longer marked."""
    with session.changing():
        for work in session.progress.work:
            work.tries = []
        session.progress.reached = session.progress.place = ""
