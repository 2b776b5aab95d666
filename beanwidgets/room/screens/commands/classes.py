"""Making, naming, opening and deleting classes."""

from __future__ import annotations

import time
from datetime import date

from ....classroom import names
from ....core.activity import Viewer
from ....core.errors import BeanError
from ....core.text.words import tr
from ....core.views import Reply
from ...server import addresses
from ...state import RoomState
from ...storage.folders import read_class_name
from ...teacher_commands import NameClass, OpenClass, TeacherPress
from ...teacher_views import ClassRow
from ..screen import StaffScreen


class ClassCommands(StaffScreen):
    def _class_rows(self) -> list[ClassRow]:
        shown = [room for room in self._host.classes() if room is self._room or not room.is_blank]
        return [
            ClassRow(
                name=room.settings.name,
                folder=str(room.folder),
                students=len(room.roster),
                deleted=bool(room.settings.deleted),
            )
            for room in sorted(shown, key=lambda room: names.in_order(room.settings.name))
        ]

    def _called(self, name: str) -> RoomState | None:
        key = names.key_of(name)
        return next((r for r in self._host.classes() if names.key_of(r.settings.name) == key), None)

    def _free_name(self, typed: str, owner: RoomState | None) -> str:
        name = read_class_name(typed)
        if self._called(name) not in (None, owner):
            raise BeanError(tr("There is a class called {name} already.", name=name))
        return name

    def _go_to(self, room: RoomState) -> Reply:
        room.settings.opened_at = time.time()
        room.save_settings()
        self._host.commit_all()
        page = addresses.page_link(room.settings, "teacher")
        link = addresses.between(self._room.settings, room.settings) + page
        return {"link": link, "folder": str(room.folder)}

    def _on_open_class(self, viewer: Viewer, command: OpenClass) -> Reply:
        for room in self._host.classes():
            if str(room.folder) == command["folder"]:
                return self._go_to(room)
        raise BeanError(tr("This class has been deleted."))

    def _new_class(self, typed: str) -> RoomState:
        name, first = self._free_name(typed, None), self._host.classes()[0]
        room = first if first.is_blank else self._host.new_class(name)
        room.settings.name, room.settings.language = name, self._room.settings.language
        room.library.copy_from(self._room.library)
        return room

    def _on_new_class(self, viewer: Viewer, command: NameClass) -> Reply:
        room = self._new_class(command["name"])
        # It starts at the command's lesson, so that running that again will not move it.
        room.give_lesson(self._room.settings.given_lesson)
        return self._go_to(room)

    def _on_rename_class(self, viewer: Viewer, command: NameClass) -> None:
        self._room.settings.name = self._free_name(command["name"], self._room)
        self._room.save_settings()

    def _on_give_class(self, viewer: Viewer, command: NameClass) -> Reply:
        """As a command or a cell does. A class with no name takes it; another name is a new one."""
        name = read_class_name(command["name"])
        if room := self._called(name):
            return self._go_to(room)
        if self._room.settings.name or self._room.settings.deleted:
            return self._go_to(self._new_class(name))
        self._on_rename_class(viewer, command)
        reply = self._go_to(self._room)
        if self._room.roster:
            reply["notice"] = tr(
                "The class that was here already is now called {name}. If that is not theirs, "
                "rename it on the dashboard.",
                name=name,
            )
        return reply

    def _on_latest_class(self, viewer: Viewer, command: TeacherPress) -> Reply:
        return self._go_to(self._latest())

    def _latest(self) -> RoomState:
        classes = self._host.classes()
        kept = [room for room in classes if not room.settings.deleted and not room.is_blank]
        return max(kept, key=lambda room: room.settings.opened_at, default=classes[0])

    def _on_delete_class(self, viewer: Viewer, command: TeacherPress) -> None:
        self._room.settings.deleted = str(date.today())
        self._room.save_settings()

    def _on_restore_class(self, viewer: Viewer, command: TeacherPress) -> None:
        self._room.settings.deleted = ""
        self._room.save_settings()

    def _on_delete_class_now(self, viewer: Viewer, command: TeacherPress) -> Reply:
        """The server deletes any class whose day is over."""
        if not self._room.settings.deleted:
            raise BeanError(tr("Delete the class first."))
        self._room.settings.deleted = str(date.min)
        self._room.save_settings()
        return self._go_to(self._latest())
