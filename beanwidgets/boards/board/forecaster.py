"""The board's forecast, worked out a little at a time between clicks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ...core.definition.accelerators import Solved
from ...core.display.html import percent, with_margin
from ...core.errors import BeanError, abridged
from ...core.game.base_game import BaseGame
from ...core.game.bots import is_built_in
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.interrupts import importing
from ...core.probability.forecast import Forecast, Work
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, sentences, tr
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
                publish(_shown(list(map(percent, shares)), shares, tr("The game is over.")))
                return
            if missing := (yield from importing("numpy")):
                raise BeanError(missing)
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
        rev=0, win=win, values=list(values), method=method, sharpen="", hints={}, note=""
    )


def no_forecast(why: str) -> ForecastView:
    return _shown([], [], sentences(tr("No forecast."), why))


def _percents(wins: Sequence[float]) -> list[str]:
    return [percent(round(win, 10)) for win in wins]


def _assuming(record: Record, method: str) -> str:
    if not record.people_choose:
        return method
    return sentences(method, record.definition.bots.assumption)


def _exact(record: Record, table: Solved[Position]) -> ForecastView:
    from ...lab.forecasts import move_values

    wins = table.value(record.state)[:-1]
    shown = _shown(_percents(wins), wins, _assuming(record, table.method(record.state)))
    if record.to_act in record.people:
        worth = partial(move_values, record, table, record.state)
        shown["hints"], shown["note"] = record.definition.presenter.advice(record, table, worth)
    return shown


def from_forecast(record: Record, forecast: Forecast) -> ForecastView:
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
        margins = (max(forecast.margin(win), 0.01) for win in forecast.win)
        both = zip(forecast.win, margins, strict=True)
        wins = [numeric(f"{Rounded(win):.0%} ± {Rounded(margin):.0%}") for win, margin in both]
    else:
        wins = [with_margin(win, forecast.margin(win)) for win in forecast.win]
    return _shown(wins, forecast.win, _assuming(record, forecast.method))


def _sample(game: BaseGame, publish: Publish) -> Work[None]:
    from ...lab import sampling
    from ...lab.simulation.engine import Job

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
