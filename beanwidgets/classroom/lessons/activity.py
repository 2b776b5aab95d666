"""A lesson on screen: it asks for a name, and then unfolds a step at a time."""

from __future__ import annotations

from typing import Any, get_args

from ...boards.board.activity import Board
from ...core.activity import Activity, Command, Refused, View, Viewer
from ...core.arguments import name_of
from ...core.commands import fits
from ...core.display.html import join, tag
from ...core.errors import BeanError, count
from ...core.game.players import whose
from ...core.views import Reply
from .. import names
from .reading.source import Source
from .students.progress import Progress
from .students.register import Register, seed_for
from .students.session import WORKSHEET, Sitting
from .students.stores import Locker
from .tasks.playing import PLAYER, Playing
from .tasks.saying import checksum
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
_FIXED = "The name on this lesson cannot be changed from here."


def read_name(name: object) -> str:
    if isinstance(name, str) and not names.tidy(name):
        raise BeanError("Type your name first, so that your work can be saved under it.")
    return name_of(names.tidy(name) if isinstance(name, str) else name, "A name")


class Learning(Activity):
    """Until somebody sits down, a nameless guest is there, whose work is not kept.

    With a `register`, the screen asks who is there. Otherwise whoever made this says, with `seat`.
    """

    commands = get_args(LessonCommand)

    def __init__(self, source: Source, register: Register | None = None) -> None:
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
        self._sit(guest, Locker(""))
        self.changed()

    def seat(self, progress: Progress, locker: Locker) -> None:
        returning = bool(progress.saved)
        self._sit(progress, locker)
        self.student, self._offered = progress.student, []
        self._notice = f"Welcome back, {self.student}." if returning else ""
        if not returning or locker.unsaved or progress.includes:
            self.sitting.save()
        self.changed()

    def _sit(self, progress: Progress, locker: Locker) -> None:
        self.sitting = Sitting(self.source, progress, locker, self.changed)
        self._typed = self._notice = ""
        for _, table in self.sitting.tables:
            table.board.watchers.append(self._board_changed)
            table.board.report = lambda words: self.report(words)

    def rename(self, name: str, register: Register) -> None:
        sitting, student = self.signed_in(), read_name(name)
        same = names.key_of(student) == names.key_of(sitting.progress.student)
        others = filter(register.is_of_this_lesson, register.students())
        if not same and any(names.key_of(o.student) == names.key_of(student) for o in others):
            raise BeanError(f"There is already work here by {student}. Add an initial to the name.")
        before = sitting.locker
        with sitting.changing():
            sitting.progress.student = self.student = student
            self._notice = ""
            for step, table in sitting.tables:
                table.rename(sitting.work(step), student)
            if not same:
                sitting.locker = register.locker_for(sitting.progress)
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
        locker, may_change = sitting.locker, viewer.teaches and self._register is not None
        problems = [locker.problem, locker.notice, *sitting.damaged_games[:3]]
        return LessonView(
            kind="lesson",
            title=self.source.title,
            goal=self.source.about("goal"),
            minutes=self.source.minutes,
            student=self.student,
            may_change_student=may_change,
            owner="/".join(sitting.progress.owner),
            typed_name=self._typed,
            returning=[
                Returning(id=each.student_id, name=each.student, about=each.summary())
                for each in self._offered[: _MOST_OFFERED if may_change else 0]
            ],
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
            if "faces" in command and self.sitting.locker.secret:
                raise Refused("In a live class, the game is played with the dice on screen.")
            return board.handle(PLAYER, command) if board else super().handle(viewer, command)

    def _perform(self, viewer: Viewer, action: str, command: Any) -> Reply | None:
        if fits(command, WhoCommand) and not viewer.teaches:
            raise Refused(_FIXED)
        if not fits(command, TaskCommand):
            return super()._perform(viewer, action, command)
        sitting = self.signed_in()
        if command.get("owner") not in (None, "/".join(sitting.progress.owner)):
            raise Refused("That was typed before you sat down, so it is not part of your work.")
        if action == "draft" and "after" not in command:
            shown = sitting.work(sitting.reached_step(command["step"])).text
            command = {**command, "after": checksum(shown)}
        with sitting.changing():
            if action not in ALWAYS_KEPT:
                sitting.check_not_held(command["step"])
            step = sitting.reached_step(command["step"])
            if step.task is None:
                raise BeanError("There is nothing to do at that step. Reload the page.")
            step.task.handle(sitting.work(step), command)
        return None

    # Who is there

    def _asking(self) -> Register:
        if self._register is None:
            raise Refused(_FIXED)
        return self._register

    def _make_way(self) -> Register:
        register, sitting = self._asking(), self.sitting
        if sitting.locker.problem and self._downloaded != sitting.progress.saved:
            raise BeanError("This work is not saved. Press Download first, or it will be lost.")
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
            raise BeanError("That work is no longer in this folder.")
        self.seat(*register.open(found[0]))

    def _on_rename(self, viewer: Viewer, command: GiveName) -> None:
        register, progress = self._asking(), self.signed_in().progress
        # The next child must not take over the last one's work by typing their own name.
        if progress.is_begun and not names.are_alike(progress.student, read_name(command["name"])):
            raise Refused(
                f"That is another name, and this work is {whose(progress.student)}. If you are "
                "somebody else, press Next student."
            )
        self.rename(command["name"], register)

    def _on_sign_out(self, viewer: Viewer, command: SignOut) -> None:
        self._make_way()
        self.ask_who_is_there()

    # The lesson

    def _on_go(self, viewer: Viewer, command: GoTo) -> None:
        sitting = self.signed_in()
        with sitting.changing():
            sitting.go(command["step"])
            self._notice = sitting.locker.notice = ""

    def _on_download(self, viewer: Viewer, command: Download) -> Reply:
        sitting = self.signed_in()
        sitting.save()
        self._downloaded = sitting.progress.saved
        return {"file": sitting.to_take_home().text().encode("utf-8", "replace").decode()}
