"""Forecasts by playing on, for positions that cannot be solved."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np

from ..core.bots import is_built_in
from ..core.distribution import Distribution
from ..core.errors import BotError
from ..core.forecast import Forecast
from ..core.game import Game
from ..moonbeans import Expert
from .engine import Engine, Job, in_slices, is_ready, open_game
from .intervals import half_width
from .results import TIE, Results, share_table

#: A fixed seed makes a forecast repeatable, and unrelated to the game's own secrets.
SEED = 0
#: Games to sample on the compiled path, and by the ordinary rules.
GAMES = {"jumble": (100_000, 4000), "moonbeans": (10_000, 200)}


def forecast(game: Game[Any], reason: str) -> Forecast:
    game = game.copy()
    if outcome := game._outcome:
        seats = range(len(game.players))
        win = [(seat in outcome.winners) / max(len(outcome.winners), 1) for seat in seats]
        nothing = Distribution({0: 1.0})
        return Forecast(game.players, win, outcome.tie, lambda: nothing, "The game is over.")
    job = Job.of(game, from_here=True)
    many, few = GAMES[game.key]
    engine = Engine(job, many)
    try:
        engine.play(SEED, np.arange(min(few, 20) if engine.compiled else 0))  # Finds an impure bot.
        results = engine.play(SEED, np.arange(many if engine.compiled else few))
    except BotError as error:
        open_game(game, SEED, error.game, from_here=True)
        raise
    return summary(game, results, reason)


def summary(game: Game[Any], results: Results, reason: str) -> Forecast:
    n, unit = len(results.ends), f"{game.unit.capitalize()}s"
    win = share_table(len(game.players))[results.ends].mean(axis=0).tolist()
    tie = float((results.ends >= TIE).mean())

    def length() -> Distribution:
        counts = dict(enumerate(np.bincount(results.lengths).astype(float).tolist()))
        return Distribution(counts, f"{unit} still to play (sampled).", [unit])

    method = f"Sampled from {n:,} games played on from here. {reason}".strip()
    error = max(half_width(share, n) for share in (*win, tie))
    return Forecast(game.players, win, tie, length, method, error)


def improving(game: Game[Any]) -> Iterator[tuple[Forecast, bool] | None]:
    """Ever better forecasts for a board, each with whether compiling would improve on it.

    None is yielded in between, so that the board can answer clicks.
    """
    job = Job.of(game, from_here=True)
    many, few = GAMES[game.key]
    total, step = (many, many // 50) if is_ready(job) else (few // 2, few // 10)
    results = Results.empty(0, len(game.players))
    for start in range(0, total, step):
        results = results.then((yield from in_slices(job, SEED, range(start, start + step))))
        if (start // step + 1) % (10 if total == many else 1) == 0:
            yield summary(game, results, ""), total < many and _could_compile(job)


def _could_compile(job: Job) -> bool:
    slow = any(isinstance(bot, Expert) or not is_built_in(bot) for bot in job.bots)
    return not slow and find_spec("numba") is not None
