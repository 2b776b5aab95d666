"""The screen for a device that is not signed in: the code, then a name or a sign-in code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, get_args

from ...core.activity import Refused, Viewer
from ...core.errors import BeanError, message_of
from ...core.text.words import tr
from .. import limits
from ..roster import read_name
from ..sign_in_guard import Sender
from ..state import RoomState
from ..storage.settings import as_sign_in_code
from ..views import AskToJoin, GiveCode, JoinCommand, JoinView
from .screen import Screen

_MOST_OFFERED = 3


class JoinScreen(Screen):
    commands = get_args(JoinCommand)

    def __init__(self, room: Callable[[], RoomState], secret: str, sender: Sender) -> None:
        super().__init__()
        self._room, self._secret, self._sender = room, secret, sender
        #: The room's code has been given.
        self.admitted = False
        self.note = self._typed = ""
        #: Those who have joined already under a name like the one that was typed.
        self._alike: list[str] = []

    def try_code(self, code: str) -> None:
        """One that came with the link. If it is wrong, the screen says so and asks for another."""
        try:
            if code or self._room().settings.token == "":
                self._admit(code)
        except BeanError as error:
            self.note = message_of(error)

    def view(self, viewer: Viewer) -> JoinView:
        room = self._room()
        title = ""
        needs: Literal["code", "token", "name"] = "token" if room.is_for_play else "code"
        if self.admitted and not room.is_for_play:
            needs, title = "name", room.course.source.title if room.course else ""
        return JoinView(
            kind="door",
            title=title,
            needs=needs,
            note=self.note,
            typed_name=self._typed,
            alike=self._alike,
        )

    def _admit(self, code: str) -> None:
        room = self._room()
        room.sign_in_guard.check(room.settings, code, self._sender)
        if room.is_for_play and room.roster.with_secret(self._secret) is None:
            self._add_a_browser(room)
        self.admitted, self.note = True, ""

    def _add_a_browser(self, room: RoomState) -> None:
        room.sign_in_guard.count_a_join(self._sender)
        if len(room.roster) >= limits.MOST_STUDENTS:
            # Every private window counts as new, and there is no teacher to clear them away.
            absent = [student for student in room.roster if not student.here]
            if absent:
                room.remove([min(absent, key=lambda student: student.acted)])
                room.delete_removed()
        room.roster.add(f"Browser {room.settings.students_ever + 1}", self._secret)

    def _on_code(self, viewer: Viewer, command: GiveCode) -> None:
        """A child may type their own code into any box."""
        if as_sign_in_code(command["code"]) and not self._room().is_for_play:
            self._sign_in(command["code"])
        else:
            self._admit(command["code"])

    def _on_sign_in(self, viewer: Viewer, command: GiveCode) -> None:
        self._sign_in(command["code"])

    def _sign_in(self, code: str) -> None:
        room = self._room()
        student = room.sign_in_guard.owner_of(room.roster, code, self._sender)
        room.redraw(student)  # One of their devices may have to make way.
        room.roster.sign_in(student, self._secret)
        self._typed, self._alike = "", []

    def _on_join(self, viewer: Viewer, command: AskToJoin) -> None:
        if as_sign_in_code(command["name"]):
            self._sign_in(command["name"])
            return
        roster, name = self._inside().roster, read_name(command["name"])
        self._alike = [student.name for student in roster.named_like(name)[:_MOST_OFFERED]]
        self._typed, self.note = name if self._alike else "", ""
        if not self._alike:
            self._on_join_afresh(viewer, command)

    def _on_join_afresh(self, viewer: Viewer, command: AskToJoin) -> None:
        room, name = self._inside(), read_name(command["name"])
        if room.settings.locked:
            raise Refused(
                tr(
                    "This room is locked, so it takes no new names. If you have been here "
                    "before, use your sign-in code. If not, ask your teacher to unlock it."
                )
            )
        room.sign_in_guard.count_a_join(self._sender)
        room.roster.add(name, self._secret)
        self._typed, self._alike = "", []

    def _inside(self) -> RoomState:
        room = self._room()
        if not self.admitted or room.is_for_play:
            raise Refused(tr("Type the room's code first."))
        return room


class LockedScreen(Screen):
    """For a teacher's page that was opened without its secret."""

    def view(self, viewer: Viewer) -> JoinView:
        return JoinView(kind="door", title="", needs="link", note="", typed_name="", alike=[])
