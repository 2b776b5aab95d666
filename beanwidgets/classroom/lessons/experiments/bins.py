"""Sorting results into a chart's bars, and drawing them under an exact distribution."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from ....core.probability.algebra import exact_value, step_of
from ....core.probability.outcomes import is_number
from ....core.probability.types import Number, Outcome
from ....core.text.rounding import Rounded
from ....core.text.words import joined, numeric, tr
from ..drawings.plots import signed
from ..views import Chart, Tick
from ..wording import name_of_face, word_name
from .charts import Scale, add_column, blank_chart, round_numbers

MAX_BARS = 60
_MOST_LABELLED = 13
#: The outline is drawn for at least this many trials, so that the first ones fill it.
_FEWEST_OUTLINED = 20
_TALLEST_PILE = 30
#: A long tail is gathered into one bar where this little of it is left.
_TAIL = 0.001


class Categories:
    """A bar for each value."""

    def __init__(self, values: Sequence[Outcome]) -> None:
        self._values = values
        self._places = {value: place for place, value in enumerate(values)}
        self.size = len(values)

    def place_of(self, value: Outcome) -> int:
        return self._places[value]

    def label(self, place: int) -> str:
        return name_of_value(self._values[place])

    def ticks(self) -> list[Tick]:
        every = math.ceil(self.size / _MOST_LABELLED)
        return [
            Tick(at=round((place + 0.5) / self.size, 4), label=self._short_label(place))
            for place in range(0, self.size, every)
        ]

    def _short_label(self, place: int) -> str:
        value = self._values[place]
        return word_name(value) if isinstance(value, str) else self.label(place)


class Ranges(NamedTuple):
    """Bars of one width along a number line."""

    low: float
    width: float
    size: int
    #: The gap between one possible value and the next. With 0, a bar holds any value in its range.
    step: float
    #: Whether the first bar also counts every smaller value, and the last every larger one.
    open_below: bool = False
    open_above: bool = False

    def place_of(self, value: Outcome) -> int:
        return min(max(math.floor((value - self.low) / self.width + 1e-9), 0), self.size - 1)

    def label(self, place: int) -> str:
        start = self.low + place * self.width
        low, high = (signed(round(v, 3)) for v in (start, start + self.width - self.step))
        if self.open_above and place == self.size - 1:
            return tr("{bar} or more", bar=low)
        if self.open_below and place == 0:
            return tr("{bar} or less", bar=high)
        if not self.step:
            return tr("{low} to under {high}", low=low, high=high)
        return low if low == high else tr("{low} to {high}", low=low, high=high)

    def ticks(self) -> list[Tick]:
        end, last = self.low + self.size * self.width, self.low + (self.size - 1) * self.width
        values = [self.low + place * self.width for place in range(self.size)]
        if self.size > _MOST_LABELLED or self.width % 1:
            values = round_numbers(self.low, end - self.step, 9, -4 if self.width % 1 else 0)
        along = Scale(self.low - self.step / 2, end - self.step / 2).place
        return [
            Tick(at=along(v), label=joined("", [signed(v), "+" * (self.open_above and v >= last)]))
            for v in values
        ]


Bins = Categories | Ranges


def bins_for(chances: Mapping[Outcome, float], *, cut_tails: bool = True) -> Bins:
    if not all(is_number(value) and not isinstance(value, bool) for value in chances):
        return Categories(list(chances))
    values = sorted(chances)
    if not all(map(math.isfinite, values)):
        return Categories(values)
    step, kept = step_of(list(map(exact_value, values))), values
    if len(values) <= _MOST_LABELLED and (values[-1] - values[0]) / step > MAX_BARS:
        return Categories(values)
    if cut_tails and len(values) > 30:
        totals = zip(values, accumulate(map(chances.__getitem__, values)), strict=True)
        kept = [v for v, total in totals if total > _TAIL and total - chances[v] < 1 - _TAIL]
    places = round((kept[-1] - kept[0]) / step) + 1
    together = math.ceil(places / MAX_BARS)
    return Ranges(
        float(kept[0]),
        float(together * step),
        math.ceil(places / together),
        float(step),
        open_below=kept[0] > values[0],
        open_above=kept[-1] < values[-1],
    )


def name_of_value(value: Outcome) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, tuple):
        return joined(", ", map(name_of_value, value))
    return signed(round(float(value), 3)) if is_number(value) else name_of_face(str(value))


def gathered(bins: Bins, amounts: Mapping[Outcome, Any]) -> list[Any]:
    """The total in each bar."""
    totals = [0] * bins.size
    for value, amount in amounts.items():
        totals[bins.place_of(value)] += amount
    return totals


def pile_chart(
    bins: Bins,
    seen: Counter[Outcome],
    outline: Collection[Number],
    *,
    across: str,
    up: str,
    legend: str,
    outline_name: str,
) -> Chart:
    """Dots while they are few, and then columns. With no `outline_name`, no outline is drawn."""
    piles, n = gathered(bins, seen), seen.total()
    outlined, chances = max(n, _FEWEST_OUTLINED), [float(c) if outline_name else 0 for c in outline]
    chart = blank_chart(across, up, [across, up, *[tr("Expected")] * bool(outline_name)])
    chart["legend"] = [("column", legend)]
    if outline_name:
        expected = tr(
            "{outline}: expected in {outlined}",
            outline=outline_name,
            outlined=numeric(outlined, ","),
        )
        chart["legend"].append(("outline", expected))
    scale = Scale(0, max(10, 1.3 * outlined * max(chances), *piles))
    chart["x_ticks"], chart["y_ticks"] = bins.ticks(), scale.ticks()
    chart["dot"] = 1 / scale.high if scale.high <= _TALLEST_PILE else 0
    for place, (pile, chance) in enumerate(zip(piles, chances, strict=True)):
        add_column(chart, bins.size, scale.place(pile), scale.place(outlined * chance))
        row = [bins.label(place), numeric(pile, ","), numeric(Rounded(n * chance), ",.1f")]
        chart["rows"].append(row[: len(chart["heads"])])
    return chart
