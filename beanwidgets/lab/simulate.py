"""Many games at once."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from types import MappingProxyType
from typing import Any

from ..core.arguments import explain_bad_call, flag, weight_of, whole
from ..core.definition.results import UNFINISHED
from ..core.errors import BeanError, BotError, show
from ..core.game.base_game import BaseGame
from ..core.game.players import Player
from ..core.game.record import Record
from ..core.game.rules import Rules
from ..core.random import read_seed
from .simulation import batches
from .simulation.job import Job, open_game
from .simulation.progress_bars import Watcher
from .simulation.recording import BYTES_EACH, Recorded, Recorder, read_functions
from .simulation.runs import Runs

MAX_BYTES = 2_000_000_000


@explain_bad_call
def simulate(
    game: BaseGame,
    n: int,
    *,
    seed: int | str | None = None,
    executor: object = None,
    from_here: bool = False,
    max_seconds: float | None = None,
    progress: bool = True,
    record: Mapping[str, Callable[[Any], object]] | None = None,
) -> Runs:
    """Play `n` games with this game's settings and players. The default bot stands in for people.

    `from_here` plays on from its position. An interrupt, or `max_seconds`, returns the games
    finished so far, marked as partial. `executor` spreads the work, and changes no result.
    `record` is {name: function}: what each says of a finished game is a column of `to_frame()`.
    """
    game, functions = read_game(game).copy(), read_functions(record)
    n = room_for(n, game, columns=len(functions))
    number, from_here = read_seed(seed), flag(from_here, "from_here")
    deadline = deadline_in(max_seconds)
    if from_here and game.over:
        raise BeanError("This game is over, so there is nothing to play on. Leave from_here out.")
    with closing(Watcher(n, shown=progress)) as watcher:
        return play_run(game, n, number, executor, watcher, deadline, from_here, functions)


def play_run(
    game: BaseGame,
    n: int,
    seed: int,
    executor: object,
    watcher: Watcher,
    deadline: float = math.inf,
    from_here: bool = False,
    functions: Mapping[str, Callable[[Any], object]] = MappingProxyType({}),
) -> Runs:
    """`simulate`, once its arguments have been read."""
    job = Job.of(game, from_here=from_here)
    to_play = Recorder(game, from_here, dict(functions)) if functions else job
    source = batches.source(to_play, n, seed, executor)
    results, done, interrupted = job.empty_results(n), 0, False
    rows: Recorded = []
    try:
        with closing(source):
            for batch in source:
                if batch is not None:
                    if batch.failure:
                        _report(game, seed, from_here, *batch.failure)
                    size = len(batch.results.ends)
                    results.put(slice(done, done + size), batch.results)
                    rows += batch.recorded
                    done += size
                    watcher.played(size, batch.note)
                    if job.referee.changed and (batch.results.ends == UNFINISHED).any():
                        job.refuse_endless(results.rows(slice(done)))
                if done and time.monotonic() > deadline:
                    break
    except KeyboardInterrupt:
        interrupted = True
    recorded = {name: [row[i] for row in rows[:done]] for i, name in enumerate(functions)}
    played = results.rows(slice(done))
    return Runs(game, seed, from_here, played, n, interrupted=interrupted, recorded=recorded)


def read_game(game: object) -> BaseGame:
    if not isinstance(game, BaseGame):
        hint = " Make one from your rules with bw.Game(...)." if isinstance(game, Rules) else ""
        raise BeanError(f"The first argument must be a game, not {show(game)}.{hint}")
    return game


def new_table(game: BaseGame, players: tuple[Player, ...]) -> BaseGame:
    """A game with the same settings and these players, to simulate."""
    record = game.record
    first = Record.first(record.definition, record.referee, players, 0)
    record.definition.bots.check_table(first.referee, first.bots)
    return game.of(first)


def room_for(n: object, game: BaseGame, copies: int = 1, columns: int = 0) -> int:
    """`n` as a number of games, if their results fit in memory."""
    n = whole(n, "n, the number of games,", 1, 10**18)
    room = MAX_BYTES
    try:
        import psutil

        room = min(room, psutil.virtual_memory().available // 2)
    except ImportError:
        pass
    each = sum(column.nbytes for column in Job.of(game).empty_results(1)) + BYTES_EACH * columns
    most = room // (each * copies)
    if n > most:
        raise BeanError(
            f"The results of {n:,} games would not fit in memory: the limit here is {most:,} "
            f"games ({room / 1e6:,.0f} MB). Run fewer, or several runs with different seeds."
        )
    return n


def deadline_in(seconds: object) -> float:
    if seconds is None:
        return float("inf")
    return time.monotonic() + float(weight_of(seconds, "max_seconds"))


def _report(game: BaseGame, seed: int, from_here: bool, number: int, message: str) -> None:
    """Play the failed game again here, for the bot's own traceback and a position to reopen."""
    try:
        open_game(game, seed, number, from_here=from_here)
    except BotError as error:
        error.args = (
            f"In game {number} of the run with seed={seed}: {error}\nTo reopen that position, "
            "catch this error (except bw.BotError as error) and show error.game.",
        )
        raise
    raise BotError(f"In game {number}: {message}\nIt did not fail when that game was played again.")
