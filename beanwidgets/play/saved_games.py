"""Keeping one person's own games: the title screen's, and those played on from a review."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from itertools import zip_longest

from ..boards.board.activity import Board
from ..boards.board.earlier_games import MOST as MOST_EARLIER
from ..boards.game import GAMES, Game
from ..boards.load import game_from
from ..core.game.record import Record
from ..core.game.rules import Position
from ..core.storage import saves
from . import offers
from .game_picker import GamePicker
from .puzzle_activity import for_the_title_screen

#: A game played on from a review is kept under this, and the place of its board.
DETOUR = "detour from "
_EARLIER = "unfinished "


def opened(save: str) -> Game[Position]:
    """A stored game, whose last action is shown again: its player may never have seen it."""
    game = game_from(json.loads(save), "A stored game")
    if first := game.record.last_action:
        game.session.since = first.index - 1
    return game


class SavedGames:
    """`saved` has each save by the name of its place. `write` keeps one, or with None drops it."""

    def __init__(self, saved: Mapping[str, str], write: Callable[[str, str | None], None]) -> None:
        self._unopened, self._write = dict(saved), write
        #: What has been written, by place.
        self._stored: dict[str, Record] = {}

    def open_picker(self, playing: str | None) -> GamePicker:
        """`playing` is the key of the game to show."""
        games, keys = [], list(GAMES)
        for key, (kind, _) in GAMES.items():
            if key in self._unopened:
                games.append(opened(self._unopened.pop(key)))
                self._stored[key] = games[-1].record
            else:
                # Start deals another in its place.
                games.append(kind.of(offers.for_a_newcomer(key)))
        picker = GamePicker(games, for_the_title_screen())
        started = [place for place, key in enumerate(keys) if key in self._stored]
        picker.restore(
            started, keys.index(playing) if playing in self._stored and playing else None
        )
        for board in picker.boards:
            board.go_by_position()
            start = f"{_EARLIER}{board.game.record.definition.key} "
            for place in sorted((p for p in self._unopened if p.startswith(start)), reverse=True):
                self._stored[place] = opened(self._unopened.pop(place)).record
                board.earlier.keep(self._stored[place])
        return picker

    def keep_picker(self, picker: GamePicker) -> None:
        for board in filter(picker.has_started, picker.boards):
            self._keep(board.game.record.definition.key, board.game.record)
            for number, record in zip_longest(range(MOST_EARLIER), board.earlier.unfinished):
                self._keep(f"{_EARLIER}{board.game.record.definition.key} {number:02}", record)

    def resume_detour(self, place: str, board: Board) -> None:
        if save := self._unopened.pop(DETOUR + place, None):
            game = opened(save)
            self._stored[DETOUR + place] = game.record
            board.play_on(game)

    def keep_detour(self, place: str, board: Board) -> None:
        self._keep(DETOUR + place, board.detour.record if board.detour else None)

    def _keep(self, place: str, record: Record | None) -> None:
        if self._stored.get(place) is record:
            return
        if record is None:
            del self._stored[place]
            self._write(place, None)
        else:
            self._stored[place] = record
            self._write(place, saves.compact(saves.data_of(record)))
