"""A lesson on screen: it asks for a name, and then unfolds a step at a time."""

from __future__ import annotations

from typing import Any, get_args

from ...boards.board.activity import Board
from ...core.activity import Activity, Command, Refused, View, Viewer
from ...core.arguments import name_of
from ...core.commands import fits
from ...core.display.html import join, tag
from ...core.errors import BeanError, count
from ...core.text.words import sentences, tr
from ...core.views import Reply
from .. import names
from .reading.source import Source
from .students.progress import Progress
from .students.register import StudentRegister, seed_for
from .students.session import WORKSHEET, StudentSession
from .students.stores import ProgressStore
from .tasks.playing import PLAYER, PlayTask
from .tasks.unmarked import checksum
from .views import (
    Download,
    GiveName,
    GoTo,
    LessonCommand,
    LessonView,
    Resume,
    Returning,
    SignOut,
    TaskCommand,
    WhoCommand,
)

#: What was being typed or counted as a class was held or paused cannot be done again later.
ALWAYS_KEPT = ("draft", "count", "uncount", "throw")
_MOST_OFFERED = 40
_FIXED = tr("The name on this lesson cannot be changed from here.")


def read_name(name: object) -> str:
    if isinstance(name, str) and not names.tidy(name):
        raise BeanError(tr("Type your name first, so that your work can be saved under it."))
    return name_of(names.tidy(name) if isinstance(name, str) else name, "A name")


