"""Where a room's commands are carried out: each at most once, and none so as to hold others up."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Hashable, Mapping
from typing import Any

from ...core.activity import Command, answer
from ...core.offload import OffloadedCall, Postponed, postponing
from ...core.text.languages import current_language, find_language, speaking
from ...core.text.words import localized, tr
from ...core.views import Reply
from .. import limits
from ..screens.dashboard import Dashboard
from ..screens.screen import Host, Screen
from ..state import RoomState
from ..storage.database import Database
from ..teacher_commands import ShowTab
from ..workers.pool import Follower, Outcome, WorkerPool
from .connection import Connection, command_in, number_of
from .outbox import Outbox
from .screen_router import ScreenRouter

#: A page that goes on for this many commands after it was told to slow down is cut off.
_MOST_REFUSALS = 200
#: A page sends these by itself, so they are no sign that the room is in use.
_UNPROMPTED = ("help", "look")

TOO_FAST = tr("That is too fast. Wait a moment, and try again.")

Message = Mapping[str, Any]
Answers = Mapping[Hashable, Any]


class Dispatcher:
    def __init__(self, store: Database, host: Host, workers: WorkerPool) -> None:
        self._store, self._host, self._workers = store, host, workers
        self.router = ScreenRouter(RoomState(store, self._workers), host)
        self.outbox = Outbox(self.router, host)
        #: Pages that have yet to be offered the class's latest results.
        self._to_tell: list[Connection] = []
        #: When anybody last did anything. By the wall clock, which runs on while a laptop sleeps.
        self.used = time.time()

    @property
    def room(self) -> RoomState:
        return self.router.room

    def receive(self, connection: Connection, message: Message, size: int) -> None:
        router, reply = self.router, self.outbox.reply
        if connection not in router.connections:
            return
        if connection.role is None:
            router.greet(connection, message)
            self.outbox.redraw([connection], at_once=True)
        elif not router.bucket_of(connection).take():
            connection.refusals += 1
            reply(connection, message, {"error": TOO_FAST})
            if connection.refusals > _MOST_REFUSALS:
                router.send_away(connection, tr("This page sent far too much. Reload it."))
        elif size > limits.MOST_MESSAGE_BYTES:
            reply(connection, message, {"error": tr("That is too long to send. Make it shorter.")})
        elif message.get("action") == "ping" or self._is_a_repeat(connection, message):
            reply(connection, message, {})
        elif message.get("action") == "pick_language":
            connection.picked_language = find_language(str(message.get("language")))
            self.outbox.redraw([connection])
            reply(connection, message, {})
        elif message.get("action") == "forget_device":
            router.forget_device(connection)
            reply(connection, message, {})
        else:
            connection.refusals = 0
            self._perform(connection, message, {})

    def _is_a_repeat(self, connection: Connection, message: Message) -> bool:
        """A page sends a command again if it never heard the answer."""
        student, number = self.router.student_of(connection), number_of(message)
        return bool(student and number and number.n <= student.pages.get(number.page, 0))

    def _perform(self, connection: Connection, message: Message, answers: Answers) -> None:
        router = self.router
        if self._host.trouble and connection.role == "student":
            self.outbox.reply(connection, message, {"error": self._host.trouble, "retry": True})
            return
        writes, began = self._store.writes, time.perf_counter()
        with speaking(connection.language):  # For the pages that the teacher downloads.
            outcome = _carry_out(router.screen_of(connection), command_in(message), answers)
        if not router.is_staff(connection):
            spent = (time.perf_counter() - began) // limits.COMMAND_SECONDS
            router.bucket_of(connection).spend(spent)
        if isinstance(outcome, OffloadedCall):
            self._wait_for(outcome, connection, message, answers)
            return
        if student := router.student_of(connection):
            if self._store.writes != writes and (number := number_of(message)):
                student.note_command(*number)
                self.room.roster.save(student)
            self.room.redraw(student)  # For their other tabs.
        if not router.is_stranger(connection) and message.get("action") not in _UNPROMPTED:
            self.used = time.time()
        self.outbox.redraw([connection])
        self.outbox.reply(connection, message, outcome)

    def _wait_for(
        self, call: OffloadedCall, connection: Connection, message: Message, answers: Answers
    ) -> None:
        reply = self.outbox.reply
        if connection.postponed >= limits.MOST_POSTPONED:
            reply(connection, message, {"error": TOO_FAST})
            return

        def hear(words: str) -> None:
            reply(connection, message, {"progress": words})

        def end(outcome: Outcome) -> None:
            connection.postponed -= 1
            if outcome.error:
                reply(connection, message, {"error": outcome.error})
            elif connection in self.router.connections:
                self._perform(connection, message, {**answers, call.key: outcome.value})

        connection.postponed += 1
        if not call.urgent:
            self.router.bucket_of(connection).spend(limits.COMMANDS_IN_A_CALL)
            hear(tr("Working…"))
        self._workers.start(call, Follower(hear, end))

    async def request(self, command: Command, showing: ShowTab | None) -> dict[str, object]:
        """From a notebook or a terminal, which has shown the teacher's secret."""
        answers: dict[Hashable, Any] = {}
        outcome = _carry_out(Dashboard(self.room, self._host), command, answers)
        while isinstance(outcome, OffloadedCall):
            ended: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
            self._workers.start(outcome, Follower(lambda news: None, ended.set_result))
            answers[outcome.key], error = await ended
            dashboard = Dashboard(self.room, self._host)
            outcome = Reply(error=error) if error else _carry_out(dashboard, command, answers)
        if command.get("action") not in _UNPROMPTED:
            self.used = time.time()
        if not self.outbox.commit():
            outcome = Reply(error=self._host.trouble)
        self.outbox.flush_soon()
        is_refused = "error" in outcome and command.get("action") == "show"
        dashboard = Dashboard(self.room, self._host, None if is_refused else showing)
        self.outbox.redraw(
            each
            for each in self.router.connections
            if each.language is not each.language_in(self.room.settings)
        )
        return localized(
            {"reply": outcome, "view": dashboard.view(dashboard.viewer)}, current_language()
        )

    def read_afresh(self) -> None:
        self.router.move_to(RoomState(self._store, self._workers))
        self.outbox.redraw(self.router.connections)

    # As time passes

    def each_second(self, seconds: int) -> None:
        router = self.router
        if not self._host.trouble:
            self.room.each_second()
        self.outbox.commit()
        self._store.tend()
        if self.outbox.commit() and not self.room.is_for_play:
            self.room.backups.each_second()
        if seconds % 2 == 0:
            self.outbox.resume_if_possible()
        router.drop_old_screens()
        # A big class's dashboard takes longer to draw, so it is drawn less often.
        if seconds % (1 + len(self.room.roster) // 100) == 0:
            self.outbox.redraw(filter(router.is_staff, router.connections))
        self._to_tell = self._to_tell or list(router.connections)
        self.outbox.flush_soon()

    @property
    def has_chores(self) -> bool:
        course = self.room.course
        return bool(self._to_tell or self.outbox.is_busy or (course and course.unopened))

    def each_moment(self) -> None:
        """A little of the work that nobody is waiting for."""
        if self._host.trouble:
            return
        self.room.open_some_work()
        while self._to_tell:
            screen = self.router.student_screen_of(self._to_tell.pop())
            if screen is not None and screen.has_news_of_the_class:
                self.room.redraw(screen.student)
                break
        self.outbox.flush_soon()

    def close(self) -> None:
        self._store.tend()
        self.outbox.flush()
        self.outbox.is_closed = True
        if not self._host.trouble and not self.room.is_for_play:
            self.room.backups.bring_up_to_date()
        for connection in list(self.router.connections):
            self.router.depart(connection)
            connection.hang_up(
                tr("beanwidgets has stopped on the computer that serves this page."), for_good=False
            )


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
