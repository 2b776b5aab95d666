"""Storing, and then sending. Nothing is shown or acknowledged before it is safe.

A command changes the room in memory, and writes to an open transaction. `flush` draws the screens,
commits, and only then sends. If the commit fails, the room is read afresh from the database.
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Iterable, Mapping

from ...core.text.words import tr
from ..screens.screen import Host
from ..state import RoomState
from ..storage.database import Displaced, NotStored
from .connection import Connection, sender_of
from .screen_router import ScreenRouter

#: How long to spend on screens that nobody is waiting for, before looking for clicks again.
_DRAWING_SECONDS = 0.001
#: Those screens wait for no more than this many rounds of clicks.
_MOST_PUT_OFF = 4

FULL_DISK = tr(
    "Everything is paused, because nothing can be saved: the serving computer's disk may be full. "
    "All that was done before is safe. It will carry on by itself once there is space."
)

REPLACED = tr(
    "Everything is paused, because the file of saved work was replaced. "
    "What you did is kept on this screen."
)
_NOT_DRAWN = tr("This screen could not be drawn. Tell your teacher.")

Drawn = dict[Connection, dict[str, str]]


class Outbox:
    def __init__(self, router: ScreenRouter, host: Host) -> None:
        self._router, self._host = router, host
        #: Pages that are waiting for something.
        self._waiting: dict[Connection, None] = {}
        #: Screens that may have changed.
        self._to_draw: dict[Connection, None] = {}
        self._due, self._put_off = False, 0
        self.is_closed = False

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting or self._to_draw or self._router.room.stale)

    def reply(
        self, connection: Connection, message: Mapping[str, object], reply: Mapping[str, object]
    ) -> None:
        connection.replies.append({**reply, **sender_of(message)})
        self._waiting[connection] = None
        self.flush_soon()

    def redraw(self, connections: Iterable[Connection], *, at_once: bool = False) -> None:
        for connection in connections:
            if connection.role is not None:
                self._to_draw[connection] = None
                if at_once:
                    self._waiting[connection] = None
        self.flush_soon()

    def flush_soon(self) -> None:
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self.flush)

    def flush(self) -> None:
        self._due = False
        if self.is_closed:
            return
        self._gather()
        waiting, self._waiting = self._waiting, {}
        drawn: Drawn = {v: self._draw(v) if v in self._to_draw else {} for v in waiting}
        self._put_off = self._put_off + 1 if drawn else 0
        self._send(drawn)
        if self._put_off % _MOST_PUT_OFF == 0:
            self._send(self._draw_others())
        self._gather()
        if any(not connection.socket.is_behind for connection in self._to_draw):
            self.flush_soon()

    def _send(self, drawn: Drawn) -> None:
        if self.commit():
            for connection, traits in drawn.items():
                connection.deliver(traits)

    def _gather(self) -> None:
        router = self._router
        for secret in router.room.stale:
            self._to_draw |= dict.fromkeys(router.with_secret(secret))
        router.room.stale.clear()
        for listed in (self._waiting, self._to_draw):
            for connection in [
                connection for connection in listed if connection not in router.connections
            ]:
                del listed[connection]

    def _draw_others(self) -> Drawn:
        drawn, until = {}, time.perf_counter() + _DRAWING_SECONDS
        for connection in list(self._to_draw):
            # A slow phone gets the latest screen, not a pile of them.
            if not connection.socket.is_behind:
                drawn[connection] = self._draw(connection)
                if time.perf_counter() > until:
                    break
        return drawn

    def _draw(self, connection: Connection) -> dict[str, str]:
        del self._to_draw[connection]
        connection.language = connection.language_in(self._router.room.settings)
        if self._host.trouble and connection.role == "student":  # Even opening a lesson is a write.
            return connection.as_json({"trouble": self._host.trouble})
        student, screen_of = self._router.student_of(connection), self._router.screen_of
        try:
            drawn, broken = (
                connection.as_json({**screen_of(connection).traits(), "trouble": ""}),
                False,
            )
        except Exception:
            if not (student and student.broken):
                logging.exception("A screen could not be drawn")
            drawn, broken = connection.as_json({"trouble": _NOT_DRAWN}), True
        if student:
            student.broken = broken
        return drawn

    def commit(self) -> bool:
        router, room = self._router, self._router.room
        if self._host.has_lost_its_file:
            return False
        try:
            room.store.commit()
        except NotStored as error:
            if not self._host.trouble:
                logging.error("The room cannot save, and is paused: %s", error)
            self._host.trouble = REPLACED if isinstance(error, Displaced) else FULL_DISK
            if isinstance(error, Displaced) and not self._host.recover_file():
                return False  # The server is stopping, and pages keep what was not answered.
            router.move_to(RoomState(room.store, room.workers))
            for connection in router.connections:
                # A student's page keeps the command, and sends it again when the room resumes.
                undone = {"error": self._host.trouble, "retry": connection.role == "student"}
                connection.replies = [
                    {**sender_of(reply), **undone} for reply in connection.replies
                ]
            self.redraw(router.connections, at_once=True)
            return False
        return True

    def resume_if_possible(self) -> None:
        host = self._host
        if host.trouble and not host.has_lost_its_file and self._router.room.store.has_room():
            self._host.trouble = ""
            self.redraw(self._router.connections)
