"""One game, whose people each have a screen of their own."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace

from ...boards.board.activity import Board
from ...boards.character_names import as_told, bot_label
from ...boards.game import GAMES, Game
from ...boards.views import BoardView, ChangeScreen, Company, ReviewCommand, ReviewView
from ...classroom.lessons.tasks.playing import PLAYER
from ...core.activity import Command, Refused, Viewer
from ...core.commands import fits, read_command
from ...core.game.players import Player, distinct
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.offload import NotesChanges
from ...core.text.words import tr
from ...core.views import Reply
from .plans import Plan


class GameTable(NotesChanges):
    """One shared game. Each student has their own board, for their own review and chances."""

    lasting = ("plan", "game", "ready", "rematch")

    def __init__(self, id: int, plan: Plan, changed: Callable[[GameTable], None]) -> None:
        self.id, self.plan, self._changed = id, plan, changed
        self.game: Game[Position] | None = None
        #: Where everybody acts at once: the number of events so far, and the seats that have.
        self.ready: tuple[int, list[int]] = (0, [])
        #: The table that "Play again" leads to.
        self.rematch: int | None = None
        #: The people whom the others are waiting for, and at what moment of the game.
        self._awaited: tuple[object, list[int]] = (None, [])
        self._awaited_since = time.monotonic()
        self.boards: dict[int, Board] = {}

    def begin(self, game: Game[Position]) -> None:
        self.game = game
        game.session.watchers.append(lambda: self._changed(self))

    @staticmethod
    def dealt(plan: Plan, names: list[str]) -> Game[Position]:
        game = GAMES[plan.game][0].going_on_from(plan.dealt(names))
        game.session.since = 0  # A board shows the deal, and a bot's opening turn.
        return game

    @property
    def started(self) -> Game[Position]:
        if self.game is None:
            raise Refused(tr("This game has not begun yet."))
        return self.game

    @property
    def alone(self) -> bool:
        return sum(chair.student is not None for chair in self.plan.chairs) == 1

    def board_of(self, seat: int, changed: Callable[[], None]) -> Board:
        if seat not in self.boards:
            board = self.boards[seat] = Board(self.started)
            board.go_by_position()
            board.watchers.append(changed)
        return self.boards[seat]

    def put_board_away(self, seat: int) -> None:
        if board := self.boards.pop(seat, None):
            board.close()

    def _ready(self) -> list[int]:
        at, seats = self.ready
        return seats if at == self.started.record.now.index else []

    def slow_seats(self, seconds: float, *, paused: bool) -> list[int]:
        """Those who have kept somebody else waiting for that long. It must be asked often."""
        if self.game is None or self.game.over:
            return []
        record = self.game.record
        prompt = record.definition.presenter.prompt
        due = [
            s for s in record.people if s not in self._ready() and prompt(record, frozenset([s]))
        ]
        awaited = record.now, due if len(due) < len(record.people) else []
        if paused or awaited != self._awaited:
            self._awaited, self._awaited_since = awaited, time.monotonic()
        return awaited[1] if time.monotonic() - self._awaited_since > seconds else []

    def view(self, seat: int) -> BoardView | ReviewView:
        board = self.boards[seat]
        if board.detour is not None:
            replay = board.view(PLAYER)
            if replay["kind"] == "board":
                replay["setup"] = None
            return replay
        view = board.view(Viewer(frozenset([seat])))
        if view["kind"] == "board":
            view["setup"], view["undo"] = None, view["undo"] and self.alone
            view["status"] = _as_you(self.started.record, seat).status
            view["guessable"] &= self.alone
            view["company"] = Company(seat=seat, alone=self.alone, ready=self._ready())
            if seat in self._ready():
                view["turn"], view["moves"] = "wait", []
        return view

    def handle(self, seat: int, command: Command) -> Reply | None:
        board, record = self.boards[seat], self.started.record
        action = read_command(command, board.commands)
        if action in ("new", "again"):
            raise Refused(tr("That would change the game for everybody at this table."))
        if "faces" in command:
            raise Refused(tr("At this table, everybody plays on their own screen."))
        if (
            board.detour is not None
            or action == "review"
            or fits(command, ReviewCommand | ChangeScreen)
        ):
            return board.handle(PLAYER, command)  # These change nothing on anybody else's screen.
        if action == "carry_on" or (action in ("undo", "guess", "step") and not self.alone):
            raise Refused(tr("That would change the game for everybody at this table."))
        joint = record.definition.presenter.joint_command(record)
        if joint is None or action != joint["action"]:
            return board.handle(Viewer(frozenset([seat])), command)
        if command["rev"] == record.now.index:
            if command.keys() - {"rev", *joint}:
                raise Refused(tr("At this table, everybody plays on their own screen."))
            if seat not in record.people:
                raise Refused(tr("A bot is playing for you. Take your seat back first."))
            self._get_ready(seat, command)
        return None

    def _get_ready(self, seat: int, command: Command) -> None:
        game = self.started
        ready = sorted({*self._ready(), seat})
        if game.record.people <= set(ready):
            self.boards[seat].handle(PLAYER, command)
            self.ready = (0, [])
        else:
            self.ready = game.record.now.index, ready
        self._changed(self)

    # Changing who is in a seat

    def stand_in(self, seat: int) -> None:
        """The default bot plays on for a student, and makes any move that was awaited."""
        game = self.started
        record, bot = game.record, game.record.definition.bots.default
        if record.ending or seat not in record.people:
            return
        if record.people == {seat}:
            raise Refused(tr("Nobody else is playing at this table, so the game can wait."))
        players = _with(record, seat, Player(record.names.in_python[seat], bot))
        record.definition.bots.check_table(
            record.referee, record.definition.bots.standing_in(players)
        )
        # On a copy, so that nothing has changed if a bot's move has to be waited for.
        after = game.going_on_from(replace(record, players=players))
        if after.record.people <= set(self._ready()):
            presenter = record.definition.presenter
            presenter.perform(after, presenter.joint_command(after.record))
            self.ready = (0, [])
        self.plan.chairs[seat].bot = bot_label(bot)
        if after.record.now is record.now:
            game.session.commit(after.record)
        else:
            game.session.add_action(after.record)

    def take_back(self, seat: int) -> None:
        record = self.started.record
        if not record.ending:
            self.plan.chairs[seat].bot = None
            players = _with(record, seat, Player(record.names.in_python[seat]))
            self.started.session.commit(replace(record, players=players))

    def rename(self, seat: int, name: str) -> None:
        record = self.started.record
        others = {other for place, other in enumerate(record.names.in_python) if place != seat}
        player = record.players[seat]._replace(name=distinct(name, others))
        self.started.session.commit(replace(record, players=_with(record, seat, player)))
        for replay in filter(None, (board.branch for board in self.boards.values())):
            player = replay.record.players[seat]._replace(name=player.name)
            replay.session.commit(
                replace(replay.record, players=_with(replay.record, seat, player))
            )


def _as_you(record: Record, seat: int) -> Record:
    """To be told to the person in that seat."""
    if seat in record.people:
        record = replace(record, players=_with(record, seat, Player("You")))
    return as_told(record)


def _with(record: Record, seat: int, player: Player) -> tuple[Player, ...]:
    return (*record.players[:seat], player, *record.players[seat + 1 :])
