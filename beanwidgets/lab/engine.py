"""Playing numbered games from one position, by whichever path is quickest.

Game `i` depends on the seed and `i` alone, so every path and every split of the work agrees.
"""

from __future__ import annotations

import importlib
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..catalog import GAMES
from ..core import log, random
from ..core.bots import Bot, Impure, is_built_in
from ..core.errors import BotError
from ..core.forecast import Work, finish
from ..core.game import Game
from ..core.happenings import Redeal
from ..core.interrupts import uninterrupted
from ..core.log import Moment
from ..core.record import Record
from .results import TIE, UNSETTLED, Results

#: Up to this many games, the ordinary rules finish before a compiler has started.
_FEW = {"jumble": 2000, "moonbeans": 30}
_EVENTS_AT_A_TIME = 10


class Job(NamedTuple):
    """`state` is the position to play on from, or None to deal afresh."""

    key: str
    referee: Any
    bots: tuple[Bot, ...]
    state: Any = None

    @classmethod
    def of(cls, game: Game[Any], *, from_here: bool = False) -> Job:
        return cls(game.key, game._record.referee, game._bots, game.state if from_here else None)


def kernel_for(job: Job) -> Any:
    """The compiled module that can play this job, or None."""
    try:
        with uninterrupted():
            module = importlib.import_module(f"{__package__}.kernels.{job.key}")
    except (ImportError, OSError):
        return None
    return module if module.supports(job.bots) else None


def is_warm(job: Job) -> bool:
    """Whether the compiled path is ready to play at once."""
    module = sys.modules.get(f"{__package__}.kernels.{job.key}")
    return bool(module and module.supports(job.bots) and module._play.signatures)


def is_ready(job: Job) -> bool:
    """Whether it is warm, and has no user's bot to tabulate first."""
    return is_warm(job) and all(map(is_built_in, job.bots))


class Engine:
    """`expected` is how many games are likely to be asked for. With 0, nothing is compiled."""

    def __init__(self, job: Job, expected: int) -> None:
        self.job, self.note = job, ""
        module = kernel_for(job) if expected > _FEW[job.key] or is_warm(job) else None
        state = job.referee.start() if job.state is None else job.state
        self._fast = module and module.Player(state, job.bots)

    @classmethod
    def without_waiting(cls, job: Job) -> Engine:
        """For a board: nothing is compiled, and no user's bot is tabulated."""
        engine = cls(job, 0)
        if not is_ready(job):
            engine._fast = None
        return engine

    @property
    def compiled(self) -> bool:
        return self._fast is not None

    def play(self, seed: int, games: NDArray[np.int64]) -> Results:
        """Raises BotError, with the number of the first game that fails as its `game`."""
        return finish(self.work(seed, games))

    def work(self, seed: int, games: NDArray[np.int64]) -> Work[Results]:
        """`play`, a little at a time."""
        if self._fast is not None:
            try:
                results: Results = yield from self._fast.play(seed, games)
                self._fast.check()
            except Impure as impure:
                self._fast, self.note = None, f"{impure} Its games were played the slow way."
            except BotError:
                pass  # The rules will meet the same failure, in a game that can be reopened.
            else:
                hard = np.flatnonzero(results.ends == UNSETTLED)
                results.put(hard, (yield from _by_the_rules(self.job, seed, games[hard])))
                return results
        return (yield from _by_the_rules(self.job, seed, games))


def by_the_rules(job: Job, seed: int, games: NDArray[np.int64]) -> Results:
    return finish(_by_the_rules(job, seed, games))


def _by_the_rules(job: Job, seed: int, games: NDArray[np.int64]) -> Work[Results]:
    results = Results.empty(len(games), job.referee.players)
    for row, number in enumerate(games.tolist()):
        first = first_moment(job, random.game_seed(seed, number))
        try:
            last = yield from _play_out(job, first)
        except BotError as error:
            error.game = number
            raise
        record_game(job, results, row, first, last)
    return results


def _play_out(job: Job, now: Moment[Any]) -> Work[Moment[Any]]:
    began = now
    while True:
        yield
        stop = now.index + _EVENTS_AT_A_TIME
        now = log.run(job.referee, now, job.bots, None, began=began, until=stop)
        if now.index < stop:
            return now


def record_game(
    job: Job, results: Results, row: int, first: Moment[Any], last: Moment[Any]
) -> None:
    after = GAMES[job.key]._of(Record(job.referee, (), 0, last))
    if outcome := after._outcome:
        results.ends[row] = sum(1 << seat for seat in outcome.winners) | TIE * outcome.tie
    results.lengths[row] = last.rounds - first.rounds
    results.scores[row] = after.scores


def first_moment(job: Job, seed: int) -> Moment[Any]:
    if job.state is None:
        return log.begin(job.referee, seed, job.referee.dealer(seed))
    unused: Any = None
    return log.extend(job.referee, Moment(job.state, unused, 0), Redeal(seed))


def open_game(game: Game[Any], seed: int, number: int, *, from_here: bool) -> Game[Any]:
    """Game `number` of a simulation as an ordinary game, played to its end."""
    record, own_seed = game._record, random.game_seed(seed, number)
    if from_here:
        record = record.at(log.extend(record.referee, record.now, Redeal(own_seed)))
    else:
        record = game._first_record(record.referee, record.players, own_seed)
    replayed = game._of(record)
    try:
        now = log.run(record.referee, record.now, game._bots, None)
    except BotError as error:
        error.game = game._of(record.at(error.game))
        raise
    # Each move is an action of its own, so that undo steps back through the game.
    for moment in now.line(record.now.index + 1) if now is not record.now else ():
        before = moment.before.state if moment.before else None
        moved = record.referee.to_act(before) is not None
        moment.opens_action = moved or record.referee.waits(before, frozenset())
    replayed._record = record.at(now)
    return replayed
