"""Playing numbered games from one position, by whichever path is quickest.

Game `i` depends on the seed and `i` alone, so every path and every split of the work agrees.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ...core import compiling_ahead
from ...core.definition.accelerators import KernelPlayer, SampleSizes
from ...core.definition.results import UNSETTLED, Results
from ...core.errors import BotError
from ...core.game.bots import Impure, NotCompiled
from ...core.interrupts import uninterrupted
from ...core.probability.forecast import Work, finish
from .. import outside_values
from .direct_play import DirectPlay
from .job import Job, each_game

#: So many events are played directly, to learn how long games are and what the bots change.
_TRIAL_EVENTS = 2000
#: With fewer events than this to come, playing directly is quicker than loading the compiler.
_WORTH_A_TABLE = 300_000


class Engine:
    """`expected` is how many games are likely to be asked for. With 0, nothing is compiled.

    With `tabulating`, that number is no guess, so a user's positions may be listed as they come up.
    """

    def __init__(self, job: Job, expected: int, *, tabulating: bool = False) -> None:
        self.job, self.note, self._expected = job, "", expected
        self._direct = DirectPlay(job)
        worth_it = expected > job.accelerators.few_games or job.is_warm()
        kernel = job.kernel() if worth_it else None
        self.fast: KernelPlayer | None = None
        try:
            self.fast = None if kernel is None else kernel.Player(self._direct.start, job.bots)
        except NotCompiled as reason:
            self.note = str(reason)
        #: Until the trial is over: all that the rules and the bots read, as it was at first.
        self._before_the_trial = None
        if tabulating and job.referee.changed and self._direct.has_no_secrets:
            self._before_the_trial = outside_values.read_by(job.referee.rules, *job.bots)

    @classmethod
    def for_a_player(cls, job: Job, expected: int) -> Engine:
        """For a hint or a review, which does not wait for what is being compiled elsewhere."""
        return cls(job, 0 if compiling_ahead.is_under_way() else expected)

    @classmethod
    def without_waiting(cls, job: Job) -> Engine:
        """For a board: nothing is compiled, and no user's bot is tabulated."""
        engine = cls(job, 0)
        if engine.compiled and not job.compiles_whole():
            engine.fast = None
        return engine

    @property
    def compiled(self) -> bool:
        return self.fast is not None

    @property
    def effort(self) -> SampleSizes:
        accelerators = self.job.accelerators
        return accelerators.compiled if self.compiled else accelerators.by_the_rules

    def play(self, seed: int, games: NDArray[np.int64]) -> Results:
        """Raises BotError, with the number of the first game that fails as its `game`."""
        return finish(self.work(seed, games))

    def work(self, seed: int, games: NDArray[np.int64]) -> Work[Results]:
        """`play`, a little at a time."""
        if self._before_the_trial is not None and self._direct.events >= _TRIAL_EVENTS:
            self._end_the_trial()
        if self.fast is not None:
            try:
                results = yield from self.fast.play(seed, games)
                self.fast.check()
            except Impure as impure:
                self.fast, self.note = None, f"{impure} Its games were played the slow way."
            except BotError:
                pass  # The rules will meet the same failure, in a game that can be reopened.
            else:
                hard = np.flatnonzero(results.ends == UNSETTLED)
                if len(hard):
                    results.put(hard, (yield from self._directly(seed, games[hard])))
                return results
        return (yield from self._directly(seed, games))

    def _directly(self, seed: int, games: NDArray[np.int64]) -> Work[Results]:
        return each_game(self.job, self._direct.play, seed, games)

    def _end_the_trial(self) -> None:
        """A table asks each question once. That would not do for code that keeps notes."""
        job, direct, before = self.job, self._direct, self._before_the_trial
        self._before_the_trial = None
        to_come = (self._expected - direct.games) * direct.events / direct.games
        if to_come < _WORTH_A_TABLE or before is None or before.has_luck:
            return
        if outside_values.read_by(job.referee.rules, *job.bots).values != before.values:
            return
        try:
            with uninterrupted():
                from .table_player import TablePlayer
        except (ImportError, OSError):
            return
        self.fast = TablePlayer(job, direct.start, before, direct.events / direct.games, to_come)
