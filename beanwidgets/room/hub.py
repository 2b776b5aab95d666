"""Between the pages and the room. Nothing is shown or acknowledged until it has been stored.

A command changes the room in memory, and writes to an open transaction. `flush` draws the screens,
commits, and only then sends. If the commit fails, the room is read afresh from the database.
"""

from __future__ import annotations

import asyncio
import logging
import re
import time
from collections.abc import Hashable, Mapping
from typing import Any

from ..core.activity import Command, answer
from ..core.commands import fits
from ..core.elsewhere import Errand, Postponed, postponing
from ..core.views import Reply
from . import limits
from .dashboard import Dashboard
from .desk import Desk
from .door import Door, Porter, Shut
from .errands import Errands, Follower, Outcome
from .limits import Allowance
from .projector import Projector
from .roster import Student, digest
from .screen import Host, Screen
from .settings import same
from .state import RoomState
from .store import NotStored, Store
from .views import Tab
from .visit import Hello, Visit, as_json

#: How long to spend on screens that nobody is waiting for, before looking for clicks again.
_DRAWING_SECONDS = 0.002
#: Those screens wait for no more than this many rounds of clicks.
_MOST_PUT_OFF = 4
#: A page that goes on for this many commands after it was told to slow down is cut off.
_MOST_REFUSALS = 200
_SECRET, _PAGE = re.compile(r"[0-9a-f]{32,64}"), re.compile(r"\w{1,32}", re.ASCII)
_ENVELOPE = ("id", "page", "n")

TOO_FAST = "That is too fast for the room. Wait a moment, and try again."
FULL_DISK = (
    "The room is paused, because it cannot save: the teacher's disk may be full. All that was done "
    "before is safe. It will carry on by itself once there is space."
)


