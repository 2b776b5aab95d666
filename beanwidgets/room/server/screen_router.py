"""The pages that are open on a room, and which screen each of them gets."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from typing import Any

from ...core.commands import fits
from ...core.text.words import tr
from .. import limits
from ..limits import TokenBucket
from ..roster import Student, digest
from ..screens.dashboard import Dashboard
from ..screens.join import JoinScreen, LockedScreen
from ..screens.preview import Preview
from ..screens.projector import Projector
from ..screens.screen import Host, Screen, StaffScreen
from ..screens.student import StudentScreen
from ..sign_in_guard import Sender
from ..state import RoomState
from ..storage.settings import same
from .connection import Connection, Hello

SIGNED_OUT = tr("This device has been signed out.")
_STAFF_SCREENS: dict[str, Callable[[RoomState, Host], Screen]] = {
    "teacher": Dashboard,
    "projector": Projector,
    "preview": Preview,
}
_SECRET = re.compile(r"[0-9a-f]{32,64}")


class ScreenRouter:
    def __init__(self, room: RoomState, host: Host) -> None:
        self.room, self._host = room, host
        #: The oldest first.
        self.connections: dict[Connection, None] = {}
        self._by_secret: dict[str, list[Connection]] = {}
        self._student_screens: dict[Student, StudentScreen] = {}
        self._buckets: dict[Student, TokenBucket] = {}

    def arrive(self, connection: Connection) -> None:
        self.connections[connection] = None
        if len(self.connections) > limits.MOST_STRANGERS:
            strangers = list(filter(self.is_stranger, self.connections))
            # The oldest make way, so that a crowd of idle pages cannot keep a student out.
            for other in strangers[: -limits.MOST_STRANGERS]:
                self.send_away(other, tr("Too many pages are open. Reload this one."))

    def greet(self, connection: Connection, hello: Any) -> None:
        if fits(hello, Hello):
            connection.note_languages(hello)
        if not fits(hello, Hello):
            self.send_away(connection, tr("This page is out of date. Reload it."))
        elif hello["role"] != "student":
            settings, connection.role = self.room.settings, hello["role"]
            wanted = (
                settings.secret if connection.role == "teacher" else settings.key(hello["role"])
            )
            connection.screen = (
                self._staff_screen(connection) if same(hello["secret"], wanted) else LockedScreen()
            )
            if isinstance(connection.screen, Dashboard) and not hello.get("again"):
                settings.opened_at = time.time()
                connection.screen.keep_its_place()
        elif _SECRET.fullmatch(hello["secret"]):
            self._greet_a_student(connection, hello)
        else:
            self.send_away(connection, tr("This page's secret is too easy to guess. Reload it."))

    def _greet_a_student(self, connection: Connection, hello: Hello) -> None:
        connection.role, connection.secret = "student", digest(hello["secret"])
        pages = self._by_secret.setdefault(connection.secret, [])
        pages.append(connection)
        for old in pages[: -limits.MOST_PAGES]:
            self.send_away(old, tr("This is open in too many other tabs. Reload to use this one."))
        sender = Sender(connection.address, hello.get("device", connection.secret)[:64])
        connection.join_screen = JoinScreen(
            lambda: self.room, self._host, connection.secret, sender
        )
        if self.student_of(connection) is None:
            self._sign_out(digest(hello.get("replaces", "")))
            connection.join_screen.try_codes(hello["code"], hello.get("card", ""))

    def _staff_screen(self, connection: Connection) -> Screen:
        return _STAFF_SCREENS[str(connection.role)](self.room, self._host)

    def depart(self, connection: Connection) -> None:
        self.connections.pop(connection, None)
        others = self._by_secret.get(connection.secret, [])
        if connection in others:
            others.remove(connection)
        if not others:
            self._by_secret.pop(connection.secret, None)
            student = self.room.roster.with_secret(connection.secret)
            if student and not any(map(self.with_secret, student.secrets)):
                student.here = False
                if student in self._student_screens:
                    self._student_screens[student].rest()

    def forget_device(self, connection: Connection) -> None:
        """Its student has signed out, in all of its tabs."""
        if self.student_of(connection):
            self._sign_out(connection.secret)

    def _sign_out(self, secret: str) -> None:
        if student := self.room.roster.with_secret(secret):
            self.room.redraw(student)
            self.room.roster.sign_out(student, secret)

    def send_away(self, connection: Connection, reason: str) -> None:
        self.depart(connection)
        connection.hang_up(reason, for_good=True)

    def with_secret(self, secret: str) -> list[Connection]:
        return self._by_secret.get(secret, [])

    def student_of(self, connection: Connection) -> Student | None:
        """Looked up each time, so that a removal or a new device takes effect at once."""
        if connection.join_screen is None or (
            self.room.is_for_play and not connection.join_screen.admitted
        ):
            return None
        return (
            None if self.room.settings.deleted else self.room.roster.with_secret(connection.secret)
        )

    def is_staff(self, connection: Connection) -> bool:
        return isinstance(connection.screen, StaffScreen)

    def is_stranger(self, connection: Connection) -> bool:
        return self.student_of(connection) is None and not self.is_staff(connection)

    def screen_of(self, connection: Connection) -> Screen:
        student = self.student_of(connection)
        if student is None:
            screen = connection.screen or connection.join_screen
            assert screen is not None
            return screen
        assert connection.join_screen is not None
        connection.join_screen.note = SIGNED_OUT  # For if this page is ever signed out.
        if not student.here:
            student.here, student.acted = True, time.monotonic()
        if student not in self._student_screens:
            self._student_screens[student] = StudentScreen(self.room, student)
        return self._student_screens[student]

    def student_screen_of(self, connection: Connection) -> StudentScreen | None:
        student = self.student_of(connection)
        return None if student is None else self._student_screens.get(student)

    def bucket_of(self, connection: Connection) -> TokenBucket:
        """A student's pages share one, and a reload does not fill it up."""
        student = self.student_of(connection)
        return (
            self._buckets.setdefault(student, connection.bucket) if student else connection.bucket
        )

    def drop_old_screens(self) -> None:
        for student in list(self._student_screens):
            if self.room.roster.get(student.id) is not student:
                self._drop_screen(student)
                self._buckets.pop(student, None)

    def _drop_screen(self, student: Student) -> None:
        if screen := self._student_screens.pop(student, None):
            screen.rest()

    def move_to(self, room: RoomState) -> None:
        """The same room, read again from its database."""
        room.sign_in_guard = self.room.sign_in_guard
        self.room = room
        self.drop_old_screens()
        for student in filter(None, map(self.student_of, self.connections)):
            student.here = True
        for connection in filter(self.is_staff, self.connections):
            connection.screen = self._staff_screen(connection)
