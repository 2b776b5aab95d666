"""The board's forecast, worked out a little at a time between clicks."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial

from ...core.definition.accelerators import Solved
from ...core.display.html import as_points, percent, with_margin
from ...core.errors import BeanError, abridged
from ...core.game.base_game import BaseGame
from ...core.game.bots import is_built_in
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.interrupts import importing
from ...core.probability.forecast import Forecast, Work
from ...core.text.rounding import Rounded
from ...core.text.words import joined, numeric, sentences, tr
from ..views import ForecastView

Publish = Callable[[ForecastView], None]

#: A forecast with a wider margin than this says too little to be shown.
ROUGHEST = 0.1


class _Solving:
    """A table being solved, which any number of forecasts may push along."""

    def __init__(self, work: Work[Solved[Position] | str]) -> None:
        self.work = work
        self.result: Solved[Position] | str | None = None


class Forecaster:
    """Works out boards' forecasts, and keeps up to `tables` half-solved tables."""

    def __init__(self, tables: int = 1) -> None:
        self._most = tables
        self._solving: dict[object, _Solving] = {}

    def work(self, game: BaseGame, publish: Publish) -> Work[None]:
        record = game.record
        try:
            if ending := record.ending:
                shares = ending.shares(len(record.players))
                final = _shown(list(map(percent, shares)), shares, tr("The game is over."))
                if record.rules.played_for == "score":
                    final = _in_points(record.referee.scores(record.state), [], final["method"])
                publish(final)
                return
            if missing := (yield from importing("numpy")):
                raise BeanError(missing)
            from ...lab import stakes

            if stakes.needs_its_goal(record):
                yield from _at_best(game, publish)
                return
            table = yield from self._solve(record)
            if isinstance(table, str):
                yield from _sample(game, publish)
            else:
                publish(_exact(record, table))
        except BeanError as error:
            publish(no_forecast(abridged(error)))

    def _solve(self, record: Record) -> Work[Solved[Position] | str]:
        from ...lab import forecasts

        if not record.definition.accelerators.has_solver(record.rules):
            return (yield from forecasts.solved(record, record.state, small=True))
        # A move starts new work, but must not throw away a table that is half solved.
        table = record.rules, *(bot if is_built_in(bot) else id(bot) for bot in record.bots)
        if table not in self._solving:
            self._solving[table] = _Solving(forecasts.solved(record, record.state))
        solving = self._solving[table]
        for old in list(self._solving)[: -self._most]:
            del self._solving[old]
        while solving.result is None:
            try:
                next(solving.work)
            except StopIteration as stop:
                self._solving.pop(table, None)
                solving.result = stop.value or tr("Solving this table was broken off.")
            except BaseException:
                self._solving.pop(table, None)
                raise
            else:
                yield
        return solving.result


def _shown(win: list[str], values: Sequence[float], method: str) -> ForecastView:
    return ForecastView(
        rev=0,
        heading=tr("Chance to win"),
        win=win,
        values=list(values),
        method=method,
        sharpen="",
        hints={},
        note="",
    )


def _in_points(means: Sequence[float], margins: Sequence[float], method: str) -> ForecastView:
    figures = [as_points(mean) for mean in means]
    for seat, margin in enumerate(margins):
        figures[seat] = joined(" ± ", [figures[seat], as_points(max(margin, 0.01))])
    bars = [max(mean, 0) / max(*means, 1e-9) for mean in means]
    return {**_shown(figures, bars, method), "heading": tr("Mean final score")}


def _at_best(game: BaseGame, publish: Publish) -> Work[None]:
    from ...lab import solver_limits, stakes

    record = game.record
    play = yield from stakes.solved_for_its_goal(record, record.state, solver_limits.BOARD)
    if isinstance(play, str):
        yield from _sample(game, publish)
        return
    prospects = play.prospects(record.state)
    method = prospects.method
    if record.people_choose and stakes.has_a_best_play(record):
        method = sentences(method, stakes.at_their_best(play))
    else:
        method = _assuming(record, method)
    if play.goal == "score":
        publish(_in_points(play.scores(record.state), [], method))
    else:
        shown = _shown(_percents(prospects.win), prospects.win, method)
        publish({**shown, "heading": tr("Chance to win, with the best play")})


