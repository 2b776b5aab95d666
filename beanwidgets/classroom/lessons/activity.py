"""A lesson on screen: it asks for a name, and then unfolds a step at a time."""

from __future__ import annotations

from typing import Any, get_args

from ...boards.board.activity import Board
from ...core.activity import Command, Refused, View, Viewer
from ...core.commands import fits
from ...core.errors import BeanError, count
from ...core.text.words import tr
from ...core.views import Reply
from ..practice.activity import PracticeActivity
from ..practice.skills import gives_away
from .reading.source import Source
from .students.progress import Progress
from .students.register import StudentRegister
from .students.session import StudentSession
from .students.sign_in import StudentActivity
from .students.stores import ProgressStore
from .tasks.playing import PLAYER, PlayTask
from .tasks.unmarked import checksum
from .views import (
    AnotherLikeThis,
    BackToLesson,
    GoTo,
    LessonCommand,
    LessonView,
    PracticeView,
    TaskCommand,
)

#: What was being typed or counted as a class was held or paused cannot be done again later.
ALWAYS_KEPT = ("draft", "count", "uncount", "throw")


class LessonActivity(StudentActivity[StudentSession]):
    """With a `practice_register`, a finished lesson can show practice in its own place."""

    commands = get_args(LessonCommand)

    def __init__(
        self,
        source: Source,
        register: StudentRegister | None = None,
        practice_register: StudentRegister | None = None,
    ) -> None:
        self._practice_register, self.offers_practice = practice_register, bool(practice_register)
        self._practice: PracticeActivity | None = None
        super().__init__(source, register)

    def _open(self, progress: Progress, progress_store: ProgressStore) -> StudentSession:
        self._practice = None  # It was the last student's.
        session = StudentSession(self.source, progress, progress_store, self.changed)
        for _, table in session.tables:
            table.board.watchers.append(self._board_changed)
            table.board.report = lambda words: self.report(words)
        return session

    def _board_changed(self) -> None:
        if not self.session.is_changing:  # Otherwise it is shown once it has been saved.
            self.changed()

    @property
    def board(self) -> Board | None:
        task = self.session.steps[self.session.place].task
        return task.board if self.student and isinstance(task, PlayTask) else None

    def view(self, viewer: Viewer) -> LessonView | PracticeView:
        if self._practice:
            return self._practice.view(viewer)
        session, there = self.session, self.student is not None
        return LessonView(
            **self._who(viewer, *session.damaged_games[:3]),
            kind="lesson",
            minutes=self.source.minutes,
            offers_practice=self.offers_practice,
            held_at=session.held_at,
            marks=session.progress.marks,
            out_of=len(session.plan.questions),
            steps=session.marks_of_steps() if there else [],
            step=session.step_view() if there else None,
        )

    def side_values(self, viewer: Viewer) -> View:
        board = self.board
        return {"forecast": board.side_values(PLAYER)["forecast"] if board else None}

    def summary(self) -> str:
        session = self.session
        if self.student is None:
            return f"{self.source.title}. No name has been given yet."
        return (
            f"{self.source.title}. {self.student} is at step {session.place + 1} of "
            f"{len(session.steps)}, with {session.progress.marks} of "
            f"{count(len(session.plan.questions), 'mark')}."
        )

    @property
    def working(self) -> bool:
        return self.board is not None and self.board.working

    def think(self) -> None:
        if board := self.board:
            board.think()

    def handle(self, viewer: Viewer, command: Command) -> Reply | None:
        if self._practice and not fits(command, BackToLesson):
            return self._practice.handle(viewer, command)
        if fits(command, LessonCommand) or not (viewer.seats or viewer.teaches):
            return super().handle(viewer, command)
        with self.session.changing():
            board = self.board
            if board is None and "rev" in command:
                return None  # It was meant for the board of a step that has been left.
            if "faces" in command and self.session.progress_store.secret:
                raise Refused(tr("In a live class, the game is played with the dice on screen."))
            return board.handle(PLAYER, command) if board else super().handle(viewer, command)

    def _carry_out(self, viewer: Viewer, action: str, command: Any) -> Reply | None:
        if not fits(command, TaskCommand):
            return super()._carry_out(viewer, action, command)
        session = self.signed_in()
        if action == "draft" and "after" not in command:
            shown = session.work(session.reached_step(command["step"])).text
            command = {**command, "after": checksum(shown)}
        with session.changing():
            if action not in ALWAYS_KEPT:
                session.check_not_held(command["step"])
            step = session.reached_step(command["step"])
            if step.task is None:
                raise BeanError(tr("There is nothing to do at that step. Reload the page."))
            step.task.handle(session.work(step), command)
        return None

    def _on_go(self, viewer: Viewer, command: GoTo) -> None:
        session = self.signed_in()
        with session.changing():
            session.go(command["step"])
            self._notice = session.progress_store.notice = ""

    def question_to_practise(self, place: int) -> str:
        """The name of its step."""
        step = self.signed_in().reached_step(place)
        if not (step.label and self.offers_practice):
            raise BeanError(tr("There is nothing to do at that step. Reload the page."))
        return step.name

    def _on_another(self, viewer: Viewer, command: AnotherLikeThis) -> None:
        step, register = self.question_to_practise(command["step"]), self._practice_register
        assert register is not None
        own = self.session.progress
        practice = PracticeActivity(
            [self.source], has_a_way_back=True, is_withheld=lambda pick: gives_away(pick, own)
        )
        practice.seat(*register.open(register.blank_for(own.student, own.student_id)))
        practice.ask_like(self.source, step)
        practice.watchers.append(self.changed)
        self._practice = practice
        self.changed()

    def _on_back(self, viewer: Viewer, command: BackToLesson) -> None:
        self._practice = None
        self.changed()