class Hub:
    def __init__(self, store: Store, host: Host) -> None:
        self._store, self._host = store, host
        self.errands, self._porter = Errands(), Porter()
        self.room = RoomState(store, self.errands)
        self._desks: dict[Student, Desk] = {}
        self._visits: dict[Visit, None] = {}
        self._by_secret: dict[str, list[Visit]] = {}
        self._allowances: dict[Student, Allowance] = {}
        #: Pages that are waiting for something.
        self._waiting: dict[Visit, None] = {}
        #: Screens to draw, and students to tell of the class's results, as time allows.
        self._to_draw: dict[Visit, None] = {}
        self._to_tell: dict[Visit, None] = {}
        self._due, self._put_off = False, 0
        #: When anybody last did anything. By the wall clock, which runs on while a laptop sleeps.
        self.used = time.time()

    # Coming and going

    def arrive(self, visit: Visit) -> None:
        self._visits[visit] = None
        if len(self._visits) > limits.MOST_STRANGERS:
            strangers = [other for other in self._visits if self._is_stranger(other)]
            # The oldest make way, so that a crowd of idle pages cannot keep a student out.
            for other in strangers[: -limits.MOST_STRANGERS]:
                self._send_away(other, "Too many pages are open on this room. Reload this one.")

    def _is_stranger(self, visit: Visit) -> bool:
        return self._student_of(visit) is None and not isinstance(
            visit.screen, Dashboard | Projector
        )

    def depart(self, visit: Visit) -> None:
        for listed in (self._visits, self._waiting, self._to_draw, self._to_tell):
            listed.pop(visit, None)
        others = self._by_secret.get(visit.secret, [])
        if visit in others:
            others.remove(visit)
        if not others:
            self._by_secret.pop(visit.secret, None)
            if student := self.room.roster.with_secret(visit.secret):
                student.here = False
                if student in self._desks:
                    self._desks[student].rest()

    def _send_away(self, visit: Visit, reason: str) -> None:
        self.depart(visit)
        visit.line.hang_up(reason, for_good=True)

    def _greet(self, visit: Visit, hello: Any) -> None:
        if not fits(hello, Hello) or (
            hello["role"] == "student" and not _SECRET.fullmatch(hello["secret"])
        ):
            self._send_away(visit, "This page is older than the room behind it. Reload it.")
            return
        settings, visit.role = self.room.settings, hello["role"]
        if visit.role == "student":
            visit.secret = digest(hello["secret"])
            pages = self._by_secret.setdefault(visit.secret, [])
            pages.append(visit)
            for old in pages[: -limits.MOST_PAGES]:
                self._send_away(
                    old, "The room is open in too many other tabs. Reload to use this one."
                )
            visit.door = Door(lambda: self.room, self._porter, visit.secret, visit.address)
            if self.room.is_for_play or self._student_of(visit) is None:
                visit.door.try_code(hello["code"])
        else:
            wanted = settings.secret if visit.role == "teacher" else settings.key("projector")
            visit.screen = self._staff_screen(visit) if same(hello["secret"], wanted) else Shut()
        self._draw_at_once(visit)

    def _staff_screen(self, visit: Visit) -> Screen:
        kind = Dashboard if visit.role == "teacher" else Projector
        return kind(self.room, self._host)

    def _student_of(self, visit: Visit) -> Student | None:
        """Looked up each time, so that a removal or a new device takes effect at once."""
        if visit.door is None or (self.room.is_for_play and not visit.door.admitted):
            return None
        return self.room.roster.with_secret(visit.secret)

    def _screen_of(self, visit: Visit) -> Screen:
        student = self._student_of(visit)
        if student is None:
            screen = visit.screen or visit.door
            assert screen is not None
            return screen
        if not student.here:
            student.here, student.acted = True, time.monotonic()
        if student not in self._desks:
            self._desks[student] = Desk(self.room, student)
        return self._desks[student]

    # Commands

    def receive(self, visit: Visit, message: Mapping[str, Any], size: int) -> None:
        if visit not in self._visits:
            return
        if visit.role is None:
            self._greet(visit, message)
        elif not self._allowance_of(visit).take():
            visit.refusals += 1
            self._reply(visit, message, {"error": TOO_FAST})
            if visit.refusals > _MOST_REFUSALS:
                self._send_away(visit, "This page sent far too much. Reload it.")
        elif size > limits.MOST_MESSAGE_BYTES:
            self._reply(visit, message, {"error": "That is too long to send. Make it shorter."})
        elif message.get("action") == "ping" or self._is_a_repeat(visit, message):
            self._reply(visit, message, {})
        else:
            visit.refusals = 0
            self._perform(visit, message, {})

    def _allowance_of(self, visit: Visit) -> Allowance:
        """A student's pages share one, and a reload does not fill it up."""
        student = self._student_of(visit)
        return self._allowances.setdefault(student, visit.allowance) if student else visit.allowance

    def _is_a_repeat(self, visit: Visit, message: Mapping[str, Any]) -> bool:
        """A page sends a command again if it never heard the answer."""
        student, numbered = self._student_of(visit), _numbered(message)
        return bool(student and numbered and numbered[1] <= student.pages.get(numbered[0], 0))

    def _perform(
        self, visit: Visit, message: Mapping[str, Any], answers: dict[Hashable, Any]
    ) -> None:
        command = {key: value for key, value in message.items() if key not in _ENVELOPE}
        if self._host.trouble and visit.role == "student":
            self._reply(visit, message, {"error": self._host.trouble, "retry": True})
            return
        screen, writes, began = self._screen_of(visit), self._store.writes, time.perf_counter()
        outcome = self._carry_out(screen, command, answers)
        if visit.role == "student":
            spent = (time.perf_counter() - began) // limits.COMMAND_SECONDS
            self._allowance_of(visit).spend(spent)
        if isinstance(outcome, Errand):
            self._wait_for(outcome, visit, message, answers)
            return
        student, numbered = self._student_of(visit), _numbered(message)
        if student and numbered and self._store.writes != writes:
            student.note_command(*numbered)
            self.room.roster.save(student)
        if (student or not self._is_stranger(visit)) and command.get("action") != "help":
            self.used = time.time()
        if student is not None:
            self.room.redraw(student)  # For their other tabs.
        self._reply(visit, message, outcome, redraw=True)

    def _carry_out(
        self, screen: Screen, command: Command, answers: Mapping[Hashable, Any]
    ) -> Reply | Errand:
        postponed: list[Errand] = []

        def attempt() -> Reply | None:
            try:
                with postponing(answers):
                    return screen.handle(screen.viewer, command)
            except Postponed as waiting:
                postponed.append(waiting.errand)
                return None

        reply = answer(attempt)
        return postponed[0] if postponed else reply

    def _wait_for(
        self, errand: Errand, visit: Visit, message: Mapping[str, Any], answers: dict[Hashable, Any]
    ) -> None:
        if visit.postponed >= limits.MOST_POSTPONED:
            self._reply(visit, message, {"error": TOO_FAST})
            return

        def end(outcome: Outcome) -> None:
            visit.postponed -= 1
            if outcome.error:
                self._reply(visit, message, {"error": outcome.error})
            elif visit in self._visits:
                self._perform(visit, message, {**answers, errand.key: outcome.value})

        def hear(words: str) -> None:
            self._reply(visit, message, {"progress": words})

        visit.postponed += 1
        if not errand.urgent:
            self._allowance_of(visit).spend(limits.COMMANDS_IN_AN_ERRAND)
            hear("Working…")
        self.errands.start(errand, Follower(hear, end))

    def _reply(
        self,
        visit: Visit,
        message: Mapping[str, Any],
        reply: Mapping[str, object],
        *,
        redraw: bool = False,
    ) -> None:
        if visit in self._visits:
            sender = {
                key: message[key] for key in _ENVELOPE if isinstance(message.get(key), str | int)
            }
            visit.replies.append({**reply, **sender})
            self._waiting[visit] = None
            if redraw:
                self._to_draw[visit] = None
            self.flush_soon()

    def _draw_at_once(self, visit: Visit) -> None:
        self._waiting[visit] = self._to_draw[visit] = None
        self.flush_soon()

    async def request(self, command: Command, tab: Tab) -> dict[str, object]:
        """From a notebook or a terminal, which has shown the teacher's secret."""
        loop, answers = asyncio.get_running_loop(), dict[Hashable, Any]()
        while True:
            outcome = self._carry_out(Dashboard(self.room, self._host, tab), command, answers)
            if not isinstance(outcome, Errand):
                break
            ended: asyncio.Future[Outcome] = loop.create_future()
            self.errands.start(outcome, Follower(lambda news: None, ended.set_result))
            answers[outcome.key], error = await ended
            if error:
                outcome = Reply(error=error)
                break
        if command.get("action") != "look":
            self.used = time.time()
        if not self._commit():
            outcome = Reply(error=FULL_DISK)
        self.flush_soon()
        dashboard = Dashboard(self.room, self._host, tab)
        return {"reply": outcome, "view": dashboard.view(dashboard.viewer)}

    # Storing, and then sending

    def flush_soon(self) -> None:
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self.flush)

    def flush(self) -> None:
        self._due = False
        drawn: dict[Visit, dict[str, str]] = {}
        self._gather_stale()
        for visit in list(self._waiting):
            drawn[visit] = self._draw(visit) if visit in self._to_draw else {}
        self._waiting.clear()
        self._put_off = self._put_off + 1 if drawn else 0
        if self._put_off % _MOST_PUT_OFF == 0:
            drawn |= self._draw_others()
        if self._commit():
            for visit, traits in drawn.items():
                visit.deliver(traits)
        self._gather_stale()
        if self._waiting or any(not visit.line.is_behind for visit in self._to_draw):
            self.flush_soon()

    def _gather_stale(self) -> None:
        for secret in self.room.stale:
            self._to_draw |= dict.fromkeys(self._by_secret.get(secret, ()))
        self.room.stale.clear()

    def _draw_others(self) -> dict[Visit, dict[str, str]]:
        drawn, until = {}, time.perf_counter() + _DRAWING_SECONDS
        for visit in list(self._to_draw):
            if time.perf_counter() > until:
                break
            if not visit.line.is_behind:  # A slow phone gets the latest screen, not a pile of them.
                drawn[visit] = self._draw(visit)
        return drawn

    def _draw(self, visit: Visit) -> dict[str, str]:
        del self._to_draw[visit]
        trouble = self._host.trouble if visit.role == "student" else ""
        if trouble:  # Even opening a lesson is a write.
            return as_json({"trouble": trouble})
        try:
            return as_json({**self._screen_of(visit).traits(), "trouble": ""})
        except Exception:
            logging.exception("A screen could not be drawn")
            return as_json({"trouble": "This screen could not be drawn. Tell your teacher."})

    def _commit(self) -> bool:
        try:
            self._store.commit()
        except NotStored as error:
            if not self._host.trouble:
                logging.error("The room cannot save, and is paused: %s", error)
            self._host.trouble = FULL_DISK
            self._start_again()
            return False
        return True

    def _start_again(self) -> None:
        """From what is stored. Whatever was waiting to be acknowledged has been undone."""
        for desk in self._desks.values():
            desk.rest()
        self.room = RoomState(self._store, self.errands)
        self._desks.clear()
        self._allowances.clear()
        for visit in self._visits:
            if isinstance(visit.screen, Dashboard | Projector):
                visit.screen = self._staff_screen(visit)
            for place, reply in enumerate(visit.replies):
                sender = {key: reply[key] for key in _ENVELOPE if key in reply}
                visit.replies[place] = {
                    **sender,
                    "error": FULL_DISK,
                    "retry": visit.role == "student",
                }
            if visit.role is not None:
                self._draw_at_once(visit)

    # As time passes

    def each_second(self, seconds: int) -> None:
        room = self.room
        if self._host.trouble and seconds % 2 == 0 and self._store.has_room():
            self._host.trouble = ""
            self._to_draw |= {visit: None for visit in self._visits if visit.role is not None}
        room.end_old_knocks()
        room.tables.notice_who_is_away(lambda s: s.here and room.place_of(s) == "games")
        self.errands.stop_idle()
        for student in [s for s in self._desks if room.roster.get(s.id) is not s]:
            self._desks.pop(student).rest()
            self._allowances.pop(student, None)
        # A big class's dashboard takes longer to draw, so it is drawn less often.
        if seconds % (1 + len(room.roster) // 100) == 0:
            self._to_draw |= {
                v: None for v in self._visits if isinstance(v.screen, Dashboard | Projector)
            }
        if not self._to_tell:
            self._to_tell = dict.fromkeys(self._visits)
        self.flush_soon()

    @property
    def has_chores(self) -> bool:
        course = self.room.course
        return bool(self._to_tell or self._to_draw or (course and course.unopened))

    def close(self) -> None:
        self.errands.close()
        for visit in list(self._visits):
            visit.line.hang_up("The room has stopped.", for_good=False)

    def each_moment(self) -> None:
        """A little of the work that nobody is waiting for."""
        if self._host.trouble or self._waiting:
            return
        self.room.open_some_work()
        while self._to_tell:
            visit = next(iter(self._to_tell))
            del self._to_tell[visit]
            student = self._student_of(visit)
            if student in self._desks and self._desks[student].has_news_of_the_class:
                self.room.redraw(student)
                break
        if self.room.stale or self._to_draw:
            self.flush_soon()


def _numbered(message: Mapping[str, Any]) -> tuple[str, int] | None:
    page, number = message.get("page"), message.get("n")
    if (
        isinstance(page, str)
        and _PAGE.fullmatch(page)
        and type(number) is int
        and 0 < number < 10**9
    ):
        return page, number
    return None
