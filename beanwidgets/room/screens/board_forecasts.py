"""The forecasts for the board on one screen, which the room's workers make in the background."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...boards.board.activity import Board
from ...core.activity import View
from ..workers.pool import Follower, Outcome, WorkerPool

#: For each call that is under way, how to stop it.
_Running = dict[object, Callable[[], None]]


class BoardForecasts:
    def __init__(self, workers: WorkerPool, redraw: Callable[[], None]) -> None:
        self._workers, self._redraw = workers, redraw
        self._question: object = None
        self._running: _Running = {}

    def traits(self, board: Board | None) -> View:
        """What is known so far. Anything else that this board wants is asked for."""
        self.follow(board)
        background = board.background if board else None
        return {
            "forecast": background.forecast if background else None,
            "ahead": background.ahead if background else None,
            "working": bool(self._running),
        }

    def follow(self, board: Board | None) -> None:
        question = board.question if board else None
        if question is self._question:
            return
        before, self._running, self._question = self._running, {}, question
        for call, hear in board.background_calls() if board else []:
            follower = Follower(hear, partial(self._call_ended, self._running, call.key))
            self._running[call.key] = self._workers.start(call, follower)
        # Only now, so that work that is still wanted goes on. Each refers to `before`, and would
        # keep its copy of the game until a full collection if it were left there.
        while before:
            _, stop = before.popitem()
            stop()

    def _call_ended(self, running: _Running, key: object, outcome: Outcome) -> None:
        running.pop(key, None)
        self._redraw()