class LessonActivity(Activity):
    """A lesson on screen. Until somebody signs in it has a guest, whose work is not kept.

    With a `register`, the screen asks who is there. Otherwise whoever made this says, with `seat`.
    """

    commands = get_args(LessonCommand)

    def __init__(self, source: Source, register: StudentRegister | None = None) -> None:
        super().__init__()
        self.source, self._register = source, register
        self.student: str | None = None
        self._notice = ""
        #: When the progress that was last downloaded had been saved.
        self._downloaded = ""
        #: Those whom the screen offers, and the name that was typed if they are its matches.
        self._offered: list[Progress] = []
        self._typed = self._problem = ""
        if register is not None:
            self.ask_who_is_there()

    def ask_who_is_there(self) -> None:
        register = self._asking()
        self._offered = list(filter(register.is_of_this_lesson, register.students()))
        self._problem, self.student = register.problem(), None
        guest = Progress(self.source.name, "You", "You", seed_for(self.source, WORKSHEET))
        self._sit(guest, ProgressStore(""))
        self.changed()

    def seat(self, progress: Progress, progress_store: ProgressStore) -> None:
        returning = bool(progress.saved)
        self._sit(progress, progress_store)
        self.student, self._offered = progress.student, []
        self._notice = tr("Welcome back, {student}.", student=self.student) if returning else ""
        if not returning or progress_store.unsaved or progress.includes:
            self.session.save()
        self.changed()

    def _sit(self, progress: Progress, progress_store: ProgressStore) -> None:
        self.session = StudentSession(self.source, progress, progress_store, self.changed)
        self._typed = self._notice = ""
        for _, table in self.session.tables:
            table.board.watchers.append(self._board_changed)
            table.board.report = lambda words: self.report(words)

    def rename(self, name: str, register: StudentRegister) -> None:
        session, student = self.signed_in(), read_name(name)
        same = names.key_of(student) == names.key_of(session.progress.student)
        others = filter(register.is_of_this_lesson, register.students())
        if not same and any(names.key_of(o.student) == names.key_of(student) for o in others):
            raise BeanError(
                tr(
                    "There is already work here by {student}. Add an initial to the name.",
                    student=student,
                )
            )
        before = session.progress_store
        with session.changing():
            session.progress.student = self.student = student
            self._notice = ""
            for step, table in session.tables:
                table.rename(session.work(step), student)
            if not same:
                session.progress_store = register.store_for(session.progress)
        if not same and not session.progress_store.problem:
            before.give_up()

    def signed_in(self) -> StudentSession:
        if self.student is None:
            raise BeanError(
                'Nobody has given a name yet. Type one on screen, or write bw.Lesson(1, "Ada").'
            )
        return self.session

    def _board_changed(self) -> None:
        if not self.session.is_changing:  # Otherwise it is shown once it has been saved.
            self.changed()

    @property
    def board(self) -> Board | None:
        task = self.session.steps[self.session.place].task
        return task.board if self.student and isinstance(task, PlayTask) else None

    def view(self, viewer: Viewer) -> LessonView:
        session, there = self.session, self.student is not None
        progress_store, may_change = (
            session.progress_store,
            viewer.teaches and self._register is not None,
        )
        problems = [progress_store.problem, progress_store.notice, *session.damaged_games[:3]]
        return LessonView(
            kind="lesson",
            title=self.source.title,
            goal=self.source.about("goal"),
            minutes=self.source.minutes,
            student=self.student,
            may_change_student=may_change,
            owner="/".join(session.progress.owner),
            typed_name=self._typed,
            returning=[
                Returning(id=each.student_id, name=each.student, about=each.summary())
                for each in self._offered[: _MOST_OFFERED if may_change else 0]
            ],
            notice=self._notice,
            problem=sentences(*problems) if there else self._problem,
            file=progress_store.file_name,
            saved=progress_store.keeps and not progress_store.problem,
            live=bool(progress_store.secret),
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

    def stand_in(self) -> dict[str, str]:
        page = join(
            tag("p", tag("b", self.source.title)),
            tag("p", tr("To start or carry on, click the grey box above and press Shift + Enter.")),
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
        with self.session.changing():
            board = self.board
            if board is None and "rev" in command:
                return None  # It was meant for the board of a step that has been left.
            if "faces" in command and self.session.progress_store.secret:
                raise Refused(tr("In a live class, the game is played with the dice on screen."))
            return board.handle(PLAYER, command) if board else super().handle(viewer, command)

    def _perform(self, viewer: Viewer, action: str, command: Any) -> Reply | None:
        if fits(command, WhoCommand) and not viewer.teaches:
            raise Refused(_FIXED)
        if not fits(command, TaskCommand):
            return super()._perform(viewer, action, command)
        session = self.signed_in()
        if command.get("owner") not in (None, "/".join(session.progress.owner)):
            raise Refused(tr("That was typed before you sat down, so it is not part of your work."))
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

    # Who is there

    def _asking(self) -> StudentRegister:
        if self._register is None:
            raise Refused(_FIXED)
        return self._register

    def _make_way(self) -> StudentRegister:
        register, session = self._asking(), self.session
        if session.progress_store.problem and self._downloaded != session.progress.saved:
            raise BeanError(tr("This work is not saved. Press Download first, or it will be lost."))
        return register

    def _on_sign_in(self, viewer: Viewer, command: GiveName) -> None:
        register, name = self._make_way(), read_name(command["name"])
        alike = [each for each in register.students() if names.are_alike(each.student, name)]
        if alike:
            self.ask_who_is_there()
            self._offered, self._typed = alike, name
            self.changed()
        else:
            self.seat(*register.open(register.blank_for(name)))

    def _on_start_afresh(self, viewer: Viewer, command: GiveName) -> None:
        register = self._make_way()
        progress = register.blank_for(read_name(command["name"]))
        # They have said that they are somebody else, so this is no false start of a namesake's.
        progress.reached = self.source.steps[0].name
        self.seat(*register.open(progress))

    def _on_resume(self, viewer: Viewer, command: Resume) -> None:
        register = self._make_way()
        found = [each for each in register.students() if each.student_id == command["student"]]
        if not found:
            self.ask_who_is_there()
            raise BeanError(tr("That work is no longer in this folder."))
        self.seat(*register.open(found[0]))

    def _on_rename(self, viewer: Viewer, command: GiveName) -> None:
        register, progress = self._asking(), self.signed_in().progress
        # The next child must not take over the last one's work by typing their own name.
        if progress.is_begun and not names.are_alike(progress.student, read_name(command["name"])):
            raise Refused(
                tr(
                    "That is another name, and this work is {student}'s. If you are somebody "
                    "else, press Next student.",
                    student=progress.student,
                )
            )
        self.rename(command["name"], register)

    def _on_sign_out(self, viewer: Viewer, command: SignOut) -> None:
        self._make_way()
        self.ask_who_is_there()

    # The lesson

    def _on_go(self, viewer: Viewer, command: GoTo) -> None:
        session = self.signed_in()
        with session.changing():
            session.go(command["step"])
            self._notice = session.progress_store.notice = ""

    def _on_download(self, viewer: Viewer, command: Download) -> Reply:
        session = self.signed_in()
        session.save()
        self._downloaded = session.progress.saved
        return {"file": session.to_take_home().text().encode("utf-8", "replace").decode()}
