"""Forecasts by playing on, for positions that cannot be solved."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from functools import partial

import numpy as np

from ..core.definition.results import (
    NOBODY,
    TIE,
    UNFINISHED,
    Results,
    finished_games,
    left_out,
    score_counts,
    share_table,
)
from ..core.errors import BeanError, BotError
from ..core.game.base_game import BaseGame
from ..core.game.record import Record
from ..core.probability.distribution import Distribution
from ..core.probability.forecast import Forecast, final_scores
from ..core.probability.prospects import EndingChances
from ..core.text.words import numeric, sentences, tr, tr_plural
from .intervals import half_width
from .simulation.engine import Engine
from .simulation.job import Job, open_game

#: A fixed seed makes a forecast repeatable, and unrelated to the game's own secrets.
SEED = 0
#: Sampling stops after this much work, and gives no forecast from fewer games than these.
SECONDS, FEWEST = 5, 10
#: A board starts again after every move, so without the compiler it plays no more than this.
_MOST_FOR_A_BOARD = 2000
#: A slow computer gets longer to play the games that bring a board's margin down to a tenth.
_ENOUGH_TO_SHOW, _SECONDS_TO_SHOW = 100, 30


def forecast(game: BaseGame, reason: str) -> Forecast:
    game = game.copy()
    job = Job.of(game, from_here=True)
    engine = Engine(job, job.accelerators.compiled.forecast)
    engine.play(SEED, np.arange(0))  # Compiling does not count against the clock.
    try:
        *_, results = (found for found in _sample(engine) if found is not None)
    except BotError as error:
        open_game(game, SEED, error.game, from_here=True)
        raise
    notes = [reason]
    if len(results.ends) < engine.effort.forecast:
        notes.append(
            tr(
                "These games are slow to play, so sampling stopped after {seconds} seconds.",
                seconds=SECONDS,
            )
        )
    return _summary(game.record, results, notes)


def improving(game: BaseGame) -> Iterator[Forecast | None]:
    """Ever better forecasts for a board, with None in between, so that it can answer clicks."""
    engine = Engine.without_waiting(Job.of(game, from_here=True))
    step = engine.effort.forecast // (5 if engine.compiled else 10)
    results, shown = engine.job.empty_results(0), 0
    for found in _sample(engine, for_a_board=not engine.compiled):
        if found is not None:
            results = found
        if len(results.ends) >= shown + step:
            shown = len(results.ends)
            yield _summary(game.record, results, [])
        yield None
    if len(results.ends) > shown:
        yield _summary(game.record, results, [])


def _sample(engine: Engine, *, for_a_board: bool = False) -> Iterator[Results | None]:
    """All the games so far, after each batch. None is yielded often in between."""
    results, seconds = engine.job.empty_results(0), 0.0
    most = _MOST_FOR_A_BOARD if for_a_board else math.inf
    # The target is read each time, since an impure bot is found out only as it plays.
    while (done := len(results.ends)) < (target := int(min(most, engine.effort.forecast))):
        size = max(1, min(done, target // 20, target - done))
        work = engine.work(SEED, np.arange(done, done + size))
        patient = for_a_board and FEWEST <= done < _ENOUGH_TO_SHOW
        while len(results.ends) == done:
            if seconds > (_SECONDS_TO_SHOW if patient else SECONDS):
                _refuse_too_few(engine.job, results)
                return
            began = time.perf_counter()
            try:
                next(work)
            except StopIteration as batch:
                results = results.then(batch.value)
            seconds += time.perf_counter() - began
            yield None
        engine.job.refuse_endless(results)
        yield results


def _refuse_too_few(job: Job, results: Results) -> None:
    if len(results.ends) >= FEWEST:
        return
    if (results.ends == UNFINISHED).any():
        job.refuse_given_up()
    raise BeanError(
        f"These games take so long that fewer than {FEWEST} were played in {SECONDS} seconds, "
        "which is too few for a forecast. To wait longer, use "
        "bw.simulate(game, 100, from_here=True)."
    )


def _summary(record: Record, results: Results, notes: list[str]) -> Forecast:
    n, unit = len(results.ends), f"{record.definition.unit.capitalize()}s"
    win = share_table(len(record.players))[results.ends].mean(axis=0).tolist()
    tie, draw = float((results.ends > TIE).mean()), float((results.ends == NOBODY).mean())
    unfinished = int((results.ends == UNFINISHED).sum())
    sampled = tr_plural(
        "Sampled from {n} game played on from here.",
        "Sampled from {n} games played on from here.",
        n,
    )
    said = [sampled, *notes]
    if draw:
        said.append(tr("{games} ended with no winner.", games=numeric(round(draw * n), ",")))
    if unfinished:
        said.append(
            tr(
                "{unfinished} reached the limit on length, and count as nobody's win.",
                unfinished=numeric(unfinished, ","),
            )
        )
    method = sentences(sampled, left_out(unfinished, n))

    def length() -> Distribution:
        counts = np.bincount(finished_games(results).lengths).astype(float).tolist()
        lengths = Distribution(dict(enumerate(counts)), f"{unit} still to play.", [unit])
        lengths.method = method
        return lengths

    def scores() -> list[Distribution]:
        return final_scores(record.names, score_counts(finished_games(results)), method)

    # Unless the rules themselves stop long games, anyone might have won those in the end.
    unsettled = unfinished / n if record.referee.seldom_ends() else 0.0
    prospects = EndingChances(tuple(win), tie, draw, unfinished / n)
    margin = partial(_margin, n, unsettled)
    return Forecast(record.names, prospects, length, scores, sentences(*said), margin, n)


def _margin(games: int, unsettled: float, share: float) -> float:
    return half_width(share, games) + unsettled
