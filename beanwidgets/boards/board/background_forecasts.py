"""What a board works out between clicks: who will win, and the chances that look ahead."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...core.game.base_game import BaseGame
from ...core.offload import OffloadedCall, Report
from ...core.probability.forecast import Work, together
from ...core.text.words import tr
from ..views import AheadView, ForecastView
from . import chances_panel
from .forecaster import Forecaster, from_forecast, no_forecast
from .help import HelpSettings

#: For a process that works for many boards.
_SHARED = Forecaster(tables=8)


class ForecastRequest:
    """The request for one position. Its answers are dropped once the board makes another."""

    def __init__(self, game: BaseGame, wanted: HelpSettings, revision: int) -> None:
        self.game, self.wanted, self.revision = game, wanted, revision
        self.sharpened = False


class BackgroundForecasts:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._forecaster = Forecaster()
        self.question: ForecastRequest | None = None
        self.forecast: ForecastView | None = None
        self.ahead: AheadView | None = None

    def ask(self, question: ForecastRequest | None) -> Work[None] | None:
        """Returns the work, for a host that does it itself."""
        self.question = question
        if question is None:
            self.clear()
            return None
        publish = partial(self._publish, question)
        return together(self._forecaster.work(question.game, publish), self._looking(question))

    def clear(self) -> None:
        self.forecast = self.ahead = None

    def give_up(self, why: str) -> None:
        if self.question is not None:
            self._publish(self.question, no_forecast(why))

    def background_calls(self) -> list[tuple[OffloadedCall, Report]]:
        """The same work for another process, with what to call as each result comes."""
        question = self.question
        if question is None:
            return []
        game, wanted = question.game, question.wanted
        position = game.record.now, game.record.players
        calls: list[tuple[OffloadedCall, Report]] = []
        if not question.sharpened:
            call = OffloadedCall(("forecast", position), _forecasting, (game,), urgent=True)
            calls.append((call, partial(self._publish, question)))
        if chances_panel.has_awaited_rows(game.record, wanted):
            call = OffloadedCall(("ahead", position, wanted), _looking, (game, wanted), urgent=True)
            calls.append((call, partial(self._publish_ahead, question)))
        return calls

    def sharpen(self, forecast: ForecastView) -> Work[None] | None:
        """Show this in place of the usual forecast. Returns the work that is left."""
        if self.question is None:
            return None
        self.question.sharpened = True
        self._publish(self.question, forecast)
        return self._looking(self.question)

    def _looking(self, question: ForecastRequest) -> Work[None]:
        if not chances_panel.has_awaited_rows(question.game.record, question.wanted):
            return together()
        return _looking(question.game, question.wanted, partial(self._publish_ahead, question))

    def _publish(self, question: ForecastRequest, forecast: ForecastView) -> None:
        if question is self.question:
            self.forecast = {**forecast, "rev": question.revision}
            self._changed()

    def _publish_ahead(self, question: ForecastRequest, ahead: AheadView) -> None:
        if question is self.question:
            self.ahead = {**ahead, "rev": question.revision}
            self._changed()


def _forecasting(game: BaseGame, publish: Report) -> Work[None]:
    yield from _SHARED.work(game, publish)


def _looking(game: BaseGame, wanted: HelpSettings, publish: Report) -> Work[None]:
    yield from chances_panel.looking_ahead(game.record, wanted, publish)


def sharper(game: BaseGame, report: Report) -> ForecastView:
    from ...lab import forecasts

    report(tr("Working. The first time takes longest…"))
    return from_forecast(game.record, forecasts.forecast(game))
