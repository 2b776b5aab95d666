"""Storing, and then sending. Nothing is shown or acknowledged before it is safe.

A command changes the room in memory, and writes to an open transaction. `flush` draws the screens,
commits, and only then sends. If the commit fails, the room is read afresh from the database.
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Iterable, Mapping
from typing import Any

from ..screens.screen import Host
from ..state import RoomState
from ..storage.database import Displaced, NotStored
from .connection import Visit, as_json, sender_of
from .screen_router import Reception

#: How long to spend on screens that nobody is waiting for, before looking for clicks again.
_DRAWING_SECONDS = 0.001
#: Those screens wait for no more than this many rounds of clicks.
_MOST_PUT_OFF = 4

FULL_DISK = (
    "The room is paused, because it cannot save: the teacher's disk may be full. All that was done "
    "before is safe. It will carry on by itself once there is space."
)

REPLACED = "The room is paused, because its file was replaced. What you did is kept on this screen."
_NOT_DRAWN = "This screen could not be drawn. Tell your teacher."

Drawn = dict[Visit, dict[str, str]]


class Courier:
    def __init__(self, reception: Reception, host: Host) -> None:
        self._reception, self._host = reception, host
        #: Pages that are waiting for something.
        self._waiting: dict[Visit, None] = {}
        #: Screens that may have changed.
        self._to_draw: dict[Visit, None] = {}
        self._due, self._put_off = False, 0

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting or self._to_draw or self._reception.room.stale)

    def reply(self, visit: Visit, message: Mapping[str, Any], reply: Mapping[str, object]) -> None:
        visit.replies.append({**reply, **sender_of(message)})
        self._waiting[visit] = None
        self.flush_soon()

    def redraw(self, visits: Iterable[Visit], *, at_once: bool = False) -> None:
        for visit in visits:
            if visit.role is not None:
                self._to_draw[visit] = None
                if at_once:
                    self._waiting[visit] = None
        self.flush_soon()

    def flush_soon(self) -> None:
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self.flush)

    def flush(self) -> None:
        self._due = False
        self._gather()
        waiting, self._waiting = self._waiting, {}
        drawn: Drawn = {v: self._draw(v) if v in self._to_draw else {} for v in waiting}
        self._put_off = self._put_off + 1 if drawn else 0
        self._send(drawn)
        if self._put_off % _MOST_PUT_OFF == 0:
            self._send(self._draw_others())
        self._gather()
        if any(not visit.line.is_behind for visit in self._to_draw):
            self.flush_soon()

    def _send(self, drawn: Drawn) -> None:
        if self.commit():
            for visit, traits in drawn.items():
                visit.deliver(traits)

    def _gather(self) -> None:
        reception = self._reception
        for secret in reception.room.stale:
            self._to_draw |= dict.fromkeys(reception.with_secret(secret))
        reception.room.stale.clear()
        for listed in (self._waiting, self._to_draw):
            for visit in [visit for visit in listed if visit not in reception.visits]:
                del listed[visit]

    def _draw_others(self) -> Drawn:
        drawn, until = {}, time.perf_counter() + _DRAWING_SECONDS
        for visit in list(self._to_draw):
            if not visit.line.is_behind:  # A slow phone gets the latest screen, not a pile of them.
                drawn[visit] = self._draw(visit)
                if time.perf_counter() > until:
                    break
        return drawn

    def _draw(self, visit: Visit) -> dict[str, str]:
        del self._to_draw[visit]
        if self._host.trouble and visit.role == "student":  # Even opening a lesson is a write.
            return as_json({"trouble": self._host.trouble})
        student, screen_of = self._reception.student_of(visit), self._reception.screen_of
        try:
            drawn, broken = as_json({**screen_of(visit).traits(), "trouble": ""}), False
        except Exception:
            if not (student and student.broken):
                logging.exception("A screen could not be drawn")
            drawn, broken = as_json({"trouble": _NOT_DRAWN}), True
        if student:
            student.broken = broken
        return drawn

    def commit(self) -> bool:
        reception, room = self._reception, self._reception.room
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
            reception.move_to(RoomState(room.store, room.errands))
            for visit in reception.visits:
                # A student's page keeps the command, and sends it again when the room resumes.
                undone = {"error": self._host.trouble, "retry": visit.role == "student"}
                visit.replies = [{**sender_of(reply), **undone} for reply in visit.replies]
            self.redraw(reception.visits, at_once=True)
            return False
        return True

    def resume_if_possible(self) -> None:
        host = self._host
        if host.trouble and not host.has_lost_its_file and self._reception.room.store.has_room():
            self._host.trouble = ""
            self.redraw(self._reception.visits)
