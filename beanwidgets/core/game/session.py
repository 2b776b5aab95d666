"""The changing part of a game: which record is current, who is watching, and where it is saved."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import BeanError, warn
from ..offload import note_change
from ..storage import saves
from ..storage.autosave import Autosave, supersedes
from ..storage.work_files import WorkFile
from ..text.words import tr
from .log import LogEntry
from .record import Record
from .rules import Position


class GameSession:
    def __init__(self, record: Record, copied_from: GameSession | None = None) -> None:
        self.record = record
        self.lock = threading.RLock()
        #: Goes up with every change.
        self.revision = 0
        #: For boards: events after this one are news.
        self.since = record.now.index
        #: Goes up at each break in the story, such as an undo.
        self.epoch = 0
        self.watchers: list[Callable[[], None]] = []
        self.autosave: Autosave | None = None
        #: The files that this game has been saved to by hand.
        self._saved: dict[Path, WorkFile] = {}
        #: The games that this one was copied from, whose secrets it may give away.
        self.originals: list[weakref.ref[GameSession]] = []
        if copied_from is not None:
            earlier = [reference for reference in copied_from.originals if reference()]
            self.originals = [weakref.ref(copied_from), *earlier]

    def add_action(self, record: Record, *, news: bool = True) -> None:
        """Go on to a later moment. What happened since is one action, for `undo`."""
        before = self.record.now
        moments = record.now.line(before.index + 1)
        moments[0].opens_action = True
        if self.originals:
            self.aid_originals(list(filter(record.definition.secrets.shown_in, moments)))
        if news:
            self.commit(record, since=before.index)
        else:
            self.commit(record, cut=True)

    def commit(
        self, record: Record, *, save: bool = True, since: int | None = None, cut: bool = False
    ) -> None:
        note_change()
        note = self._write(record) if save else ""
        if since is None:
            since = record.now.index if cut else self.since
        # The revision goes first: an interrupt in between can drop a click, never misapply one.
        self.revision += 1
        try:
            self.record, self.since = record, since
            if cut:
                self.epoch += 1
        finally:
            for watcher in list(self.watchers):
                watcher()
        warn(note)

    def restart(self, record: Record) -> None:
        """Become another game, so that the notebook's variable follows the board."""
        with self.lock:
            _begin(self.autosave, record)
            self._saved = {}
            self.commit(record, save=False, since=None if record.played else 0, cut=True)

    def mark_aided(self) -> None:
        with self.lock:
            record = self.record
            if record.definition.secrets.hidden and not record.aided and record.ending is None:
                self.commit(replace(record, aided=True))

    def mark_peeked(self) -> None:
        """Help with the present position is help in any game that this one was copied from."""
        self.mark_aided()
        self.aid_originals([self.record.now], peeking=True)

    def aid_originals(self, shown: Sequence[LogEntry[Position]], *, peeking: bool = False) -> None:
        """Looking ahead in a copy is a peek. Repeating what the original has done is not."""
        for reference in self.originals:
            original = reference()
            if original is None or original.record.aided:
                continue
            theirs, secrets = original.record.now, self.record.definition.secrets
            shared = [moment for moment in shown if secrets.shared(theirs, moment)]
            if shared and (peeking or not theirs.follows(shared[-1])):
                original.mark_aided()

    def save_to(self, autosave: Autosave | None) -> str:
        """Start autosaving. Returns a sentence if another game had to be moved out of the way."""
        with self.lock:
            note = _begin(autosave, self.record)
            self.autosave = autosave
            self.commit(self.record, save=False)
            return note

    def save_as(self, path: Path) -> None:
        """Write the game over an earlier save of it. Anything else there is kept aside."""
        file = self._saved.setdefault(path.absolute(), WorkFile(path))
        data = saves.text_of(self.record).encode("utf-8", "replace")
        with file.locked():
            kept = file.write(data, lambda held: supersedes(data, held))
        if kept is not None:
            warn(f"{path.name} held something else, which is now in {kept.name}.")

    def save_once(self, autosave: Autosave) -> None:
        """Write the game as it stands, without writing over another."""
        _begin(autosave, self.record)

    def _write(self, record: Record) -> str:
        if self.autosave is None:
            return ""
        try:
            return self.autosave.write(saves.text_of(record), played=record.played)
        except BeanError as error:
            raise BeanError(
                tr(
                    "The move was not made, because autosave failed. {error} "
                    "To play on without it, set game.autosave = None.",
                    error=error,
                )
            ) from None


def _begin(autosave: Autosave | None, record: Record) -> str:
    return "" if autosave is None else autosave.begin(saves.text_of(record), played=record.played)
