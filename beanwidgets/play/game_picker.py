"""A title screen: several games and the puzzles, of which one at a time is open."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, cast, get_args

from ..boards import setup_forms
from ..boards.board.activity import Board
from ..boards.board.help import HelpSettings
from ..boards.views import BoardView, GameChoice, ReviewView, Start
from ..core.activity import Activity, Command, Refused, View, Viewer
from ..core.commands import fits
from ..core.errors import BeanError
from ..core.game.base_game import BaseGame
from ..core.game.fingerprint import digest
from ..core.game.record import Record
from ..core.text.words import listing, tr
from ..core.views import Reply
from .views import (
    GamePickerCommand,
    GamePickerView,
    GoBack,
    OpenPuzzle,
    PutAway,
    PuzzleChoice,
    PuzzleView,
    Result,
)


class OfferedPuzzle(NamedTuple):
    choice: PuzzleChoice
    start: Callable[[], Activity]


class GamePicker(Activity):
    commands = get_args(GamePickerCommand)

    def __init__(self, games: Sequence[BaseGame], puzzles: Sequence[OfferedPuzzle]) -> None:
        super().__init__()
        self.boards = [Board(game) for game in games]
        self.playing: Board | None = None
        self._puzzles = {puzzle.choice["id"]: puzzle for puzzle in puzzles}
        self._puzzle: Activity | None = None
        #: The id of the puzzle that is open.
        self.puzzle_id = ""
        self._started: set[Board] = set()
        self._help = HelpSettings()
        for board in self.boards:
            board.watchers.append(self.changed)
            board.report = lambda words: self.report(words)

    def set_help(self, wanted: HelpSettings) -> None:
        self._help = wanted
        if self.playing:
            self.playing.set_help(wanted)

    def restore(self, started: Collection[int], playing: int | None) -> None:
        """Put things back as a server had them. Games go by their places."""
        self._started = {self.boards[place] for place in started}
        self.playing = None if playing is None else self.boards[playing]

    @property
    def playing_key(self) -> str | None:
        return self.playing.game.record.definition.key if self.playing else None

    def has_started(self, board: Board) -> bool:
        return board in self._started

    def view(self, viewer: Viewer) -> GamePickerView:
        if opened := self.playing or self._puzzle:
            board = cast("BoardView | ReviewView | PuzzleView", opened.view(viewer))
            return GamePickerView(
                kind="shelf", games=[], puzzles=[], board=board, result=self._result()
            )
        games = list(map(self._choice, self.boards))
        puzzles = [puzzle.choice for puzzle in self._puzzles.values()]
        return GamePickerView(kind="shelf", games=games, puzzles=puzzles, board=None, result=None)

    def _result(self) -> Result | None:
        if self.playing is None or self.playing.detour:
            return None
        record = self.playing.game.record
        return record.ending and Result(id=digest(record.seed), winners=list(record.ending.winners))

    def _choice(self, board: Board) -> GameChoice:
        record = board.game.record
        return GameChoice(
            game=record.definition.presenter.look,
            title=record.definition.title,
            setup=setup_forms.setup(record),
            under_way=board in self._started and not (board.detour or board.game).over,
        )

    def side_values(self, viewer: Viewer) -> View:
        values = self.playing.side_values(viewer) if self.playing else {}
        return {name: values.get(name) for name in ("forecast", "ahead")}

    def stand_in(self) -> dict[str, str]:
        return {"text/plain": listing(board.game.record.definition.title for board in self.boards)}

    @property
    def working(self) -> bool:
        return self.playing is not None and self.playing.working

    def think(self) -> None:
        if self.playing:
            self.playing.think()

    def close(self) -> None:
        for board in self.boards:
            board.close()
        super().close()

    def handle(self, viewer: Viewer, command: Command) -> Reply | None:
        if not fits(command, GamePickerCommand):
            # With no board, it was meant for one that has just been put away.
            opened = self.playing or self._puzzle
            return opened.handle(viewer, command) if opened else None
        if not viewer.teaches:
            raise Refused(tr("That changes the game for everybody, so only the teacher can do it."))
        return super().handle(viewer, command)

    def _on_start(self, viewer: Viewer, command: Start) -> None:
        board = self._board_at(command["place"])
        board.start(setup_forms.as_chosen(board.game.record, command))
        self._open(board)

    def _on_go_back(self, viewer: Viewer, command: GoBack) -> None:
        self._open(self._board_at(command["place"]))

    def _on_open_puzzle(self, viewer: Viewer, command: OpenPuzzle) -> None:
        self.open_puzzle(command["puzzle"])

    def open_puzzle(self, id: str) -> None:
        if id not in self._puzzles:
            raise BeanError(tr("That game is not on offer. Reload the page."))
        self.playing, self._puzzle, self.puzzle_id = None, self._puzzles[id].start(), id
        self._puzzle.watchers.append(self.changed)
        self.changed()

    def open_deal(self, first: Record) -> None:
        """Begin this game, or carry on with it if it has been begun and not finished."""
        board = next(b for b in self.boards if b.game.record.definition is first.definition)
        begun = (
            record
            for record in (board.game.record, *board.earlier.unfinished)
            if (record.seed, record.rules, record.bots) == (first.seed, first.rules, first.bots)
        )
        record = next((record for record in begun if not record.ending), first)
        if record is not board.game.record:
            board.start(record)
        self._open(board)

    def _on_put_away(self, viewer: Viewer, command: PutAway) -> None:
        self.put_away()

    def put_away(self) -> None:
        if self.playing:
            session = self.playing.game.session
            session.since = session.record.now.index  # Coming back shows no flip a second time.
        self.playing, self._puzzle, self.puzzle_id = None, None, ""
        self.changed()

    def _board_at(self, place: int) -> Board:
        if place not in range(len(self.boards)):
            raise BeanError(tr("That game is not on offer. Reload the page."))
        return self.boards[place]

    def _open(self, board: Board) -> None:
        self.playing, self._puzzle, self.puzzle_id = board, None, ""
        self._started.add(board)
        board.set_help(self._help)
