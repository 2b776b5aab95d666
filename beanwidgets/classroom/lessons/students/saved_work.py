"""One student's work while it is open. Every change is saved before it is shown."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .progress import Progress
from .stores import ProgressStore


class SavedWork(ABC):
    def __init__(
        self, progress: Progress, progress_store: ProgressStore, changed: Callable[[], None]
    ) -> None:
        self.progress, self.progress_store, self._changed = progress, progress_store, changed
        self._changing = False

    @abstractmethod
    def _take_up(self) -> None:
        """Fit everything else to `progress`, which has just been read."""

    @abstractmethod
    def _put_away(self) -> None:
        """Bring `progress` up to date, as it is about to be saved."""

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Another kernel may have this work open too, so the change is made to what is kept."""
        if self._changing:
            yield
            return
        self._changing = True
        try:
            with self.progress_store.held() as news:
                if news is not None:
                    self.progress = news
                    self._take_up()
                yield
                self._put_away()
                self.progress_store.save(self.progress)
        finally:
            self._changing = False
            self._changed()

    @property
    def is_changing(self) -> bool:
        return self._changing

    def save(self) -> None:
        """With whatever another kernel has done meanwhile."""
        with self.changing():
            pass

    def rename(self, student: str) -> None:
        self.progress.student = student

    def to_take_home(self) -> Progress:
        return self.progress
