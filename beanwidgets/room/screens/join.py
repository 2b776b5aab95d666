"""The screen for a device that is not signed in: the code, then a name or a sign-in code."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, get_args

from ...core.activity import Refused, Viewer
from ...core.errors import BeanError, message_of
from ...core.text.words import tr
from ...core.views import Reply
from .. import limits
from ..roster import read_name
from ..server import addresses
from ..sign_in_guard import Sender
from ..state import RoomState
from ..storage.settings import as_room_code, as_sign_in_code, same
from ..views import AskToJoin, GiveCode, JoinCommand, JoinView
from .screen import Host, Screen

_MOST_OFFERED = 3
_DELETED = tr("This class has been deleted.")


class JoinScreen(Screen):
    commands = get_args(JoinCommand)

    def __init__(
        self, room: Callable[[], RoomState], host: Host, secret: str, sender: Sender
    ) -> None:
        super().__init__()
        self._room, self._host, self._secret, self._sender = room, host, secret, sender
        #: The room's code has been given.
        self.admitted = False
        self.note = self._typed = ""
        #: Those who have joined already under a name like the one that was typed.
        self._alike: list[str] = []

    def try_codes(self, code: str, card: str) -> None:
        """Those that came with the link. If one is wrong, the screen says so and asks again."""
        try:
            if card and not self._room().is_for_play:
                self.sign_in(card)
            elif code or self._room().settings.token == "":
                self._admit(code)
        except BeanError as error:
            self.note = message_of(error)

    def view(self, viewer: Viewer) -> JoinView:
        room = self._room()
        title = ""
        needs: Literal["code", "token", "name", "card"] = "token" if room.is_for_play else "code"
        if self.admitted and not room.is_for_play:
            needs, title = "name", room.course.source.title if room.course else ""
        if room.roster.has_a_list:
            needs = "card"
        return JoinView(
            kind="door",
            class_name=room.settings.name,
            title=title,
            needs=needs,
            note=_DELETED if room.settings.deleted else self.note,
            typed_name=self._typed,
            alike=self._alike if needs == "name" else [],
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

    def _on_code(self, viewer: Viewer, command: GiveCode) -> Reply | None:
        """A child may type their own code into any box."""
        if as_sign_in_code(command["code"]) and not self._room().is_for_play:
            return self._on_sign_in(viewer, command)
        if elsewhere := self._in_another_class(command["code"]):
            return elsewhere
        self._admit(command["code"])
        return None

    def _on_sign_in(self, viewer: Viewer, command: GiveCode) -> Reply | None:
        if elsewhere := self._in_another_class(command["code"]):
            return elsewhere
        self.sign_in(command["code"])
        return None

    def _in_another_class(self, typed: str) -> Reply | None:
        """A shared computer may have been left on the page of the class before."""
        room, own, letters = self._room(), as_sign_in_code(typed) or "", as_room_code(typed)
        for other in [room, *self._host.classes()]:
            is_theirs = other.roster.with_code(own) or same(letters, other.settings.code)
            if is_theirs and not other.settings.deleted:
                if other is room:
                    break
                room.sign_in_guard.check_may_guess(self._sender)
                way_in = f"#{own}" if own else f"?code={letters}"
                return {"link": addresses.between(room.settings, other.settings) + way_in}
        return None

    def sign_in(self, code: str) -> None:
        room = self._room()
        if room.settings.deleted:
            raise Refused(_DELETED)
        student = room.sign_in_guard.owner_of(room.roster, code, self._sender)
        room.redraw(student)  # One of their devices may have to make way.
        room.roster.sign_in(student, self._secret)
        self._typed, self._alike = "", []

    def _on_join(self, viewer: Viewer, command: AskToJoin) -> Reply | None:
        if as_sign_in_code(command["name"]):
            return self._on_sign_in(viewer, GiveCode(action="sign_in", code=command["name"]))
        roster, name = self._inside().roster, read_name(command["name"])
        self._alike = [student.name for student in roster.named_like(name)[:_MOST_OFFERED]]
        self._typed, self.note = name if self._alike else "", ""
        if not self._alike:
            self._on_join_afresh(viewer, command)
        return None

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
        if room.roster.has_a_list:
            raise Refused(tr("Type the code on your card."))
        if not self.admitted or room.is_for_play:
            raise Refused(tr("Type the room's code first."))
        if room.settings.deleted:
            raise Refused(_DELETED)
        return room


class LockedScreen(Screen):
    """For a teacher's page that was opened without its secret."""

    def view(self, viewer: Viewer) -> JoinView:
        return JoinView(
            kind="door", class_name="", title="", needs="link", note="", typed_name="", alike=[]
        )
