"""Playing a user's game by walking its table of positions in a kernel."""

from __future__ import annotations

import threading
import time

import numpy as np
from numpy.typing import NDArray

from ...core import random
from ...core.definition.results import UNSETTLED, Results
from ...core.errors import TooBig
from ...core.game.referee import MAX_EVENTS
from ...core.game.rules import Position
from ...core.probability.forecast import Work
from ...core.random import BOTS, DEALER
from ..outside_values import OutsideValues
from ..solver_limits import SIMULATION, MemoryWatch
from .compiled import draw, helper, kernel, stream
from .job import Job
from .pace import Pace
from .position_table import (
    BY_A_BOT,
    COUNT,
    DRAWS,
    FIRST,
    MOST_PASSED,
    MOVES,
    ROUNDS,
    UNKNOWN,
    Arrays,
    PositionTable,
)

#: The columns of a cursor, which is where a game has got to. STEP is the one that it is stuck at.
_DRAWS, _MOVES, _ROUNDS, _LINK, _STEP = range(5)
#: Adding a step to the table takes about as long as playing this many events directly.
_EVENTS_IN_A_STEP = 10
#: The same, for starting the kernel again.
_EVENTS_IN_A_PASS = 50
#: Until the table pays its way, it may cost this share of what playing directly would.
_GAMBLE = 0.25
_STEPS_AT_A_TIME = 200
_CHECKING_SHARE, _FEWEST_CHECKS, _MOST_CHECKS = 0.03, 3, 300
#: A thread keeps its last table for the next run, unless it has more positions than this.
_MOST_KEPT = 100_000

_last = threading.local()


@helper
def _part(link: int, start: int, stop: int) -> int:
    return link >> start & (1 << stop - start) - 1


@kernel
def _walk(
    key: np.uint64,
    games: NDArray[np.int64],
    cursors: NDArray[np.int64],
    table: Arrays,
    results: Results,
) -> None:
    """Move each game on from its cursor, to its end or to a step that has not been taken."""
    steps, endings = table
    for row in range(len(games)):
        seed = draw(key, games[row])
        luck, choices = stream(seed, DEALER), stream(seed, BOTS)
        draws, moves = cursors[row, _DRAWS], cursors[row, _MOVES]
        rounds, link, step = cursors[row, _ROUNDS], cursors[row, _LINK], UNKNOWN
        while draws + moves < MAX_EVENTS:
            first, count = _part(link, FIRST, COUNT), _part(link, COUNT, BY_A_BOT)
            if not count:
                break
            number = draw(choices, moves) if link >> BY_A_BOT & 1 else draw(luck, draws)
            # This is the step itself if all are equally likely, and otherwise near it.
            step = first + ((number >> 21) * count >> 32)
            while number >= steps[step, 0]:
                step += 1
            while (number < steps[step - 1, 0]) & (step > first):
                step -= 1
            if steps[step, 1] == UNKNOWN:
                break
            link, step = steps[step, 1], UNKNOWN
            draws += link >> DRAWS & MOST_PASSED
            moves += link >> MOVES & MOST_PASSED
            rounds += link >> ROUNDS
        cursors[row, _STEP] = step
        if step != UNKNOWN or draws + moves >= MAX_EVENTS:
            cursors[row, _DRAWS], cursors[row, _MOVES] = draws, moves
            cursors[row, _ROUNDS], cursors[row, _LINK] = rounds, link
            results.ends[row] = UNSETTLED
        else:
            ending = _part(link, FIRST, COUNT)
            results.ends[row], results.lengths[row] = endings[ending, 0], rounds
            for seat in range(results.scores.shape[1]):
                results.scores[row, seat] = endings[ending, 1 + seat]


class TablePlayer:
    """Games are left unsettled once the table is full, or is costing more than it saves.

    `events_each` is about how long a game is, and `to_come` how many events will be asked for.
    """

    def __init__(
        self, job: Job, start: Position, read: OutsideValues, events_each: float, to_come: float
    ) -> None:
        self._job, self._start, self._events_each = job, start, events_each
        self._scores = job.empty_results(0).scores.shape[1]
        self._key = (job.referee.players, read.values) if read.is_complete else None
        is_the_same = self._key is not None and getattr(_last, "key", None) == self._key
        self.table: PositionTable = _last.table if is_the_same else PositionTable(self._scores)
        _last.key = _last.table = None
        #: What may yet be spent on the table, in events.
        self._credit = _GAMBLE * to_come
        self._pace, self._memory, self._seconds = Pace(), MemoryWatch(), 0.0

    def play(self, seed: int, games: NDArray[np.int64]) -> Work[Results]:
        began, key = time.perf_counter(), np.uint64(random.stream(seed, random.GAMES))
        _last.key = _last.table = None  # Until it has passed its check.
        cursors = np.zeros((len(games), 5), np.int64)
        cursors[:, _LINK] = self.table.link_to(self._job, self._start)
        results = yield from self._walk(key, games, cursors)
        rows = np.flatnonzero(cursors[:, _STEP] != UNKNOWN)
        cursors = cursors[rows]
        while len(rows) and (yield from self._take_steps(cursors)):
            results.put(rows, (yield from self._walk(key, games[rows], cursors)))
            stuck = cursors[:, _STEP] != UNKNOWN
            rows, cursors = rows[stuck], cursors[stuck]
        self._credit += (len(games) - len(rows)) * self._events_each
        self._seconds = time.perf_counter() - began
        return results

    def check(self) -> None:
        """Raises Impure if a bot has changed its mind."""
        until = time.perf_counter() + _CHECKING_SHARE * self._seconds
        for done in range(_MOST_CHECKS):
            if done >= _FEWEST_CHECKS and time.perf_counter() > until:
                break
            self.table.check_next(self._job)
        if self.table.positions <= _MOST_KEPT:
            _last.key, _last.table = self._key, self.table

    def _walk(
        self, key: np.uint64, games: NDArray[np.int64], cursors: NDArray[np.int64]
    ) -> Work[Results]:
        results = Results.empty(len(games), self._scores, np.float64)

        def piece(rows: slice) -> None:
            _walk(key, games[rows], cursors[rows], self.table.arrays, results.rows(rows))

        yield from self._pace.play(piece, len(games))
        return results

    def _take_steps(self, cursors: NDArray[np.int64]) -> Work[bool]:
        """Those that games are stuck at. False if the table must grow no more."""
        for done, step in enumerate(np.unique(cursors[:, _STEP]).tolist()):
            if done % _STEPS_AT_A_TIME == 0:
                yield
                if not self._may_grow():
                    return False
            self.table.take_step(self._job, step)
            self._credit -= _EVENTS_IN_A_STEP
        self._credit -= _EVENTS_IN_A_PASS
        return True

    def _may_grow(self) -> bool:
        table = self.table
        try:
            self._memory.check()
        except TooBig:
            return False
        has_room = table.positions < SIMULATION.positions and table.steps < SIMULATION.steps
        return has_room and self._credit > 0
