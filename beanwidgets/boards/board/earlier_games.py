"""The games that a board's game has replaced, kept so that a player can go back to one."""

from __future__ import annotations

from contextlib import suppress

from ...core.errors import BeanError
from ...core.game.base_game import BaseGame
from ...core.game.record import Record
from ...core.storage.autosave import Autosave
from ...core.storage.loading import read_record, replayed, with_bots
from ...core.text.words import listing, tr, tr_plural
from ..character_names import as_told
from ..views import Earlier

#: How many are offered. With autosave, older ones stay in their files.
MOST = 20


class EarlierGames:
    def __init__(self, game: BaseGame) -> None:
        self.game = game
        #: Latest first.
        self._records: list[Record] = []
        #: The one that was replaced just now. The board puts it in plain sight.
        self._last: Record | None = None
        self._searched: Autosave | None = None

    @property
    def unfinished(self) -> list[Record]:
        """Latest first."""
        now = self.game.record
        return [each for each in self._records if not each.ending and not now.continues(each)]

    def replace(self, record: Record) -> None:
        """Turn the game into another, and keep what it was."""
        before = self.game.record
        records, last = list(self._records), self._last
        self.keep(before)
        try:
            self.game.session.restart(record)
        except BeanError:
            self._records, self._last = records, last
            raise

    def carry_on(self, place: int) -> None:
        if place not in range(len(self._records)):
            raise BeanError(tr("That game is no longer on offer. Open New game again."))
        record = self._records[place]
        self.replace(with_bots(record, self.game.record.bots_by_name))

    def inherit(self, other: EarlierGames) -> None:
        """Take over from the game that stood in this one's place."""
        self._records, self._last = [], None
        for record in [*reversed(other._records), other.game.record]:
            # Rerunning a cell may have changed the rules, and then the old games may not fit them.
            with suppress(BeanError):
                self.keep(replayed(record, like=self.game.record))
        if not other.game.record.played and other._last is None:
            self._last = None

    def view(self) -> Earlier:
        self._search_files()
        now = self.game.record
        self._records = [record for record in self._records if not now.continues(record)]
        last = (place for place, record in enumerate(self._records) if record is self._last)
        return Earlier(
            games=list(map(self._describe, self._records)),
            last=next(last, None),
            unfinished=self._last is not None and not self._last.ending,
        )

    def keep(self, record: Record) -> None:
        if record.played:
            others = [other for other in self._records if not record.continues(other)]
            self._records, self._last = [record, *others][:MOST], record

    def _search_files(self) -> None:
        """After a restart, the earlier games are in the autosave's files alone."""
        autosave = self.game.session.autosave
        if autosave is None or autosave is self._searched:
            return
        self._searched = autosave
        for file in autosave.files()[:MOST]:
            with suppress(BeanError):
                record = read_record(file, like=self.game.record)
                known = [self.game.record, *self._records]
                if record.played and not any(other.continues(record) for other in known):
                    self._records.append(record)
        self._records = self._records[:MOST]
        if self._last is None and self._records and (autosave.kept or not self.game.record.played):
            self._last = self._records[0]

    def _describe(self, record: Record) -> str:
        players = listing(as_told(record).names)
        length, unit = record.now.rounds, record.definition.unit
        if record.ending:
            return tr_plural(
                "{players}: finished after {n} {unit}",
                "{players}: finished after {n} {units}",
                length,
                players=players,
                unit=unit,
            )
        return tr_plural(
            "{players}: {n} {unit} played",
            "{players}: {n} {units} played",
            length,
            players=players,
            unit=unit,
        )
