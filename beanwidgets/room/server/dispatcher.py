"""Where a room's commands are carried out: each at most once, and none so as to hold others up."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Hashable, Mapping
from typing import Any

from ...core.activity import Command, answer
from ...core.offload import OffloadedCall, Postponed, postponing
from ...core.views import Reply
from .. import limits
from ..screens.dashboard import Dashboard
from ..screens.screen import Host, Screen
from ..state import RoomState
from ..storage.database import Store
from ..views import ShowTab
from ..workers.pool import Follower, Outcome, WorkerPool
from .connection import Visit, command_in, number_of
from .outbox import Courier
from .screen_router import Reception

#: A page that goes on for this many commands after it was told to slow down is cut off.
_MOST_REFUSALS = 200
#: A page sends these by itself, so they are no sign that the room is in use.
_UNPROMPTED = ("help", "look")

TOO_FAST = "That is too fast for the room. Wait a moment, and try again."

Message = Mapping[str, Any]
Answers = Mapping[Hashable, Any]


class Hub:
    def __init__(self, store: Store, host: Host) -> None:
        self._store, self._host, self._errands = store, host, WorkerPool()
        self.reception = Reception(RoomState(store, self._errands), host)
        self.courier = Courier(self.reception, host)
        #: Pages that have yet to be offered the class's latest results.
        self._to_tell: list[Visit] = []
        #: When anybody last did anything. By the wall clock, which runs on while a laptop sleeps.
        self.used = time.time()

    @property
    def room(self) -> RoomState:
        return self.reception.room

    def receive(self, visit: Visit, message: Message, size: int) -> None:
        reception, reply = self.reception, self.courier.reply
        if visit not in reception.visits:
            return
        if visit.role is None:
            reception.greet(visit, message)
            self.courier.redraw([visit], at_once=True)
        elif not reception.allowance_of(visit).take():
            visit.refusals += 1
            reply(visit, message, {"error": TOO_FAST})
            if visit.refusals > _MOST_REFUSALS:
                reception.send_away(visit, "This page sent far too much. Reload it.")
        elif size > limits.MOST_MESSAGE_BYTES:
            reply(visit, message, {"error": "That is too long to send. Make it shorter."})
        elif message.get("action") == "ping" or self._is_a_repeat(visit, message):
            reply(visit, message, {})
        elif message.get("action") == "forget_device":
            reception.forget_device(visit)
            reply(visit, message, {})
        else:
            visit.refusals = 0
            self._perform(visit, message, {})

    def _is_a_repeat(self, visit: Visit, message: Message) -> bool:
        """A page sends a command again if it never heard the answer."""
        student, number = self.reception.student_of(visit), number_of(message)
        return bool(student and number and number.n <= student.pages.get(number.page, 0))

    def _perform(self, visit: Visit, message: Message, answers: Answers) -> None:
        reception = self.reception
        if self._host.trouble and visit.role == "student":
            self.courier.reply(visit, message, {"error": self._host.trouble, "retry": True})
            return
        writes, began = self._store.writes, time.perf_counter()
        outcome = _carry_out(reception.screen_of(visit), command_in(message), answers)
        if not reception.is_staff(visit):
            spent = (time.perf_counter() - began) // limits.COMMAND_SECONDS
            reception.allowance_of(visit).spend(spent)
        if isinstance(outcome, OffloadedCall):
            self._wait_for(outcome, visit, message, answers)
            return
        if student := reception.student_of(visit):
            if self._store.writes != writes and (number := number_of(message)):
                student.note_command(*number)
                self.room.roster.save(student)
            self.room.redraw(student)  # For their other tabs.
        if not reception.is_stranger(visit) and message.get("action") not in _UNPROMPTED:
            self.used = time.time()
        self.courier.redraw([visit])
        self.courier.reply(visit, message, outcome)

    def _wait_for(
        self, call: OffloadedCall, visit: Visit, message: Message, answers: Answers
    ) -> None:
        reply = self.courier.reply
        if visit.postponed >= limits.MOST_POSTPONED:
            reply(visit, message, {"error": TOO_FAST})
            return

        def hear(words: str) -> None:
            reply(visit, message, {"progress": words})

        def end(outcome: Outcome) -> None:
            visit.postponed -= 1
            if outcome.error:
                reply(visit, message, {"error": outcome.error})
            elif visit in self.reception.visits:
                self._perform(visit, message, {**answers, call.key: outcome.value})

        visit.postponed += 1
        if not call.urgent:
            self.reception.allowance_of(visit).spend(limits.COMMANDS_IN_A_CALL)
            hear("Working…")
        self._errands.start(call, Follower(hear, end))

    async def request(self, command: Command, showing: ShowTab) -> dict[str, object]:
        """From a notebook or a terminal, which has shown the teacher's secret."""
        answers: dict[Hashable, Any] = {}
        outcome = _carry_out(Dashboard(self.room, self._host), command, answers)
        while isinstance(outcome, OffloadedCall):
            ended: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
            self._errands.start(outcome, Follower(lambda news: None, ended.set_result))
            answers[outcome.key], error = await ended
            dashboard = Dashboard(self.room, self._host)
            outcome = Reply(error=error) if error else _carry_out(dashboard, command, answers)
        if command.get("action") not in _UNPROMPTED:
            self.used = time.time()
        if not self.courier.commit():
            outcome = Reply(error=self._host.trouble)
        self.courier.flush_soon()
        dashboard = Dashboard(self.room, self._host, showing)
        return {"reply": outcome, "view": dashboard.view(dashboard.viewer)}

    # As time passes

    def each_second(self, seconds: int) -> None:
        reception = self.reception
        if not self._host.trouble:
            self.room.each_second()
        self.courier.commit()
        self._store.tend()
        if self.courier.commit() and not self.room.is_for_play:
            self.room.backups.each_second()
        if seconds % 2 == 0:
            self.courier.resume_if_possible()
        reception.clear_old_desks()
        self._errands.stop_idle()
        # A big class's dashboard takes longer to draw, so it is drawn less often.
        if seconds % (1 + len(self.room.roster) // 100) == 0:
            self.courier.redraw(filter(reception.is_staff, reception.visits))
        self._to_tell = self._to_tell or list(reception.visits)
        self.courier.flush_soon()

    @property
    def has_chores(self) -> bool:
        course = self.room.course
        return bool(self._to_tell or self.courier.is_busy or (course and course.unopened))

    def each_moment(self) -> None:
        """A little of the work that nobody is waiting for."""
        if self._host.trouble:
            return
        self.room.open_some_work()
        while self._to_tell:
            desk = self.reception.desk_of(self._to_tell.pop())
            if desk is not None and desk.has_news_of_the_class:
                self.room.redraw(desk.student)
                break
        self.courier.flush_soon()

    def close(self) -> None:
        self._store.tend()
        self.courier.flush()
        if not self._host.trouble and not self.room.is_for_play:
            self.room.backups.bring_up_to_date()
        self._errands.close()
        for visit in list(self.reception.visits):
            visit.line.hang_up("The room has stopped.", for_good=False)


def _carry_out(screen: Screen, command: Command, answers: Answers) -> Reply | OffloadedCall:
    postponed: list[OffloadedCall] = []

    def attempt() -> Reply | None:
        try:
            with postponing(answers):
                return screen.handle(screen.viewer, command)
        except Postponed as waiting:
            postponed.append(waiting.call)
            return None

    reply = answer(attempt)
    return postponed[0] if postponed else reply
