"""A test on a student's screen: its questions, and once they are released, its marks."""

from __future__ import annotations

import time
from typing import get_args

from ...classroom.lessons.exams import HOW_TO_ANSWER
from ...classroom.lessons.nodes import node
from ...classroom.lessons.plan import Step, fixed
from ...classroom.lessons.students.progress import Work
from ...classroom.lessons.students.session import from_the_teacher
from ...classroom.lessons.tasks.question import Question
from ...classroom.lessons.tasks.unmarked import within_limit
from ...classroom.lessons.views import GoTo, Node
from ...core.activity import Refused, Viewer
from ...core.errors import BeanError
from ...core.text.words import sentences, tr, tr_plural
from ..exams.exam import Exam
from ..exams.views import (
    ExamCommand,
    ExamPress,
    ExamQuestion,
    ExamResultsView,
    ExamView,
    MarkedQuestion,
    SaveAnswer,
    ShowResults,
)
from ..roster import Student
from ..state import RoomState
from .screen import Screen, step_of

_TOO_LATE = tr("The test has been handed in, so that was not counted.")


class ExamScreen(Screen):
    """It keeps nothing of its own, so one is made whenever it is wanted."""

    commands = (*get_args(ExamCommand), GoTo, SaveAnswer)

    def __init__(self, room: RoomState, student: Student) -> None:
        super().__init__()
        self._room, self._student = room, student
        self._due = room.exams.due_from(student)

    @property
    def address(self) -> str:
        return f"test {self._due.name}" if self._due else "test"

    def view(self, viewer: Viewer) -> ExamView | ExamResultsView:
        exam = self._due
        if exam is None:
            return self._results()
        sitting = exam.sitting(self._student.id)
        view = ExamView(
            kind="test",
            title=exam.source.title,
            stage=sitting.stage,
            instructions=sentences(
                tr_plural("There is {n} question.", "There are {n} questions.", len(exam.picks)),
                tr("You can change any answer until you hand in."),
                HOW_TO_ANSWER,
            ),
            seconds_left=None if sitting.handed_in else exam.seconds_left(sitting, time.time()),
            questions=[],
            place=0,
        )
        if sitting.is_under_way:
            session = self._room.exams.session(exam, self._student)
            at = session.plan.named(session.progress.place)
            view["questions"] = [_asked(step, session.work(step)) for step in session.steps[:-1]]
            view["place"] = next((i for i, step in enumerate(session.steps) if step is at), 0)
        return view

    def _results(self) -> ExamResultsView:
        returned = self._room.exams.returned_to(self._student)
        exam = next((e for e in returned if e.name == self._student.test_shown), returned[-1])
        session = self._room.exams.session(exam, self._student)
        return ExamResultsView(
            kind="test results",
            name=exam.name,
            tests=[(each.name, each.source.title) for each in returned],
            marks=session.progress.marks,
            from_the_teacher=from_the_teacher(session.work(session.steps[-1])),
            questions=[_marked(step, session.work(step)) for step in session.steps[:-1]],
        )

    def _under_way(self) -> Exam:
        if self._due is None or not self._due.sitting(self._student.id).is_under_way:
            raise Refused(_TOO_LATE)
        return self._due

    def _on_start_test(self, viewer: Viewer, command: ExamPress) -> None:
        if self._due is None:
            raise Refused(_TOO_LATE)
        self._room.exams.begin(self._due, self._student)

    def _on_time(self, viewer: Viewer, command: ExamPress) -> None:
        """Drawing the screen again is all that it takes."""

    def _on_go(self, viewer: Viewer, command: GoTo) -> None:
        session = self._room.exams.session(self._under_way(), self._student)
        with session.changing():
            session.progress.place = step_of(session.plan, command["step"]).name

    def _on_draft(self, viewer: Viewer, command: SaveAnswer) -> None:
        session = self._room.exams.session(self._under_way(), self._student)
        step = step_of(session.plan, command["step"])
        if not isinstance(step.task, Question):
            raise BeanError(tr("There is nothing to do at that step. Reload the page."))
        with session.changing():
            session.work(step).text = step.task.in_english(within_limit(command["text"]))

    def _on_hand_in_test(self, viewer: Viewer, command: ExamPress) -> None:
        self._room.exams.hand_in(self._under_way(), self._student)

    def _on_show_test(self, viewer: Viewer, command: ShowResults) -> None:
        self._student.test_shown = self._room.exams.named(command["name"]).name
        self._room.roster.save(self._student)


def _asked(step: Step, work: Work) -> ExamQuestion:
    assert isinstance(step.task, Question)
    text = work.text
    return ExamQuestion(
        words=fixed(step.words),
        form=step.task.form,
        figure=step.task.figure(solved=False),
        options=step.task.options,
        draft=step.task.in_english(text),
        problem=step.task.why_unreadable(text.strip()) if text.strip("; ") else "",
    )


def _marked(step: Step, work: Work) -> MarkedQuestion:
    assert isinstance(step.task, Question)
    return MarkedQuestion(
        name=step.name,
        words=fixed(step.words),
        mark=work.mark,
        theirs=_what_they_gave(step.task, work),
        working=[*step.task.key(), *fixed(step.after)],
        from_the_teacher=from_the_teacher(work),
    )


def _what_they_gave(question: Question, work: Work) -> list[Node]:
    attempt = next((each for each in reversed(work.tries) if each.seed is None), None)
    if attempt is None:
        return [node("p", tr("No answer."))]
    drawn, verdict = question.filled_in(attempt.typed), question.judge(attempt.typed)
    typed = [] if drawn else [node("b", question.in_english(attempt.typed))]
    # Any other reply is a hint for trying again.
    why = [node("p", verdict.reply)] if verdict.mistake or verdict.right is None else []
    return [node("p", tr("Your answer:"), " ", *typed), *drawn, *why]
