"""Forecasts by playing on, for positions that cannot be solved."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..core.distribution import Distribution
from ..core.errors import BotError
from ..core.forecast import Forecast
from ..core.game import Game
from .engine import Engine, Job, open_game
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
