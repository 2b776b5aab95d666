"""Games that are one student's alone: those of the page with no code, and detours from a review."""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest

from ...boards.board.activity import Board
from ...boards.board.earlier_games import MOST as MOST_EARLIER
from ...boards.game import GAMES
from ...core.game.record import Record
from ...core.storage import saves
from ...play.game_picker import GamePicker
from ...play.puzzle_activity import for_the_title_screen
from ..roster import Student
from ..state import RoomState
from ..storage.erasing import DETOUR
from . import offers

_EARLIER = "unfinished "


class SideGames:
    def __init__(self, room: RoomState, student: Student, changed: Callable[[], None]) -> None:
        self._room, self._student, self._changed = room, student, changed
        query = "SELECT place, game FROM side_games WHERE student = ?"
        self._unopened: dict[str, str] = dict(room.store.rows(query, student.id))
        #: What the database holds, by place.
        self._stored: dict[str, Record] = {}
        self._picker: GamePicker | None = None

    @property
    def picker(self) -> GamePicker:
        if self._picker is None:
            self._picker = self._open_picker()
        return self._picker

    def _open_picker(self) -> GamePicker:
        games, keys = [], list(GAMES)
        for key, (kind, _) in GAMES.items():
            if key in self._unopened:
                games.append(offers.opened(self._unopened.pop(key)))
                self._stored[key] = games[-1].record
            else:
                # Start deals another in its place.
                games.append(kind.of(offers.for_a_newcomer(key)))
        picker, playing = GamePicker(games, for_the_title_screen()), self._student.playing
        started = [place for place, key in enumerate(keys) if key in self._stored]
        picker.restore(
            started, keys.index(playing) if playing in self._stored and playing else None
        )
        for board in picker.boards:
            board.go_by_position()
            start = f"{_EARLIER}{board.game.record.definition.key} "
            for place in sorted((p for p in self._unopened if p.startswith(start)), reverse=True):
                self._stored[place] = offers.opened(self._unopened.pop(place)).record
                board.earlier.keep(self._stored[place])
        picker.watchers.append(self._changed)
        return picker

    def keep_picker(self) -> None:
        picker = self.picker
        for board in filter(picker.has_started, picker.boards):
            self._keep(board.game.record.definition.key, board.game.record)
            for number, record in zip_longest(range(MOST_EARLIER), board.earlier.unfinished):
                self._keep(f"{_EARLIER}{board.game.record.definition.key} {number:02}", record)
        playing = picker.playing.game.record.definition.key if picker.playing else None
        if playing != self._student.playing:
            self._student.playing = playing
            self._room.roster.save(self._student)

    def resume_detour(self, place: str, board: Board) -> None:
        if save := self._unopened.pop(DETOUR + place, None):
            game = offers.opened(save)
            self._stored[DETOUR + place] = game.record
            board.play_on(game)

    def keep_detour(self, place: str, board: Board) -> None:
        self._keep(DETOUR + place, board.detour.record if board.detour else None)

    def _keep(self, place: str, record: Record | None) -> None:
        if self._stored.get(place) is record:
            return
        if record is None:
            del self._stored[place]
            gone = "DELETE FROM side_games WHERE student = ? AND place = ?"
            self._room.store.write(gone, self._student.id, place)
        else:
            self._stored[place] = record
            row = self._student.id, place, saves.compact(saves.data_of(record))
            self._room.store.write("REPLACE INTO side_games VALUES (?, ?, ?)", *row)
