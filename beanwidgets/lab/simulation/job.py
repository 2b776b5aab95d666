"""A table to simulate, and its numbered games by the ordinary rules, with every answer checked."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...core import random
from ...core.definition.accelerators import Accelerators, Kernel, Played
from ...core.definition.results import UNFINISHED, Results, code_of
from ...core.errors import BeanError, BotError, show_position
from ...core.game import log
from ...core.game.base_game import BaseGame
from ...core.game.bots import Bot
from ...core.game.dealer import RandomDealer
from ...core.game.events import Redeal
from ...core.game.log import LogEntry
from ...core.game.record import Record
from ...core.game.referee import Referee
from ...core.game.rules import Position, Rules
from ...core.interrupts import uninterrupted
from ...core.probability.forecast import Work, finish

G = TypeVar("G", bound=BaseGame)

_EVENTS_AT_A_TIME = 10
_TRIES_FOR_AN_EXAMPLE = 20


class Job(NamedTuple):
    """`state` is the position to play on from, or None to deal afresh."""

    referee: Referee[Position]
    accelerators: Accelerators[Position, Rules[Position]]
    bots: tuple[Bot, ...]
    state: Position = None

    @classmethod
    def of(cls, game: BaseGame, *, from_here: bool = False) -> Job:
        record = game.record
        state = record.state if from_here else None
        return cls(record.referee, record.definition.accelerators, record.bots, state)

    def empty_results(self, n: int) -> Results:
        referee = self.referee
        if not referee.changed:
            return Results.empty(n, referee.players)
        # A user's rules may score in halves, or not at all.
        return Results.empty(n, len(referee.scores(referee.start())), np.float64)

    def kernel(self) -> Kernel[Position, Rules[Position]] | None:
        """The compiled module that can play this job, if there is one."""
        if not self.accelerators.has_kernel(self.referee.rules):
            return None
        try:
            with uninterrupted():
                kernel = self.accelerators.kernel()
        except (ImportError, OSError):
            return None
        return kernel if kernel.supports(self.referee.rules, self.bots) else None

    def is_warm(self) -> bool:
        """Whether the compiled path is ready to play at once."""
        kernel = self.kernel() if self.accelerators.kernel_is_loaded() else None
        return kernel is not None and kernel.is_warm(self.bots)

    def compiles_whole(self) -> bool:
        """Whether a kernel could play it with no user's bot to tabulate first."""
        return (
            self.accelerators.has_kernel(self.referee.rules)
            and all(map(self.accelerators.compiles, self.bots))
            and find_spec("numba") is not None
        )

    def refuse_endless(self, results: Results) -> None:
        """A game that was given up might have had a winner, so many such games hide too much."""
        given_up = int((results.ends == UNFINISHED).sum())
        if given_up > 3 + len(results.ends) / 100:
            self.refuse_given_up()

    def refuse_given_up(self) -> None:
        """Unless the rules themselves stop long games. A user's get a position, to show why."""
        reason = self.referee.seldom_ends()
        if reason and self.referee.changed and (state := self._far_along()) is not None:
            raise BeanError(f"{reason}\nOne game had got to {show_position(state)}")
        if reason:
            raise BeanError(reason)

    def _far_along(self) -> object:
        for seed in range(_TRIES_FOR_AN_EXAMPLE):
            last = finish(play_by_the_rules(self, seed))
            if self.referee.ending(last.state) is None:
                return last.state
        return None


def by_the_rules(job: Job, seed: int, games: NDArray[np.int64]) -> Work[Results]:
    """The games to which every quicker path is held."""
    return each_game(job, partial(play_by_the_rules, job), seed, games)


def each_game(
    job: Job, play: Callable[[int], Work[Played]], seed: int, games: NDArray[np.int64]
) -> Work[Results]:
    """`play` is given each game's own seed. A BotError gets the game's number as its `game`."""
    referee, results = job.referee, job.empty_results(len(games))
    key = random.stream(seed, random.GAMES)
    for row, number in enumerate(games.tolist()):
        try:
            last = yield from play(random.draw(key, number))
        except BotError as error:
            error.game = number
            raise
        results.ends[row] = end = code_of(referee.ending(last.state))
        results.lengths[row] = last.rounds
        if scores := referee.scores(last.state):
            results.scores[row] = scores[: results.scores.shape[1]]
        if end == UNFINISHED and referee.changed:
            job.refuse_endless(results.rows(slice(row + 1)))
    return results


def play_by_the_rules(
    job: Job, seed: int, each_round: Callable[[Position], object] | None = None
) -> Work[Played]:
    now = first = first_moment(job, seed)
    while True:
        yield
        stop = now.index + _EVENTS_AT_A_TIME
        now = log.run(job.referee, now, job.bots, None, began=first, until=stop)
        if now.index < stop:
            break
    for before, after in pairwise(now.line(first.index) if each_round else ()):
        if each_round and after.rounds > before.rounds:
            each_round(after.state)
    return Played(now.state, now.rounds, now.index - first.index)


def first_moment(job: Job, seed: int) -> LogEntry[Position]:
    """Where a game starts. Its length is counted from here."""
    if job.state is None:
        return log.begin(job.referee, seed, job.referee.dealer(seed))
    return log.extend(
        job.referee, LogEntry(job.state, RandomDealer.from_seed(seed), 0), Redeal(seed)
    )


def open_game(game: G, seed: int, number: int, *, from_here: bool) -> G:
    """Game `number` of a simulation as an ordinary game, played to its end."""
    record, own_seed = game.record, random.game_seed(seed, number)
    referee = record.referee
    if from_here:
        record = record.redealt(own_seed)
    else:
        record = Record.first(record.definition, referee, record.players, own_seed)
    try:
        last = log.run(referee, record.now, record.bots, None)
    except BotError as error:
        error.game = game.of(record.at(error.game))
        raise
    return with_steps_to_undo(game, record, last)


def with_steps_to_undo(game: G, record: Record, last: LogEntry[Position]) -> G:
    """The game at `last`, in which each move since `record` is an action of its own."""
    before, referee = record.now, record.referee
    for moment in last.line(before.index)[1:]:
        moment.opens_action = moment.mover is not None or referee.waits(before.state, record.people)
        before = moment
    return game.of(record.at(last))
