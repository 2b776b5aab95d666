"""Forecasts by playing on, for positions that cannot be solved."""

from __future__ import annotations

import time
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np

from ..core.bots import is_built_in
from ..core.distribution import Distribution
from ..core.errors import BeanError, BotError
from ..core.forecast import Forecast
from ..core.game import MAX_ROUNDS, Game
from ..moonbeans import Expert
from .engine import Engine, Job, open_game
from .intervals import half_width
from .results import TIE, Results, share_table

#: A fixed seed makes a forecast repeatable, and unrelated to the game's own secrets.
SEED = 0
#: Games to sample on the compiled path, and by the ordinary rules.
GAMES = {"jumble": (100_000, 4000), "moonbeans": (10_000, 200)}
#: Sampling stops after this much work, and gives no forecast from fewer games than these.
SECONDS, FEWEST = 5, 10


def forecast(game: Game[Any], reason: str) -> Forecast:
    game = game.copy()
    if outcome := game._outcome:
        seats = range(len(game.players))
        win = [(seat in outcome.winners) / max(len(outcome.winners), 1) for seat in seats]
        nothing = Distribution({0: 1.0})
        return Forecast(game.players, win, outcome.tie, lambda: nothing, "The game is over.")
    many, few = GAMES[game.key]
    engine = Engine(Job.of(game, from_here=True), many)
    engine.play(SEED, np.arange(0))  # Compiling does not count against the clock.
    try:
        *_, results = (found for found in _sample(engine, many, few) if found is not None)
    except BotError as error:
        open_game(game, SEED, error.game, from_here=True)
        raise
    if len(results.ends) < (many if engine.compiled else few):
        reason += f" These games are slow to play, so sampling stopped after {SECONDS} seconds."
    return summary(game, results, reason)


def _sample(engine: Engine, many: int, few: int) -> Iterator[Results | None]:
    """All the games so far, after each batch. None is yielded often in between."""
    results, seconds = Results.empty(0, engine.job.referee.players), 0.0
    # The target is read each time, since an impure bot is found out only as it plays.
    while (done := len(results.ends)) < (target := many if engine.compiled else few):
        size = max(1, min(done, target // 20, target - done))
        work = engine.work(SEED, np.arange(done, done + size))
        while len(results.ends) == done:
            if seconds > SECONDS:
                _refuse_too_few(done)
                return
            began = time.perf_counter()
            try:
                next(work)
            except StopIteration as batch:
                results = results.then(batch.value)
            seconds += time.perf_counter() - began
            yield None
        refuse_endless(engine.job, results)
        yield results


def _refuse_too_few(games: int) -> None:
    if games < FEWEST:
        raise BeanError(
            f"These games take so long that fewer than {FEWEST} were played in {SECONDS} seconds, "
            "which is too few for a forecast. To wait longer, use "
            "bw.simulate(game, 100, from_here=True)."
        )


def refuse_endless(job: Job, results: Results) -> None:
    """A Jumble game that was given up would have had a winner, so many such games hide too much."""
    given_up = int((results.ends == 0).sum())
    if job.key == "jumble" and given_up > 3 + len(results.ends) / 100:
        raise BeanError(
            f"With this die, games often last over {MAX_ROUNDS:,} rounds, which is too long to "
            "play out. Give the rarest colours more weight, or the wild face less."
        )


def summary(game: Game[Any], results: Results, reason: str) -> Forecast:
    n, unit = len(results.ends), f"{game.unit.capitalize()}s"
    win = share_table(len(game.players))[results.ends].mean(axis=0).tolist()
    tie = float((results.ends >= TIE).mean())

    def length() -> Distribution:
        counts = dict(enumerate(np.bincount(results.lengths).astype(float).tolist()))
        return Distribution(counts, f"{unit} still to play (sampled).", [unit])

    method = f"Sampled from {n:,} games played on from here. {reason}".strip()
    error = max(half_width(share, n) for share in (*win, tie))
    if unfinished := int((results.ends == 0).sum()):
        method += f" {unfinished:,} reached the limit on length, and count as nobody's win."
        if game.key == "jumble":  # Anyone might have won those in the end.
            error += unfinished / n
    return Forecast(game.players, win, tie, length, method, error)


def improving(game: Game[Any]) -> Iterator[tuple[Forecast, bool] | None]:
    """Ever better forecasts for a board, each with whether compiling would improve on it.

    None is yielded in between, so that the board can answer clicks.
    """
    many, few = GAMES[game.key]
    engine = Engine.without_waiting(Job.of(game, from_here=True))
    rough = not engine.compiled and _could_compile(engine.job)
    step = many // 5 if engine.compiled else few // 10
    results, shown = Results.empty(0, len(game.players)), 0
    for found in _sample(engine, many, few // 2):
        results = results if found is None else found
        if len(results.ends) >= shown + step:
            shown = len(results.ends)
            yield summary(game, results, ""), rough
        yield None
    if len(results.ends) > shown:
        yield summary(game, results, ""), rough


def _could_compile(job: Job) -> bool:
    slow = any(isinstance(bot, Expert) or not is_built_in(bot) for bot in job.bots)
    return not slow and find_spec("numba") is not None
