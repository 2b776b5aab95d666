"""A review's figures: exact at once where they can be, or else sampled in ever better stages."""

from __future__ import annotations

import threading
import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from ...core import compiling_ahead
from ...core.definition.accelerators import Solved
from ...core.errors import TooBig
from ...core.game.base_game import BaseGame
from ...core.game.record import Record
from ...core.game.rules import Position
from ...core.probability.forecast import Work, finish
from ...core.text.words import sentences
from .. import forecasts
from ..simulation.job import Job
from ..simulation.progress_bars import Progress
from ..stakes import scores_ignored
from . import turning
from .sampler import Sampler
from .turning import Line, TurningPoint
from .values import EQUAL, Floats, Values, exact

#: A new review works this long on its first sketch, before it is shown.
_AT_ONCE_SECONDS = 0.25


class Findings(NamedTuple):
    """What is known so far."""

    values: Values | None = None
    #: The values cover every event, and every decision has been judged.
    whole: bool = False
    turning: Sequence[TurningPoint] = ()
    final: bool = False
    exact: bool = False


class Refinement:
    """Anybody may push it along: a board between clicks, or a cell that wants a figure."""

    def __init__(self, game: BaseGame, line: Line, findings: Findings | None = None) -> None:
        self._game, self._line, self._events_done = game, line, 0
        self._lock = threading.Lock()
        self._work: Iterator[None] | None = None
        self.findings = findings or _exact_findings(game.record, line) or Findings()
        if findings is None and not self.findings.final and not self._must_compile():
            deadline = time.monotonic() + _AT_ONCE_SECONDS
            for _ in self.work():
                if self.findings.values is not None or time.monotonic() > deadline:
                    break

    def _must_compile(self) -> bool:
        record = self._game.record
        job = Job.of(self._game)._replace(
            bots=tuple(map(record.definition.review_hooks.stand_in, record.bots))
        )
        return job.compiles_whole() and not job.is_warm()

    def work(self) -> Work[None]:
        while not self.findings.final:
            with self._lock:
                # Work that an error or an interrupt broke off is started again.
                work, self._work = self._work or self._stages(), None
                if not self.findings.final:
                    next(work, None)
                self._work = work
            yield

    def finished(self) -> Findings:
        with closing(Progress(len(self._line), shown=True, unit="event")) as bar:
            for _ in self.work():
                bar.reach(self._events_done)
        return self.findings

    def _stages(self) -> Work[None]:
        sampler = Sampler(self._game, len(self._line))
        for done, _ in enumerate(self._stages_with(sampler), 1):
            yield
            if sampler.is_a_stopgap and done % 2000 == 0 and not compiling_ahead.is_under_way():
                yield from self._stages_with(Sampler(self._game, len(self._line)))
                return

    def _stages_with(self, sampler: Sampler) -> Work[None]:
        record, line = self._game.record, self._line
        if self.findings.values is None:
            starts = [start for start, _ in record.definition.review_hooks.spans(line)] or [0]
            self.findings = Findings((yield from sampler.sketch(line, starts)))
            yield
        endgame = yield from _endgame(record, line)
        values = yield from sampler.values(line, endgame, self._reach)
        values = _with_facts(record, line, values)
        self.findings = Findings(values, whole=True)
        yield
        values, points = yield from turning.confirmed(sampler, line, values)
        self.findings = Findings(values, whole=True, turning=points, final=True)

    def _reach(self, events: int) -> None:
        self._events_done = events


def _solved(record: Record, line: Line) -> tuple[Solved[Position], Values] | None:
    table = finish(forecasts.solved(record, line[0].state))
    try:
        return None if isinstance(table, str) else (table, exact(record, table, line))
    except TooBig:  # The moves that were not made may lead to far more positions.
        return None


def _exact_findings(record: Record, line: Line) -> Findings | None:
    if (solved := _solved(record, line)) is None:
        return None
    table, values = solved

    def worth(state: Hashable) -> Work[Floats]:
        yield
        return np.array(table.value(state))

    candidates = turning.ranked(record.definition.review_hooks.spans(line), values)
    points = finish(turning.chosen(record, line, candidates, worth, values.scale))
    return Findings(_with_facts(record, line, values), True, points, final=True, exact=True)


def _endgame(record: Record, line: Line) -> Work[Values | None]:
    """The values of as many of the last moments as can be solved."""
    first = len(line)
    while first > 1 and record.definition.accelerators.has_endgames:
        table = yield from forecasts.solved(record, line[first - 1].state, small=True)
        if isinstance(table, str):
            break
        first -= 1
    solved = _solved(record, line[first:]) if first < len(line) - 1 else None
    return solved[1] if solved else None


def _with_facts(record: Record, line: Line, values: Values) -> Values:
    if values.goal == "score":
        return values
    fact, first = record.definition.review_hooks.fact, line[0].index
    told = [d._replace(fact=fact(line[d.event - first].state, d.move)) for d in values.decisions]
    level = np.ptp(values.wins, axis=0).max() < EQUAL and not any(d.loss for d in told)
    note = scores_ignored(record, nothing_at_stake=bool(level)) if told else ""
    return values._replace(decisions=told, method=sentences(values.method, note), note=note)
