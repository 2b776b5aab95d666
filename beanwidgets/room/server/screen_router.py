"""The pages that are open on a room, and which screen each of them gets."""

from __future__ import annotations

import re
import time
from typing import Any

from ...core.commands import fits
from .. import limits
from ..limits import Allowance
from ..roster import Student, digest
from ..screens.dashboard import Dashboard
from ..screens.join import Door, Shut
from ..screens.projector import Projector
from ..screens.screen import Host, Screen
from ..screens.student import Desk
from ..sign_in_guard import Sender
from ..state import RoomState
from ..storage.settings import same
from .connection import Hello, Visit

SIGNED_OUT = "This device has been signed out."
_SECRET = re.compile(r"[0-9a-f]{32,64}")


class Reception:
    def __init__(self, room: RoomState, host: Host) -> None:
        self.room, self._host = room, host
        #: The oldest first.
        self.visits: dict[Visit, None] = {}
        self._by_secret: dict[str, list[Visit]] = {}
        self._desks: dict[Student, Desk] = {}
        self._allowances: dict[Student, Allowance] = {}

    def arrive(self, visit: Visit) -> None:
        self.visits[visit] = None
        if len(self.visits) > limits.MOST_STRANGERS:
            strangers = list(filter(self.is_stranger, self.visits))
            # The oldest make way, so that a crowd of idle pages cannot keep a student out.
            for other in strangers[: -limits.MOST_STRANGERS]:
                self.send_away(other, "Too many pages are open on this room. Reload this one.")

    def greet(self, visit: Visit, hello: Any) -> None:
        if not fits(hello, Hello):
            self.send_away(visit, "This page is older than the room behind it. Reload it.")
        elif hello["role"] != "student":
            settings, visit.role = self.room.settings, hello["role"]
            wanted = settings.secret if visit.role == "teacher" else settings.key("projector")
            visit.screen = self._staff_screen(visit) if same(hello["secret"], wanted) else Shut()
        elif _SECRET.fullmatch(hello["secret"]):
            self._greet_a_student(visit, hello)
        else:
            self.send_away(visit, "This page's secret is too easy to guess. Reload it.")

    def _greet_a_student(self, visit: Visit, hello: Hello) -> None:
        visit.role, visit.secret = "student", digest(hello["secret"])
        pages = self._by_secret.setdefault(visit.secret, [])
        pages.append(visit)
        for old in pages[: -limits.MOST_PAGES]:
            self.send_away(old, "The room is open in too many other tabs. Reload to use this one.")
        sender = Sender(visit.address, hello.get("device", visit.secret)[:64])
        visit.door = Door(lambda: self.room, visit.secret, sender)
        if self.student_of(visit) is None:
            visit.door.try_code(hello["code"])

    def _staff_screen(self, visit: Visit) -> Screen:
        kind = Dashboard if visit.role == "teacher" else Projector
        return kind(self.room, self._host)

    def depart(self, visit: Visit) -> None:
        self.visits.pop(visit, None)
        others = self._by_secret.get(visit.secret, [])
        if visit in others:
            others.remove(visit)
        if not others:
            self._by_secret.pop(visit.secret, None)
            student = self.room.roster.with_secret(visit.secret)
            if student and not any(map(self.with_secret, student.secrets)):
                student.here = False
                if student in self._desks:
                    self._desks[student].rest()

    def forget_device(self, visit: Visit) -> None:
        """Its student has signed out, in all of its tabs."""
        if student := self.student_of(visit):
            self.room.redraw(student)
            self.room.roster.sign_out(student, visit.secret)

    def send_away(self, visit: Visit, reason: str) -> None:
        self.depart(visit)
        visit.line.hang_up(reason, for_good=True)

    def with_secret(self, secret: str) -> list[Visit]:
        return self._by_secret.get(secret, [])

    def student_of(self, visit: Visit) -> Student | None:
        """Looked up each time, so that a removal or a new device takes effect at once."""
        if visit.door is None or (self.room.is_for_play and not visit.door.admitted):
            return None
        return self.room.roster.with_secret(visit.secret)

    def is_staff(self, visit: Visit) -> bool:
        return isinstance(visit.screen, Dashboard | Projector)

    def is_stranger(self, visit: Visit) -> bool:
        return self.student_of(visit) is None and not self.is_staff(visit)

    def screen_of(self, visit: Visit) -> Screen:
        student = self.student_of(visit)
        if student is None:
            screen = visit.screen or visit.door
            assert screen is not None
            return screen
        assert visit.door is not None
        visit.door.note = SIGNED_OUT  # For if this page is ever at the door again.
        if not student.here:
            student.here, student.acted = True, time.monotonic()
        if student not in self._desks:
            self._desks[student] = Desk(self.room, student)
        return self._desks[student]

    def desk_of(self, visit: Visit) -> Desk | None:
        student = self.student_of(visit)
        return None if student is None else self._desks.get(student)

    def allowance_of(self, visit: Visit) -> Allowance:
        """A student's pages share one, and a reload does not fill it up."""
        student = self.student_of(visit)
        return self._allowances.setdefault(student, visit.allowance) if student else visit.allowance

    def clear_old_desks(self) -> None:
        for student in list(self._desks):
            if self.room.roster.get(student.id) is not student:
                self._clear_desk(student)
                self._allowances.pop(student, None)

    def _clear_desk(self, student: Student) -> None:
        if desk := self._desks.pop(student, None):
            desk.rest()

    def move_to(self, room: RoomState) -> None:
        """The same room, read again from its database."""
        room.porter = self.room.porter
        self.room = room
        self.clear_old_desks()
        for student in filter(None, map(self.student_of, self.visits)):
            student.here = True
        for visit in filter(self.is_staff, self.visits):
            visit.screen = self._staff_screen(visit)
