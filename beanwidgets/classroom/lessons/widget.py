"""A lesson in a notebook."""

from __future__ import annotations

from typing import Any

import traitlets

from ...core.display import art
from ...widgets.activity import ActivityWidget
from .students.sign_in import StudentActivity


class LessonWidget(ActivityWidget[StudentActivity[Any]]):
    """Shows a lesson, or practice. Its traits are those that its boards read."""

    _esm = traitlets.Unicode(art.bundle("lesson.js")).tag(sync=True)
    forecast: Any = traitlets.Dict(None, allow_none=True, read_only=True).tag(sync=True)
    speed = traitlets.Float(1.0, min=0.1, max=100).tag(sync=True)
    hold_flips = traitlets.Bool(False).tag(sync=True)

    def _let_go(self) -> None:
        """The lesson outlives this widget, and may be on show in another."""
        if self.refresh in self.activity.watchers:
            self.activity.watchers.remove(self.refresh)
