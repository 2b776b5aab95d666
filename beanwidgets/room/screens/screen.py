"""An activity as a room serves it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from ...classroom.lessons.plan import Plan, Step
from ...core.activity import Activity, Viewer
from ...core.errors import BeanError
from ...core.text.words import tr
from ..state import RoomState
from ..views import Invitation

#: A student's seat depends on the table, and is settled there.
A_STUDENT = Viewer(frozenset([0]))
THE_TEACHER = Viewer(teaches=True)


class Host(Protocol):
    """What screens need of the server itself."""

    folder: Path
    #: Why nothing can be stored just now, if that is so.
    trouble: str
    has_lost_its_file: bool
    #: Something that the teacher should know.
    notice: str

    def recover_file(self) -> bool:
        """The database has been replaced. Says whether the room can go on. If not, it stops."""

    def invitation(self) -> Invitation: ...

    def share(self) -> None: ...

    def stop(self) -> None: ...

    def classes(self) -> list[RoomState]:
        """All that the server holds, with the one in its own folder first."""

    def commit_all(self) -> None:
        """For a command that has changed another class. Raises BeanError if that fails."""

    def new_class(self, name: str) -> RoomState: ...


class Screen(Activity):
    viewer = A_STUDENT

    def traits(self) -> Mapping[str, object]:
        """All that its page is sent."""
        return {"view": self.view(self.viewer), **self.side_values(self.viewer)}

    def stand_in(self) -> dict[str, str]:
        return {}


class StaffScreen(Screen):
    """One that is opened with a key of the teacher's."""

    def __init__(self, room: RoomState, host: Host) -> None:
        super().__init__()
        self._room, self._host = room, host

    def show_slide(self, key: str) -> None:
        """On the class's projector."""
        if self._room.settings.slide != key:
            self._room.settings.slide = key[:1000]
            self.keep_its_place()

    def keep_its_place(self) -> None:
        """What a screen is showing is in the settings. On a full disk it must still be usable."""
        if not self._host.trouble:
            self._room.settings.save(self._room.store)


def step_of(plan: Plan, place: int) -> Step:
    if place not in range(len(plan.steps)):
        raise BeanError(tr("This lesson has no such step."))
    return plan.steps[place]
