"""A lesson on screen: it asks for a name, and then unfolds a step at a time."""

from __future__ import annotations

from typing import Any, get_args

from ...boards.board import Board
from ...core.activity import Activity, Command, Refused, View, Viewer
from ...core.checks import name_of
from ...core.commands import fits
from ...core.display import join, tag
from ...core.errors import BeanError, count
from ...core.views import Reply
from .. import names
from .lockers import Locker, Lockers
from .reading.source import Source
from .sitting import Sitting
from .tasks.playing import PLAYER, Playing
from .views import GiveName, GoTo, LessonCommand, LessonPress, LessonView, TaskCommand

_MOST_OFFERED = 40


def read_name(name: object) -> str:
    if isinstance(name, str) and not names.tidy(name):
        raise BeanError("Type your name first, so that your work can be saved under it.")
    return name_of(names.tidy(name) if isinstance(name, str) else name, "A name")


class Learning(Activity):
    """With `fixed_student`, whoever made it has said who is there, and the screen cannot."""

    commands = get_args(LessonCommand)

    def __init__(self, source: Source, lockers: Lockers, fixed_student: str | None = None) -> None:
        super().__init__()
        self.source, self._lockers = source, lockers
        self.fixed = fixed_student is not None
        self._notice = ""
        #: When the progress that was last downloaded had been saved.
        self._downloaded = ""
        self.student: str | None = None
        self._problem = "" if self.fixed else lockers.problem()
        self._returning = [] if self.fixed else lockers.students()
        self.sign_in(fixed_student)

    def sign_in(self, name: str | None) -> None:
        """Until there is a name, a nameless guest sits there, whose work is not kept."""
        student = None if name is None else read_name(name)
        locker = Locker("") if student is None else self._lockers.of(student)
        sitting = Sitting(self.source, student, locker, self.changed)
        for _, table in sitting.tables:
            table.board.watchers.append(self._board_changed)
            table.board.report = lambda words: self.report(words)
        self.sitting = sitting
        self.student = None if student is None else sitting.progress.student
        self._notice = f"Welcome back, {self.student}." if sitting.returning else ""
        self.changed()

    def rename(self, name: str) -> None:
        sitting, student = self.signed_in(), read_name(name)
        same = names.key_of(student) == sitting.progress.owner[0]
        if not same and names.key_of(student) in map(names.key_of, self._lockers.students()):
            raise BeanError(f"There is already work here by {student}. Add an initial to the name.")
        before = sitting.locker
        with sitting.changing():
            sitting.progress.student = self.student = student
            self._notice = ""
            for step, table in sitting.tables:
                table.rename(sitting.work(step), student)
            if not same:
                sitting.locker = self._lockers.of(student)
        if not same and not sitting.locker.problem:
            before.give_up()

    def signed_in(self) -> Sitting:
        if self.student is None:
            raise BeanError(
                'Nobody has given a name yet. Type one on screen, or write bw.Lesson(1, "Ada").'
            )
        return self.sitting

    def _board_changed(self) -> None:
        if not self.sitting.is_changing:  # Otherwise it is shown once it has been saved.
            self.changed()

    @property
    def board(self) -> Board | None:
        task = self.sitting.steps[self.sitting.place].task
        return task.board if self.student and isinstance(task, Playing) else None

    def view(self, viewer: Viewer) -> LessonView:
        sitting, there = self.sitting, self.student is not None
        locker, may_change = sitting.locker, viewer.teaches and not self.fixed
        problems = [locker.problem, locker.notice, *sitting.damaged_games[:3]]
        return LessonView(
            kind="lesson",
            title=self.source.title,
            goal=self.source.about("goal"),
            minutes=self.source.minutes,
            student=self.student,
            began_as=sitting.progress.began_as if sitting.progress.renamed else "",
            may_change_student=may_change,
            returning=self._returning[:_MOST_OFFERED] if may_change and not there else [],
            notice=self._notice,
            problem=" ".join(filter(None, problems)) if there else self._problem,
            file=locker.file_name,
            saved=locker.keeps and not locker.problem,
            live=bool(locker.secret),
            held_at=sitting.held_at,
            marks=sitting.progress.marks,
            out_of=len(sitting.plan.questions),
            steps=sitting.marks_of_steps() if there else [],
            step=sitting.step_view() if there else None,
        )

    def side_values(self, viewer: Viewer) -> View:
        board = self.board
        return {"forecast": board.side_values(PLAYER)["forecast"] if board else None}

    def summary(self) -> str:
        sitting = self.sitting
        if self.student is None:
            return f"{self.source.title}. No name has been given yet."
        return (
            f"{self.source.title}. {self.student} is at step {sitting.place + 1} of "
            f"{len(sitting.steps)}, with {sitting.progress.marks} of "
            f"{count(len(sitting.plan.questions), 'mark')}."
        )

    def stand_in(self) -> dict[str, str]:
        page = join(
            tag("p", tag("b", self.source.title)),
            tag("p", "To start or carry on, click the grey box above and press Shift + Enter."),
        )
        return {"text/plain": self.summary(), "text/html": page._repr_html_()}

    @property
    def working(self) -> bool:
        return self.board is not None and self.board.working

    def think(self) -> None:
        if board := self.board:
            board.think()

    def handle(self, viewer: Viewer, command: Command) -> Reply | None:
        if fits(command, LessonCommand) or not (viewer.seats or viewer.teaches):
            return super().handle(viewer, command)
        with self.sitting.changing():
            board = self.board
            if board is None and "rev" in command:
                return None  # It was meant for the board of a step that has been left.
            return board.handle(PLAYER, command) if board else super().handle(viewer, command)

    def _perform(self, viewer: Viewer, action: str, command: Any) -> Reply | None:
        if not fits(command, TaskCommand):
            return super()._perform(viewer, action, command)
        sitting = self.signed_in()
        with sitting.changing():
            if action != "draft":  # What was being typed as the class was held must be kept.
                sitting.check_not_held(command["step"])
            step = sitting.reached_step(command["step"])
            if step.task is None:
                raise BeanError("There is nothing to do at that step. Reload the page.")
            step.task.handle(sitting.work(step), command)
        return None

    def _check_may_change_student(self, viewer: Viewer) -> None:
        if self.fixed or not viewer.teaches:
            raise Refused("The name on this lesson cannot be changed from here.")

    def _on_sign_in(self, viewer: Viewer, command: GiveName) -> None:
        self._check_may_change_student(viewer)
        self.sign_in(command["name"])

    def _on_rename(self, viewer: Viewer, command: GiveName) -> None:
        self._check_may_change_student(viewer)
        self.rename(command["name"])

    def _on_sign_out(self, viewer: Viewer, command: LessonPress) -> None:
        self._check_may_change_student(viewer)
        if self.sitting.locker.problem and self._downloaded != self.sitting.progress.saved:
            raise BeanError("This work is not saved. Press Download first, or it will be lost.")
        self._returning = self._lockers.students()
        self.sign_in(None)

    def _on_go(self, viewer: Viewer, command: GoTo) -> None:
        sitting = self.signed_in()
        with sitting.changing():
            sitting.go(command["step"])
            self._notice = sitting.locker.notice = ""

    def _on_download(self, viewer: Viewer, command: LessonPress) -> Reply:
        sitting = self.signed_in()
        with sitting.changing():
            pass  # Whatever another kernel has done belongs in the file too.
        self._downloaded = sitting.progress.saved
        return {"file": sitting.to_take_home().text().encode("utf-8", "replace").decode()}