def no_forecast(why: str) -> ForecastView:
    return _shown([], [], sentences(tr("No forecast."), why))


def _percents(wins: Sequence[float]) -> list[str]:
    return [percent(round(win, 10)) for win in wins]


def _assuming(record: Record, method: str) -> str:
    if not record.people_choose:
        return method
    return sentences(method, record.definition.bots.assumption)


def _of_wins(record: Record, win: list[str], values: Sequence[float], method: str) -> ForecastView:
    shown = _shown(win, values, _assuming(record, method))
    if record.bot_roster.at_random and record.people_choose:
        shown["heading"] = tr("Chance to win, if people choose at random")
    return shown


def _exact(record: Record, table: Solved[Position]) -> ForecastView:
    from ...lab.forecasts import move_values

    wins = table.value(record.state)[:-1]
    shown = _of_wins(record, _percents(wins), wins, table.method(record.state))
    if record.to_act in record.people:
        worth = partial(move_values, record, table, record.state)
        shown["hints"], shown["note"] = record.definition.presenter.advice(record, table, worth)
    return shown


def from_forecast(record: Record, forecast: Forecast) -> ForecastView:
    from ...lab import stakes
    from ...lab.intervals import Z95

    is_decided = stakes.is_alone_with_a_score(record) and forecast.win[0] in (0, 1)
    if record.bot_roster.at_random and (is_decided or record.rules.played_for == "score"):
        finals = [forecast.score(seat) for seat in range(len(record.players))]
        sampled = [] if forecast.exact else finals
        margins = [Z95 * math.sqrt(each.variance() / forecast.games) for each in sampled]
        means = [float(each.mean()) for each in finals]
        return _in_points(means, margins, _assuming(record, forecast.method))
    error = Rounded(forecast.error)
    if forecast.error > ROUGHEST:
        why = tr(
            "These games are too slow to sample: any figure might be out by {error}.",
            error=numeric(error, ".0%"),
        )
        return no_forecast(why)
    if forecast.exact:
        wins = _percents(forecast.win)
    elif forecast.error > 0.01:
        margins = [max(forecast.margin(win), 0.01) for win in forecast.win]
        both = zip(forecast.win, margins, strict=True)
        wins = [numeric(f"{Rounded(win):.0%} ± {Rounded(margin):.0%}") for win, margin in both]
    else:
        wins = [with_margin(win, forecast.margin(win)) for win in forecast.win]
    return _of_wins(record, wins, forecast.win, forecast.method)


def _sample(game: BaseGame, publish: Publish) -> Work[None]:
    from ...lab import sampling
    from ...lab.simulation.job import Job

    job = Job.of(game)
    sharpen = ""
    if compiling_helps := job.compiles_whole() and not job.is_warm():
        sharpen = tr("Sample more games")
    elif job.referee.changed and not job.accelerators.has_endgames:
        sharpen = tr("Sharpen the forecast")  # A cell's forecast may solve what a board would not.
    held_back = None
    if compiling_helps and any(is_built_in(bot) and bot.needs_compiling for bot in job.bots):
        waiting = _shown(
            [], [], tr("No forecast yet. This table's games take a while to get ready.")
        )
        publish({**waiting, "sharpen": sharpen})
        return
    for forecast in sampling.improving(game):
        if forecast is not None:
            held_back = from_forecast(game.record, forecast)
            held_back["sharpen"] = sharpen
            if forecast.error <= ROUGHEST:
                publish(held_back)
                held_back = None
        yield
    if held_back is not None:
        publish(held_back)
