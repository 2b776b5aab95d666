"""Results piling up under the outline of their exact distribution."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from fractions import Fraction
from random import Random
from typing import Any

from ....core.display.html import percent
from ....core.errors import count, listing, show
from ....core.text.rounding import Rounded
from ....jumble import FACES
from .. import fairness
from ..nodes import name_of_face
from ..reading.blocks import Line
from ..reading.formulas import Values
from ..reading.outcomes import Part, names_in
from ..reading.spaces import MAX_TESTED_ROLLS, Measured, Number, Stages, Trial
from ..students.progress import Work
from ..tasks.results import Result, Total
from ..tasks.task import TaskContext
from ..views import Chart, Pooled, Tick
from .charts import Scale, add_column, blank_chart
from .experiment import SHARED, Repeated, read_stages

MAX_BARS = 60
#: The outline is drawn for at least this many trials, so that the first ones fill it.
_FEWEST_OUTLINED = 20


class Histogram(Repeated):
    pooled = True

    def __init__(self, setting: TaskContext) -> None:
        super().__init__(setting)
        block, values = setting.block, setting.values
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
        self._outline: dict[Any, float] = defaultdict(float)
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

    def _bar_of(self, value: Any) -> Any:
        if self._of_words:
            return value
        return min(max(math.floor(value), self._bars[0]), self._bars[-1])

    def _label(self, bar: Any) -> str:
        if self._of_words:
            return name_of_face(bar)
        if bar == self._bars[-1] and not (self._whole and bar >= max(self._exact)):
            return f"{bar} or more"
        return str(bar) if self._whole else f"{bar} to under {bar + 1}"

    def trial(self, chance: Random) -> Trial:
        value, shown = self._measured.trial(chance)
        # Ten thousand fractions would be slow to add up at every click.
        return Trial(float(value) if isinstance(value, Fraction) else value, shown)

    def last_words(self, trial: Trial) -> str:
        if self._of_words:
            return name_of_face(trial.value)
        return f"{Rounded(trial.value):.4g}"

    def _seen(self, trials: list[Trial]) -> Counter[Any]:
        seen: Counter[Any] = Counter()
        for value, times in Counter([trial.value for trial in trials]).items():
            seen[self._bar_of(value)] += times
        return seen

    def chart(self, trials: list[Trial]) -> Chart:
        return self._chart(self._seen(trials), "Your")

    def result(self, work: Work) -> Result | None:
        setting = self._name, self._mark, tuple(self._outline.items()), self._truth
        return Result(setting, self._seen(self.trials(work))) if work.trials else None

    def among(self, total: Total, own: Counter[Any]) -> Pooled:
        findings = [f"The class has {count(total.counts.total(), self.noun)} in all."]
        if own:
            findings.append(f"Of those, you have {own.total():,}.")
        return Pooled(findings=findings, bars=[], charts=[self._chart(total.counts, "The class's")])

    def _chart(self, seen: Counter[Any], whose: str) -> Chart:
        n, noun = seen.total(), f"{self.noun.capitalize()}s"
        outline = self._outline_name or "The exact distribution"
        chart = blank_chart(self._name, noun, [self._name, noun, "Expected"])
        outlined = max(n, _FEWEST_OUTLINED)
        chart["legend"] = [
            ("column", f"{whose} {count(n, self.noun)}"),
            ("outline", f"{outline}: expected in {outlined:,}"),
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
                [self._label(bar), f"{seen[bar]:,}", f"{Rounded(n * chance):,.1f}"]
            )
            if self._of_words or bar % every == 0:
                label = f"{bar}+" if self._label(bar).endswith("more") else str(bar)
                at = middle if self._of_words or self._whole else chart["columns"][-1]["left"]
                chart["x_ticks"].append(Tick(at=at, label=label))
        if self._mark is not None:
            chart["marks"] = [Scale(self._bars[0], self._bars[-1] + 1).place(float(self._mark))]
            chart["legend"].append(("mark", f"{Rounded(self._mark):.4g}"))
        return chart

    def _test(self, faces: list[Any]) -> list[str]:
        first = faces[: self._tested]
        if not self._tested or len(first) < self._tested:
            return []
        counts = [first.count(face) for face in FACES]
        return [fairness.tested(counts, f"the first {count(self._tested, self.noun)}")]

    def findings(self, trials: list[Trial]) -> list[str]:
        n, values = len(trials), [trial.value for trial in trials]
        if self._of_words:
            seen = Counter(values)
            counts = listing(f"{name_of_face(bar)} {seen[bar]:,}" for bar in self._bars)
            return [f"In {count(n, self.noun)}: {counts}.", *self._test(values)]
        theirs = self._outline_name or "In the long run"
        if self._mark is not None:
            mark = float(self._mark)
            beyond = sum(value >= mark for value in values)
            exact = sum(
                float(chance) for value, chance in self._exact.items() if value >= self._mark
            )
            return [
                f"{beyond:,} of {count(n, self.noun)} gave {Rounded(mark):.4g} or more, which is "
                f"{percent(beyond / n)}. {theirs}: {percent(exact)}."
            ]
        mean = sum(float(value) * float(chance) for value, chance in self._exact.items())
        return [
            f"In {count(n, self.noun)}, the results ran from {min(values):g} to {max(values):g}, "
            f"with a mean of {Rounded(sum(values) / n):.2f}. "
            f"{theirs}: a mean of {Rounded(mean):.2f}."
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
    exact: dict[Any, Number] = defaultdict(Fraction)
    for path, chance in space.exact.items():
        exact[results[path]] += chance

    def trial(chance: Random) -> Trial:
        outcome = space.trial(chance).value
        return Trial(results[outcome], outcome)

    return Measured(trial, dict(exact))
