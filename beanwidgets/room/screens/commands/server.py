"""The room's links, its address and its language; sharing it, and stopping it."""

from __future__ import annotations

from ....core.activity import Viewer
from ....core.arguments import read_language
from ....core.errors import BeanError
from ....core.text.words import tr
from ....core.views import Reply
from ...server import addresses
from ...teacher_commands import (
    AskForLink,
    SetAddress,
    SetLanguage,
    TeacherPress,
)
from ..screen import StaffScreen


class ServerCommands(StaffScreen):
    def _on_link(self, viewer: Viewer, command: AskForLink) -> Reply:
        return {"link": addresses.page_link(self._room.settings, command["screen"])}

    def _on_address(self, viewer: Viewer, command: SetAddress) -> None:
        address = addresses.read_address(command["address"])
        for room in self._host.classes():
            room.settings.address = address
            room.save_settings()

    def _on_language(self, viewer: Viewer, command: SetLanguage) -> None:
        language = read_language(command["language"] or None)
        self._room.settings.language = language.code if language else ""
        self._room.save_settings()

    def _on_network(self, viewer: Viewer, command: SetAddress) -> None:
        if command["address"] not in self._host.invitation()["others"]:
            raise BeanError(tr("This computer no longer has that address."))
        for room in self._host.classes():
            room.settings.network = command["address"].partition(":")[0]
            room.save_settings()

    def _on_share(self, viewer: Viewer, command: TeacherPress) -> None:
        self._host.share()

    def _on_stop(self, viewer: Viewer, command: TeacherPress) -> None:
        self._host.stop()
