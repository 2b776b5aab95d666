"""A lesson as a student sees it, for the teacher to try. Nothing in it is saved or pooled."""

from __future__ import annotations

from ...classroom.lessons.activity import LessonActivity
from ...classroom.lessons.students.progress import Progress
from ...classroom.lessons.students.stores import ProgressStore
from ...classroom.lessons.tasks.playing import PLAYER
from ...core.activity import Command, View, Viewer
from ...core.text.words import tr
from ...core.views import Reply
from ..state import RoomState
from ..views import PreviewView
from .board_forecasts import BoardForecasts
from .screen import Host, StaffScreen


class Preview(StaffScreen):
    def __init__(self, room: RoomState, host: Host) -> None:
        super().__init__(room, host)
        lesson, step = room.settings.previewed
        plan = room.outline(lesson or room.library.titles()[0][0])
        self._activity = LessonActivity(plan.source)
        store = ProgressStore("preview.json")
        store.secret = "preview"  # As in a class.
        self._activity.seat(Progress(lesson, tr("Preview"), "", plan.seed), store)
        for place in (len(plan.steps), step):  # Every step can then be gone to.
            self._activity.session.jump_to(place)
        for _, table in self._activity.session.tables:
            table.board.go_by_position()
        # The teacher's screens are drawn every second in any case.
        self._forecasts = BoardForecasts(room.workers, lambda: None)

    def view(self, viewer: Viewer) -> PreviewView:
        return PreviewView(kind="preview", class_name=self._room.settings.name, inner="preview")

    def side_values(self, viewer: Viewer) -> View:
        activity = self._activity
        return {"inner": activity.view(PLAYER), **self._forecasts.traits(activity.board)}

    def handle(self, viewer: Viewer, command: Command) -> Reply | None:
        if "to" not in command:  # A page tells the room of its boards' settings.
            return None
        return self._activity.handle(PLAYER, {k: v for k, v in command.items() if k != "to"})
