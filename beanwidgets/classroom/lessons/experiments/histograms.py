"""Results piling up under the outline of their exact distribution."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from fractions import Fraction
from random import Random
from typing import Any

from ....core.display.html import percent
from ....core.errors import show
from ....core.probability.types import Number, Outcome
from ....core.text.rounding import Rounded, decimal
from ....core.text.words import joined, listing, numeric, tr
from ....jumble import FACES
from .. import fairness
from ..reading.blocks import Line
from ..reading.formulas import Values
from ..reading.outcomes import Part, names_in
from ..reading.spaces import MAX_TESTED_ROLLS, Measured, Stages, Trial
from ..students.progress import Work
from ..tasks.results import Result, Total
from ..tasks.task import TaskContext
from ..views import Chart, Pooled
from ..wording import name_of_face
from .bins import MAX_BARS, Bins, Categories, Ranges, bins_for, gathered, pile_chart
from .charts import Scale
from .experiment import SHARED, Repeated, read_stages


class Histogram(Repeated):
    pooled = True

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("of", "measure", "name", "outline", "mark", "to", "test", *SHARED)
        self._name = values.words(block.one("name"))
        measure = block.maybe("measure")
        self._measured = _read(block.one("of"), measure, values)
        # Students whose trials are of different things are not pooled, whatever their outlines.
        exact, of = self._measured.exact, block.one("of")
        self._truth = tuple(exact.items()) if exact else values.is_personal(of) and values.seed
        outlined, self._outline_name = self._measured, ""
        if line := block.maybe("outline"):
            formula, name = line.halves("outline: dice(1) | A fair die")
            outlined, self._outline_name = _read(formula, measure, values), values.words(name)
        if outlined.exact is None:
            raise block.line.fault("This has no exact distribution, so it needs an “outline:”.")
        self._exact = outlined.exact
        self._of_words = any(isinstance(value, str) for value in self._exact)
        mark = block.maybe("mark")
        self._mark = None if mark is None or self._of_words else values.number(mark)
        self._bins = self._bins_up_to(block.maybe("to"), values)
        if self._bins.size > MAX_BARS + 1:
            raise block.line.fault(f"This needs over {MAX_BARS} bars. Measure something simpler.")
        chances = {value: float(chance) for value, chance in self._exact.items()}
        self._outline = gathered(self._bins, chances)
        self._tested = values.whole(block.maybe("test"), 1, MAX_TESTED_ROLLS)
        if self._tested and set(self._exact) != set(FACES):
            raise block.one("test").fault("Only a histogram of a die's faces can be tested.")

    def _bins_up_to(self, top: Line | None, values: Values) -> Bins:
        """Bars are one unit wide, unless that would make too few or too many."""
        if self._of_words:
            return Categories(list(self._exact))
        low, is_whole = math.floor(min(self._exact)), all(value % 1 == 0 for value in self._exact)
        high = values.whole(top, low + 1, low + MAX_BARS, self._usual_top())
        if top is None and (high - low > MAX_BARS or (high - low < 6 and not is_whole)):
            return bins_for({value: float(chance) for value, chance in self._exact.items()})
        is_cut = not is_whole or high < max(self._exact)
        return Ranges(low, 1, high - low + 1, int(is_whole), open_above=is_cut)

    def _usual_top(self) -> int:
        total = 0.0
        for value in sorted(self._exact):
            total += float(self._exact[value])
            if total > 0.997:
                break
        return int(value) + 1 if value < max(self._exact) else int(value)

    def trial(self, chance: Random) -> Trial:
        value, shown = self._measured.trial(chance)
        # Ten thousand fractions would be slow to add up at every click.
        return Trial(float(value) if isinstance(value, Fraction) else value, shown)

    def last_words(self, trial: Trial) -> str:
        if self._of_words:
            return name_of_face(trial.value)
        return decimal(trial.value)

    def _seen(self, trials: list[Trial]) -> Counter[Outcome]:
        return Counter([trial.value for trial in trials])

    def chart(self, trials: list[Trial]) -> Chart:
        return self._chart(self._seen(trials), tr("Your {trials}", trials=self.many(len(trials))))

    def result(self, work: Work) -> Result | None:
        setting = self._name, self._mark, tuple(self._outline), self._truth
        return Result(setting, self._seen(self.trials(work))) if work.trials else None

    def among(self, total: Total, own: Counter[Outcome]) -> Pooled:
        chart = self._chart(total.counts, self.legend_of_the_class(total))
        return Pooled(findings=self.size_of_the_class(total, own), bars=[], charts=[chart])

    def _chart(self, seen: Counter[Outcome], legend: str) -> Chart:
        chart = pile_chart(
            self._bins,
            seen,
            self._outline,
            across=self._name,
            up=self.nouns,
            legend=legend,
            outline_name=self._outline_name or tr("The exact distribution"),
        )
        if self._mark is not None and isinstance(bins := self._bins, Ranges):
            along = Scale(bins.low, bins.low + bins.size * bins.width)
            chart["marks"] = [along.place(float(self._mark))]
            chart["legend"].append(("mark", decimal(self._mark)))
        return chart

    def _test(self, faces: list[Any]) -> list[str]:
        first = faces[: self._tested]
        if not self._tested or len(first) < self._tested:
            return []
        counts = [first.count(face) for face in FACES]
        return [fairness.tested(counts, tr("the first {trials}", trials=self.many(self._tested)))]

    def observed(self, trials: list[Trial]) -> list[str]:
        return self.findings(trials) if self._of_words else []

    def findings(self, trials: list[Trial]) -> list[str]:
        n, values = len(trials), [trial.value for trial in trials]
        tried = self.many(n)
        if self._of_words:
            seen = Counter(values)
            counts = listing(
                joined(" ", [name_of_face(bar), numeric(seen[bar], ",")]) for bar in self._exact
            )
            return [tr("In {tried}: {counts}.", tried=tried, counts=counts), *self._test(values)]
        theirs = self._outline_name or tr("In the long run")
        if self._mark is not None:
            mark = float(self._mark)
            beyond = sum(value >= mark for value in values)
            exact = sum(
                float(chance) for value, chance in self._exact.items() if value >= self._mark
            )
            expected = percent(exact)
            return [
                tr(
                    "{beyond} of {tried} gave {mark} or more, which is {chance}. {theirs}: "
                    "{expected}.",
                    beyond=numeric(beyond, ","),
                    tried=tried,
                    mark=numeric(Rounded(mark), ".4g"),
                    chance=percent(beyond / n),
                    theirs=theirs,
                    expected=expected,
                )
            ]
        low, high, own = min(values), max(values), sum(values) / n
        mean = sum(float(value) * float(chance) for value, chance in self._exact.items())
        return [
            tr(
                "In {tried}, the results ran from {low} to {high}, with a mean of {own}. "
                "{theirs}: a mean of {mean}.",
                tried=tried,
                low=numeric(low, "g"),
                high=numeric(high, "g"),
                own=numeric(Rounded(own), ".2f"),
                theirs=theirs,
                mean=numeric(Rounded(mean), ".2f"),
            )
        ]


def _read(line: Line, measure: Line | None, values: Values) -> Measured:
    given = values.of(line)
    if isinstance(given, Measured):
        return given
    if not isinstance(given, Stages) or measure is None:
        raise line.fault(
            'A histogram is of something like times_rolled("wild", 20); or of dice(2), with a '
            '“measure:” such as how_many("wild", outcome).'
        )
    space = read_stages(line, values)
    assert space.exact is not None
    results = {path: values.of(measure, **names_in(path, space.words)) for path in space.exact}
    # The highest of some dice is charted as a number, and any other face by its name.
    by_size = measure.text.startswith(("max(", "min("))
    for path, result in results.items():
        if isinstance(result, Part):
            numbered = by_size and result.number is not None
            results[path] = result.number if numbered else str(result)
    sorts = {isinstance(result, str) for result in results.values()}
    odd = [r for r in results.values() if not isinstance(r, str | int | float | Fraction)]
    if odd or len(sorts) > 1:
        example = show(odd[0]) if odd else "some of each"
        raise measure.fault(f"A measure gives numbers, or words, not {example}.")
    exact: dict[Outcome, Number] = defaultdict(Fraction)
    for path, chance in space.exact.items():
        exact[results[path]] += chance

    def trial(chance: Random) -> Trial:
        outcome = space.trial(chance).value
        return Trial(results[outcome], outcome)

    return Measured(trial, dict(exact))
