"""The exact distribution of a table's game lengths, for the projector to draw."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import partial

from ...boards.game import GAMES, Game
from ...classroom.lessons.class_charts import table_of
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.offload import OffloadedCall, Report
from ...core.probability.forecast import Work
from ..workers.pool import Follower, Outcome, WorkerPool


class Curves:
    def __init__(self, workers: WorkerPool) -> None:
        self._workers = workers
        self._known: dict[Hashable, Mapping[float, float] | None] = {}

    def of(self, record: Record) -> Mapping[float, float] | None:
        """Empty while it is being worked out, and None if it cannot be."""
        if record.definition.secrets.hidden:
            return None  # The length then depends on people's memories.
        table = table_of(record)
        if table not in self._known:
            self._known[table] = {}
            first = GAMES[record.definition.key][0].of(record.at(record.now.line()[0]))
            call = OffloadedCall(("lengths", table), _lengths, (first,), urgent=True)
            self._workers.start(call, Follower(lambda news: None, partial(self._keep, table)))
        return self._known[table]

    def _keep(self, table: Hashable, outcome: Outcome) -> None:
        self._known[table] = outcome.value


def _lengths(game: Game[Position], report: Report) -> Work[dict[float, float] | None]:
    from ...lab import forecasts

    forecast = yield from forecasts.exact(game.record, game.state)
    return None if forecast is None else {n: float(p) for n, p in forecast.length.items()}
