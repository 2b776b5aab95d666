"""Games that are one student's alone, in the room's database."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from ...play.game_picker import GamePicker
from ...play.saved_games import SavedGames
from ..roster import Student
from ..state import RoomState


class SideGames(SavedGames):
    def __init__(self, room: RoomState, student: Student, changed: Callable[[], None]) -> None:
        self._room, self._student, self._changed = room, student, changed
        query = "SELECT place, game FROM side_games WHERE student = ?"
        super().__init__(dict(room.store.rows(query, student.id)), self._write_row)

    @cached_property
    def picker(self) -> GamePicker:
        picker = self.open_picker(self._student.playing)
        picker.watchers.append(self._changed)
        return picker

    def keep_title_screen(self) -> None:
        self.keep_picker(self.picker)
        if self.picker.playing_key != self._student.playing:
            self._student.playing = self.picker.playing_key
            self._room.roster.save(self._student)

    def _write_row(self, place: str, save: str | None) -> None:
        store, student = self._room.store, self._student.id
        if save is None:
            store.write("DELETE FROM side_games WHERE student = ? AND place = ?", student, place)
        else:
            store.write("REPLACE INTO side_games VALUES (?, ?, ?)", student, place, save)
