"""The dashboard in a notebook.

It goes through the kernel, so it works on a remote hub, and no secret is saved in the notebook.
"""

from __future__ import annotations

from pathlib import Path

import traitlets

from ...core.activity import Activity, Command, Viewer
from ...core.display import art
from ...core.display.html import tag
from ...core.errors import BeanError
from ...core.views import Reply
from ...widgets.activity import ActivityWidget
from ..server import addresses
from ..storage import folders
from ..teacher_views import Closed, DashboardView
from . import remote


class RemoteDashboard(Activity):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._view: DashboardView | Closed = Closed(kind="closed", words="")
        self._showing: Command | None = None
        self._ask({"action": "look"})

    def view(self, viewer: Viewer) -> DashboardView | Closed:
        return self._view

    def stand_in(self) -> dict[str, str]:
        words = remote.summary(self._folder)
        return {"text/plain": words, "text/html": tag("p", words)}

    def handle(self, viewer: Viewer, command: Command) -> Reply | None:
        before = self._showing
        if command.get("action") == "show":
            self._showing = command
        reply = self._ask(command)
        if "error" in reply:
            self._showing = before
        if "folder" in reply:  # Another class takes this one's place in the cell.
            self._folder, self._showing = Path(reply["folder"]), None
            reply = self._ask({"action": "look"})
        self.changed()
        if "link" in reply:
            settings = folders.settings_in(self._folder)
            reply["link"] = addresses.for_the_teacher(settings) + reply["link"]
        return reply

    def _ask(self, command: Command) -> Reply:
        try:
            reply, self._view = remote.ask(self._folder, command, self._showing)
        except BeanError as error:
            self._view, reply = Closed(kind="closed", words=str(error)), Reply()
        return reply


class DashboardWidget(ActivityWidget[RemoteDashboard]):
    _esm = traitlets.Unicode(art.bundle("teacher.js")).tag(sync=True)
