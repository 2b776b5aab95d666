"""Many samples, each with its interval. Some miss the truth."""

from __future__ import annotations

import math
from collections import Counter
from fractions import Fraction
from itertools import accumulate, compress
from random import Random

from ....core.display.html import percent
from ....core.probability.types import Outcome
from ....core.text.words import capitalized, numeric, tr, tr_plural
from .. import class_charts
from ..reading.spaces import Trial
from ..students.progress import Work
from ..tasks.results import Result, Total
from ..tasks.task import TaskContext
from ..views import Chart, Pooled, Span, Tick
from .charts import Scale, blank_chart, share
from .experiment import SHARED, Repeated, exactly

SHOWN = 100


class Intervals(Repeated):
    """Confidence intervals. Each is a sample's share, give or take two standard errors."""

    sizes = (1, 10, 100)
    limit = 2000
    pooled = True

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("chance", "size", *SHARED)
        self._size = n = values.whole(block.one("size"), 10, 500)
        self._truth = p = Fraction(values.number(block.one("chance"))).limit_denominator(10**6)
        if not 0 < p < 1:
            raise block.one("chance").fault("This chance must lie between 0 and 1.")
        # Squared, so that an interval that just touches the truth is judged exactly.
        self._catches = [
            (Fraction(k, n) - p) ** 2 <= Fraction(4 * k * (n - k), n**3) for k in range(n + 1)
        ]
        chances = [math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]
        self.coverage = sum(compress(chances, self._catches))
        self._at_most = list(accumulate(map(float, chances)))
        reach = 6 * math.sqrt(p * (1 - p) / n)
        self._up = Scale(max(0.0, p - reach), min(1.0, p + reach))

    def trial(self, chance: Random) -> Trial:
        return Trial(chance.choices(range(self._size + 1), cum_weights=self._at_most)[0])

    def _estimate(self, hits: int) -> tuple[float, float]:
        middle = hits / self._size
        return middle, 2 * math.sqrt(middle * (1 - middle) / self._size)

    def _result(self, hits: int) -> str:
        return tr("caught it") if self._catches[hits] else tr("missed")

    def result(self, work: Work) -> Result | None:
        caught = Counter(self._catches[trial.value] for trial in self.trials(work))
        return Result((self._size, self._truth), caught) if caught else None

    def among(self, total: Total, own: Counter[Outcome]) -> Pooled:
        caught, n = total.counts[True], total.counts.total()
        findings = [
            tr(
                "{caught} of the class's {n} intervals caught it: {share}.",
                caught=numeric(caught, ","),
                n=numeric(n, ","),
                share=share(caught / n),
            )
        ]
        if own:
            findings.append(tr("Yours alone: {share}.", share=share(own[True] / own.total())))
        findings.append(tr("In the long run, {chance} do.", chance=percent(self.coverage)))
        seen = {tr("Caught it"): caught, tr("Missed"): n - caught}
        chances = [float(self.coverage), float(1 - self.coverage)]
        chart = class_charts.columns(tr("Result"), tr("Intervals"), seen, chances=chances)
        return Pooled(findings=findings, bars=[], charts=[chart])

    def last_words(self, trial: Trial) -> str:
        middle, margin = self._estimate(trial.value)
        estimate = numeric(f"{share(middle)} ± {share(margin)}")
        hits, result = trial.value, self._result(trial.value)
        return tr(
            "{hits} in {size}, so {estimate}, which {result}",
            hits=hits,
            size=self._size,
            estimate=estimate,
            result=result,
        )

    def chart(self, trials: list[Trial]) -> Chart:
        noun = capitalized(self.noun)
        chart = blank_chart(noun, tr("Estimate"), [noun, tr("Interval"), tr("Result")])
        hidden = max(0, len(trials) - SHOWN)
        across, up = Scale(0, SHOWN + 1).place, self._up.place
        chart["x_ticks"] = [
            Tick(at=across(n), label=numeric(hidden + n, ",")) for n in (1, 25, 50, 75, 100)
        ]
        chart["y_ticks"] = self._up.ticks(percent=True)
        chart["levels"] = [up(float(self._truth))]
        chart["legend"] = [
            ("span", tr("Caught it")),
            ("miss", tr("Missed")),
            ("level", tr("The truth, {chance}", chance=exactly(self._truth))),
        ]
        for place, (hits, _) in enumerate(trials[hidden:], 1):
            middle, margin = self._estimate(hits)
            low, high, number = middle - margin, middle + margin, hidden + place
            missed = not self._catches[hits]
            chart["spans"].append(
                Span(number=number, at=across(place), low=up(low), high=up(high), missed=missed)
            )
            chart["rows"].append(
                [
                    numeric(number, ","),
                    tr("{low} to {high}", low=share(low), high=share(high)),
                    self._result(hits),
                ]
            )
            chart["stops"].append(across(place))
        return chart

    def findings(self, trials: list[Trial]) -> list[str]:
        caught = sum(self._catches[trial.value] for trial in trials)
        missed = len(trials) - caught
        return [
            tr_plural(
                "{caught} of {n} interval caught the truth, and {missed} missed. In the long "
                "run, {chance} catch it.",
                "{caught} of {n} intervals caught the truth, and {missed} missed. In the long "
                "run, {chance} catch it.",
                len(trials),
                caught=numeric(caught, ","),
                missed=numeric(missed, ","),
                chance=percent(self.coverage),
            )
        ]
