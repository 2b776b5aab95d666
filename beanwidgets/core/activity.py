"""What is on screen is an activity. It knows nothing of how its views and commands travel."""

from __future__ import annotations

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from .commands import read_command
from .errors import BeanError, abridged
from .game.rules import MOST_SEATS
from .probability.forecast import Work
from .text.words import tr
from .views import Reply

#: How long one slice of background work may keep a click waiting.
SLICE_SECONDS = 0.025

#: Both are JSON. Each activity's own TypedDicts say what is in them.
View = Mapping[str, object]
Command = Mapping[str, object]


@dataclass(frozen=True)
class Viewer:
    """Who is looking: the seats that they may play, and whether they teach."""

    seats: frozenset[int] = frozenset()
    teaches: bool = False


#: In a notebook, one viewer plays every person's seat.
AT_THE_KEYBOARD = Viewer(frozenset(range(MOST_SEATS)), teaches=True)


class Refused(BeanError):
    """A command from a viewer who may not give it."""


class Activity(ABC):
    """Anything on screen. The command {"action": name} is handled by the method `_on_<name>`."""

    #: A TypedDict for each command that it takes.
    commands: Sequence[type] = ()

    def __init__(self) -> None:
        #: Each is called when a view may have changed.
        self.watchers: list[Callable[[], None]] = []
        #: Tells whoever gave a slow command how it is going.
        self.report: Callable[[str], None] = lambda words: None
        self._work: Work[None] | None = None
        self._slicing = threading.Lock()

    @abstractmethod
    def view(self, viewer: Viewer) -> View:
        """All that this viewer may know, picked by name."""

    @abstractmethod
    def stand_in(self) -> dict[str, str]:
        """What to show, by MIME type, where nothing live can run."""

    def side_values(self, viewer: Viewer) -> View:
        """Values that change apart from the view, or that a host offers by name."""
        return {}

    def handle(self, viewer: Viewer, command: Command) -> Reply | None:
        """Raises BeanError for a command that is not allowed, and then nothing has changed."""
        action = read_command(command, self.commands)
        if not viewer.seats and not viewer.teaches:
            raise Refused(tr("You are only watching. Ask for a seat, to take part."))
        return self._perform(viewer, action, command)

    def _perform(self, viewer: Viewer, action: str, command: object) -> Reply | None:
        reply: Reply | None = getattr(self, f"_on_{action}")(viewer, command)
        return reply

    def changed(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    @property
    def working(self) -> bool:
        """There is background work, which the host does with `think` whenever it is idle."""
        return self._work is not None

    @property
    def slice_seconds(self) -> float:
        return SLICE_SECONDS

    def think(self) -> None:
        with self._slicing:
            work, until = self._work, time.perf_counter() + self.slice_seconds
            unfinished = False
            try:
                for _ in work or ():
                    if time.perf_counter() > until or work is not self._work:
                        unfinished = True
                        break
            finally:
                if not unfinished and work is self._work:
                    self._work = None
                    self.changed()

    def close(self) -> None:
        self._work = None
        self.watchers.clear()


def answer(action: Callable[[], Reply | None]) -> Reply:
    """What to send back for a command, whatever becomes of it."""
    try:
        return action() or {}
    except BeanError as error:
        return {"error": abridged(error)}
    except Exception as error:
        logging.getLogger("beanwidgets").exception("A command failed")
        return {"error": tr("Something went wrong in Python: {error}", error=repr(error)[:300])}
