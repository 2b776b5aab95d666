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
from ..views import Chart, Pooled, Tick
from ..wording import name_of_face, word_name
from .charts import Scale, add_column, blank_chart
from .experiment import SHARED, Repeated, read_stages

MAX_BARS = 60
#: The outline is drawn for at least this many trials, so that the first ones fill it.
_FEWEST_OUTLINED = 20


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
        self._bars: list[Any] = list(self._exact)
        if not self._of_words:
            low = math.floor(min(self._exact))
            high = values.whole(block.maybe("to"), low + 1, low + MAX_BARS, self._usual_top())
            self._bars = list(range(low, high + 1))
        if len(self._bars) > MAX_BARS + 1:
            raise block.line.fault(f"This needs over {MAX_BARS} bars. Cut it short with “to:”.")
        self._whole = not self._of_words and all(value == int(value) for value in self._exact)
        self._outline: dict[Outcome, float] = defaultdict(float)
        for value, chance in self._exact.items():
            self._outline[self._bar_of(value)] += float(chance)
        self._tested = values.whole(block.maybe("test"), 1, MAX_TESTED_ROLLS)
        if self._tested and set(self._bars) != set(FACES):
            raise block.one("test").fault("Only a histogram of a die's faces can be tested.")

    def _usual_top(self) -> int:
        total = 0.0
        for value in sorted(self._exact):
            total += float(self._exact[value])
            if total > 0.997:
                break
        return int(value) + 1 if value < max(self._exact) else int(value)

    def _bar_of(self, value: Outcome) -> Any:
        if self._of_words:
            return value
        return min(max(math.floor(value), self._bars[0]), self._bars[-1])

    def _label(self, bar: Outcome) -> str:
        if self._of_words:
            return name_of_face(bar)
        if self._is_open_ended(bar):
            return tr("{bar} or more", bar=bar)
        return str(bar) if self._whole else tr("{low} to under {high}", low=bar, high=bar + 1)

    def _is_open_ended(self, bar: Outcome) -> bool:
        """Whether it also counts every larger value."""
        is_last = not self._of_words and bar == self._bars[-1]
        return is_last and not (self._whole and bar >= max(self._exact))

    def trial(self, chance: Random) -> Trial:
        value, shown = self._measured.trial(chance)
        # Ten thousand fractions would be slow to add up at every click.
        return Trial(float(value) if isinstance(value, Fraction) else value, shown)

    def last_words(self, trial: Trial) -> str:
        if self._of_words:
            return name_of_face(trial.value)
        return decimal(trial.value)

    def _seen(self, trials: list[Trial]) -> Counter[Outcome]:
        seen: Counter[Outcome] = Counter()
        for value, times in Counter([trial.value for trial in trials]).items():
            seen[self._bar_of(value)] += times
        return seen

    def chart(self, trials: list[Trial]) -> Chart:
        return self._chart(self._seen(trials), tr("Your {trials}", trials=self.many(len(trials))))

    def result(self, work: Work) -> Result | None:
        setting = self._name, self._mark, tuple(self._outline.items()), self._truth
        return Result(setting, self._seen(self.trials(work))) if work.trials else None

    def among(self, total: Total, own: Counter[Outcome]) -> Pooled:
        trials = self.many(total.counts.total())
        findings = [tr("The class has {trials} in all.", trials=trials)]
        if own:
            findings.append(tr("Of those, you have {total}.", total=numeric(own.total(), ",")))
        return Pooled(
            findings=findings,
            bars=[],
            charts=[self._chart(total.counts, tr("The class's {trials}", trials=trials))],
        )

    def _chart(self, seen: Counter[Outcome], legend: str) -> Chart:
        n, noun = seen.total(), self.nouns
        outline = self._outline_name or tr("The exact distribution")
        chart = blank_chart(self._name, noun, [self._name, noun, tr("Expected")])
        outlined = max(n, _FEWEST_OUTLINED)
        chart["legend"] = [
            ("column", legend),
            (
                "outline",
                tr(
                    "{outline}: expected in {outlined}",
                    outline=outline,
                    outlined=numeric(outlined, ","),
                ),
            ),
        ]
        tallest = max([1.3 * outlined * max(self._outline.values()), *seen.values()])
        up = Scale(0, tallest)
        chart["y_ticks"] = up.ticks()
        every = 1 if self._of_words or len(self._bars) <= 13 else 5
        for bar in self._bars:
            chance = self._outline[bar]
            heights = up.place(seen[bar]), up.place(outlined * chance)
            middle = add_column(chart, len(self._bars), *heights)
            chart["rows"].append(
                [self._label(bar), numeric(seen[bar], ","), numeric(Rounded(n * chance), ",.1f")]
            )
            if self._of_words or bar % every == 0:
                label = f"{bar}+" if self._is_open_ended(bar) else word_name(str(bar))
                at = middle if self._of_words or self._whole else chart["columns"][-1]["left"]
                chart["x_ticks"].append(Tick(at=at, label=label))
        if self._mark is not None:
            chart["marks"] = [Scale(self._bars[0], self._bars[-1] + 1).place(float(self._mark))]
            chart["legend"].append(("mark", decimal(self._mark)))
        return chart

    def _test(self, faces: list[Any]) -> list[str]:
        first = faces[: self._tested]
        if not self._tested or len(first) < self._tested:
            return []
        counts = [first.count(face) for face in FACES]
        return [fairness.tested(counts, tr("the first {trials}", trials=self.many(self._tested)))]

    def findings(self, trials: list[Trial]) -> list[str]:
        n, values = len(trials), [trial.value for trial in trials]
        tried = self.many(n)
        if self._of_words:
            seen = Counter(values)
            counts = listing(
                joined(" ", [name_of_face(bar), numeric(seen[bar], ",")]) for bar in self._bars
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
