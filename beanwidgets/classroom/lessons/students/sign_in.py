"""Asking who is there, for a lesson or for practice."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any, Generic, TypeVar

from ....core.activity import Activity, Refused, Viewer
from ....core.arguments import name_of
from ....core.commands import fits
from ....core.display.html import join, tag
from ....core.errors import BeanError, warn
from ....core.text.words import sentences, tr
from ....core.views import Reply
from ... import names
from ..reading.source import Source
from ..views import Download, GiveName, Resume, Returning, SignOut, WhoCommand, WhoView
from .progress import Progress
from .register import StudentRegister, seed_for
from .saved_work import SavedWork
from .session import WORKSHEET
from .stores import ProgressStore

W = TypeVar("W", bound=SavedWork)

_MOST_OFFERED = 40
_FIXED = tr("The name on this lesson cannot be changed from here.")


def read_name(name: object) -> str:
    if isinstance(name, str) and not names.tidy(name):
        raise BeanError(tr("Type your name first, so that your work can be saved under it."))
    return name_of(names.tidy(name) if isinstance(name, str) else name, "A name")


class StudentActivity(Activity, Generic[W]):
    """One student's work on screen. Until somebody signs in it has a guest, whose work is not kept.

    With a `register`, the screen asks who is there. Otherwise whoever made this says, with `seat`.
    """

    session: W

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

    @abstractmethod
    def _open(self, progress: Progress, progress_store: ProgressStore) -> W: ...

    @abstractmethod
    def summary(self) -> str: ...

    def ask_who_is_there(self) -> None:
        register = self._asking()
        self._offered = register.on_offer()
        self._problem, self.student = register.problem(), None
        guest = Progress(self.source.name, "You", "You", seed_for(self.source, WORKSHEET))
        self._sit(guest, ProgressStore(""))
        self.changed()

    def seat(self, progress: Progress, progress_store: ProgressStore, notice: str = "") -> None:
        returning = bool(progress.saved)
        self._sit(progress, progress_store)
        self.student, self._offered = progress.student, []
        welcome = tr("Welcome back, {student}.", student=self.student) if returning else ""
        self._notice = notice or welcome
        if not returning or progress_store.unsaved or progress.includes:
            self.session.save()
        self.changed()

    def seat_by_name(self, student: object, register: StudentRegister) -> None:
        """For a cell, which gives a name or an id."""
        name = read_name(student)
        self.seat(*register.open(register.only_match(name) or register.blank_for(name)))
        warn(self.session.progress_store.notice)
        warn(self.session.progress_store.problem)

    def _sit(self, progress: Progress, progress_store: ProgressStore) -> None:
        self.session = self._open(progress, progress_store)
        self._typed = self._notice = ""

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
            session.rename(student)
            self.student, self._notice = student, ""
            if not same:
                session.progress_store = register.store_for(session.progress)
        if not same and not session.progress_store.problem:
            before.give_up()

    def signed_in(self) -> W:
        if self.student is None:
            raise BeanError(
                'Nobody has given a name yet. Type one on screen, or write bw.Lesson(1, "Ada").'
            )
        return self.session

    def _who(self, viewer: Viewer, *more_problems: str) -> WhoView:
        progress_store = self.session.progress_store
        may_change = viewer.teaches and self._register is not None
        problems = sentences(progress_store.problem, progress_store.notice, *more_problems)
        return WhoView(
            title=self.source.title,
            goal=self.source.about("goal"),
            student=self.student,
            may_change_student=may_change,
            owner="/".join(self.session.progress.owner),
            typed_name=self._typed,
            returning=[
                Returning(id=each.student_id, name=each.student, about=each.summary())
                for each in self._offered[: _MOST_OFFERED if may_change else 0]
            ],
            notice=self._notice,
            problem=self._problem if self.student is None else problems,
            file=progress_store.file_name,
            saved=progress_store.keeps and not progress_store.problem,
            live=bool(progress_store.secret),
        )

    def stand_in(self) -> dict[str, str]:
        page = join(
            tag("p", tag("b", self.source.title)),
            tag("p", tr("To start or carry on, click the grey box above and press Shift + Enter.")),
        )
        return {"text/plain": self.summary(), "text/html": page._repr_html_()}

    def _perform(self, viewer: Viewer, action: str, command: Any) -> Reply | None:
        if fits(command, WhoCommand) and not viewer.teaches:
            raise Refused(_FIXED)
        if command.get("owner") not in (None, "/".join(self.session.progress.owner)):
            raise Refused(tr("That was typed before you sat down, so it is not part of your work."))
        return self._carry_out(viewer, action, command)

    def _carry_out(self, viewer: Viewer, action: str, command: Any) -> Reply | None:
        return super()._perform(viewer, action, command)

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

    def _on_download(self, viewer: Viewer, command: Download) -> Reply:
        session = self.signed_in()
        session.save()
        self._downloaded = session.progress.saved
        return {"file": session.to_take_home().text().encode("utf-8", "replace").decode()}
