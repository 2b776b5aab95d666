"""Progress for long work."""

from __future__ import annotations

import sys
import time
from typing import Any

from ...core.errors import warn
from ...core.text.words import shown


class Progress:
    """A tqdm bar that appears only once a run has taken a while."""

    def __init__(
        self, total: int | None, *, shown: bool, unit: str = "game", words: str = ""
    ) -> None:
        self.total, self.unit, self.words = total, unit, words
        self.due = time.monotonic() + 1 if shown else float("inf")
        self.bar: Any = None

    def reach(self, done: int) -> None:
        if self.bar is None and time.monotonic() > self.due and done != self.total:
            from tqdm import tqdm

            class Bar(tqdm):  # type: ignore[misc]
                monitor_interval = 0  # No thread: a browser's Python has none.

            self.bar = Bar(
                desc=self.words,
                total=self.total,
                initial=done,
                unit=self.unit,
                leave=False,
                file=sys.stdout,
            )
        if self.bar is not None:
            self.bar.update(done - self.bar.n)

    def say(self, words: str) -> None:
        """Print a line above the bar."""
        if self.bar is not None:
            self.bar.clear()
        print(shown(words), flush=True)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


class Watcher(Progress):
    """Follows any number of runs with one bar, and passes on each note about them once."""

    def __init__(self, total: int, *, shown: bool) -> None:
        super().__init__(total, shown=shown)
        self._games, self._notes = 0, set[str]()

    def played(self, games: int, note: str) -> None:
        # At once, since a note that a bot is slow is no use at the end of a long run.
        if note not in self._notes:
            self._notes.add(note)
            warn(note)
        self._games += games
        self.reach(self._games)
