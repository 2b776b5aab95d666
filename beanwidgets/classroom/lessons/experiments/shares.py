"""The share of trials in which something happens, settling on its exact chance."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from ....core.errors import show
from ....core.probability.types import Number, Outcome
from ....core.text.words import joined, listing, numeric, quoted, sentences, tr
from .. import class_charts
from ..reading.blocks import Line
from ..reading.formulas import Values
from ..reading.outcomes import names_in
from ..reading.spaces import Measured, Path, Trial
from ..students.progress import Work
from ..tasks.results import Result, Total
from ..tasks.task import TaskContext
from ..views import Chart, Pooled, Trace
from .charts import Scale, blank_chart, share
from .experiment import SHARED, Repeated, exactly, read_stages

MAX_LINES = 4
#: Below this many trials, two standard errors are no guide.
_FEWEST_FOR_A_MARGIN = 30

_Happens = Mapping[Path, bool | None]

#: Trials are remembered for no more outcomes than this, since a room holds hundreds of these.
_MOST_KEPT = 40
_MISS, _HIT, _NOT_COUNTED = range(3)
_AS_BYTE = {False: _MISS, True: _HIT, None: _NOT_COUNTED}
#: Where the line is drawn through: forty times between each power of ten and the next.
_STOPS = sorted({round(10 ** (i / 40)) for i in range(161)})
_ROUND = [size * 10**power for power in range(5) for size in (1, 2, 5)]


class _Event(NamedTuple):
    name: str
    exact: Number
    #: Whether it happens in each outcome, or None where that outcome is not counted.
    #: Without this it is tried by itself, at its exact chance.
    happens: _Happens | None = None


class _Count(NamedTuple):
    hits: int
    counted: int

    @property
    def share(self) -> float:
        return self.hits / self.counted

    @property
    def margin(self) -> float:
        return 2 * math.sqrt(self.share * (1 - self.share) / self.counted)


class Shares(Repeated):
    pooled = True

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("of", "event", "chance", "exact", "margin", "from", "to", *SHARED)
        self._space = read_stages(block.one("of"), values) if block.every("event") else None
        self._events = [_event(line, values, self._space) for line in block.every("event")]
        self._events += [_by_chance(line, values) for line in block.every("chance")]
        if not 1 <= len(self._events) <= MAX_LINES:
            raise block.line.fault(f"Give from 1 to {MAX_LINES} lines of “event:” or “chance:”.")
        #: These two save a room's time. The trial that each outcome makes, if it decides it all;
        #: and for each event, a byte for each trial so far.
        self._trial_of: dict[object, Trial] = {}
        self._results = [bytearray() for _ in self._events]
        self._show_exact, self._show_margin = block.flag("exact", True), block.flag("margin")
        low, high = block.maybe("from"), block.maybe("to")
        self._up = Scale(
            float(values.number(low) if low else 0), float(values.number(high) if high else 1)
        )
        if not 0 <= self._up.low < self._up.high <= 1:
            raise block.line.fault("“from:” and “to:” are chances, and “from:” is the smaller.")

    def trial(self, chance: Random) -> Trial:
        outcome = self._space.trial(chance).value if self._space else ()
        if known := self._trial_of.get(outcome):
            return known
        hits = [
            chance.random() < float(event.exact)
            if event.happens is None
            else event.happens[outcome]
            for event in self._events
        ]
        trial = Trial(tuple(hits), outcome)
        has_room = len(self._trial_of) < _MOST_KEPT
        if has_room and all(event.happens is not None for event in self._events):
            self._trial_of[outcome] = trial
        return trial

    def last_words(self, trial: Trial) -> str:
        if trial.shown:
            return super().last_words(trial)
        names = [event.name for event, hit in zip(self._events, trial.value, strict=True) if hit]
        return listing(map(quoted, names)) if names else tr("nothing that is counted")

    def _counts(self, trials: list[Trial], stops: list[int]) -> list[list[_Count]]:
        """For each event, its count at each stop."""
        found = []
        for i, results in enumerate(self._results):
            results += bytes([_AS_BYTE[trial.value[i]] for trial in trials[len(results) :]])
            parts = list(pairwise([0, *stops]))
            hits = accumulate(results.count(_HIT, *part) for part in parts)
            counted = accumulate(b - a - results.count(_NOT_COUNTED, a, b) for a, b in parts)
            found.append(list(map(_Count, hits, counted)))
        return found

    def chart(self, trials: list[Trial]) -> Chart:
        noun, n = self.nouns, len(trials)
        chart = blank_chart(noun, tr("Share so far"), [noun, *(e.name for e in self._events)])
        # The scale grows with the trials, so that the first few can be seen.
        across = Scale(0, min(self.most, next(top for top in _ROUND if top >= max(n, 10))))
        chart["x_ticks"] = across.ticks()
        chart["y_ticks"] = self._up.ticks(percent=True)
        stops = _up_to(n, _STOPS)
        for i, counts in enumerate(self._counts(trials, stops)):
            event = self._events[i]
            points = list(zip(map(across.place, stops), counts, strict=True))
            chart["traces"].append(self._trace(event, points))
            chart["legend"].append((f"trace-{i}", event.name))
        if self._show_exact:
            chart["legend"].append(("level", tr("The exact chance")))
        if self._show_margin:
            chart["legend"].append(("band", tr("Margin of error")))
        rows = _up_to(n, _ROUND)
        for stop, *cells in zip(rows, *self._counts(trials, rows), strict=True):
            chart["rows"].append([numeric(stop, ","), *map(self._in_words, cells)])
            chart["stops"].append(across.place(stop))
        return chart

    def _trace(self, event: _Event, counts: list[tuple[float, _Count]]) -> Trace:
        up, known = self._up.place, [(x, c) for x, c in counts if c.counted]
        sure = [(x, c) for x, c in known if self._show_margin and c.counted >= _FEWEST_FOR_A_MARGIN]
        upper = [(x, up(c.share + c.margin)) for x, c in sure]
        lower = [(x, up(c.share - c.margin)) for x, c in reversed(sure)]
        return Trace(
            name=event.name,
            points=[(x, up(c.share)) for x, c in known],
            band=upper + lower,
            exact=up(float(event.exact)) if self._show_exact else None,
        )

    def _in_words(self, seen: _Count) -> str:
        if not seen.counted:
            return tr("none counted yet")
        estimate = share(seen.share)
        if self._show_margin and seen.counted >= _FEWEST_FOR_A_MARGIN:
            estimate = numeric(f"{estimate} ± {share(seen.margin)}")
        return tr(
            "{hits} of {counted} ({estimate})",
            hits=numeric(seen.hits, ","),
            counted=numeric(seen.counted, ","),
            estimate=estimate,
        )

    def observed(self, trials: list[Trial]) -> list[str]:
        return self._said(trials, with_exact=False)

    def findings(self, trials: list[Trial]) -> list[str]:
        return self._said(trials, with_exact=True)

    def _said(self, trials: list[Trial], *, with_exact: bool) -> list[str]:
        said = [
            sentences(self._finding(event, seen), self._exact_chance(event) if with_exact else "")
            for event, (seen,) in zip(
                self._events, self._counts(trials, [len(trials)]), strict=True
            )
        ]
        if len(self._events) > 1:
            said.insert(0, tr("After {trials}:", trials=self.many(len(trials))))
        return said

    def _finding(self, event: _Event, seen: _Count) -> str:
        return joined("", [event.name, ": ", self._in_words(seen), "."])

    def _exact_chance(self, event: _Event) -> str:
        return (
            tr("The exact chance is {chance}.", chance=exactly(event.exact))
            if self._show_exact
            else ""
        )

    def result(self, work: Work) -> Result | None:
        trials = self.trials(work)
        if not trials:
            return None
        counts: Counter[Outcome] = Counter(trials=len(trials))
        for i, (seen,) in enumerate(self._counts(trials, [len(trials)])):
            counts["hits", i], counts["counted", i] = seen
        return Result(tuple((event.name, event.exact) for event in self._events), counts)

    def among(self, total: Total, own: Counter[Outcome]) -> Pooled:
        findings = [tr("The class has {trials} in all.", trials=self.many(total.counts["trials"]))]
        seen = []
        for i, event in enumerate(self._events):
            everybody, mine = (_Count(c["hits", i], c["counted", i]) for c in (total.counts, own))
            seen.append((event.name, everybody.share if everybody.counted else 0.0))
            alone = tr("Yours alone: {share}.", share=share(mine.share)) if mine.counted else ""
            findings.append(
                sentences(self._finding(event, everybody), alone, self._exact_chance(event))
            )
        exact = [float(event.exact) for event in self._events] if self._show_exact else None
        chart = class_charts.shares(tr("Event"), seen, exact)
        return Pooled(findings=findings, bars=[], charts=[chart])


def _up_to(n: int, stops: list[int]) -> list[int]:
    return sorted({stop for stop in [*stops, n] if 0 < stop <= n})


def _event(line: Line, values: Values, space: Measured | None) -> _Event:
    assert space is not None
    formula, name = line.halves('event: first == "wild" | Wild Hands')
    if values.is_personal(formula):
        return _Event(values.words(name), *_worked_out(formula, values, space))
    return _Event(values.words(name), *_for_everybody(formula, space))


def _worked_out(formula: Line, values: Values, space: Measured) -> tuple[Number, _Happens]:
    assert space.exact is not None
    happens = {path: values.of(formula, **names_in(path, space.words)) for path in space.exact}
    for result in happens.values():
        if not isinstance(result, bool | None):
            raise formula.fault(
                f'An event is true or false, like first == "red", not {show(result)}.'
            )
    hits = sum(chance for path, chance in space.exact.items() if happens[path])
    if not hits:
        raise formula.fault("This event can never happen. Check its spelling.")
    counted = sum(chance for path, chance in space.exact.items() if happens[path] is not None)
    return hits / counted, happens


@lru_cache(32)  # Thirty students may start a lesson in the same second.
def _for_everybody(formula: Line, space: Measured) -> tuple[Number, _Happens]:
    return _worked_out(formula, Values(0), space)


def _by_chance(line: Line, values: Values) -> _Event:
    formula, name = line.halves("chance: 1/2 | Heads")
    chance = values.number(formula)
    if not 0 <= chance <= 1:
        raise line.fault(f"A chance lies between 0 and 1, and this is {chance}.")
    return _Event(values.words(name), chance)
