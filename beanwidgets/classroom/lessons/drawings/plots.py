"""Dot plots, box plots and bar charts of a lesson's own data."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction

from ....core.errors import BeanError, show
from ....core.probability.outcomes import is_number
from ....core.text.rounding import decimal
from ....core.text.words import joined, listing, numeric, sentences, tr
from ..experiments.charts import round_numbers
from ..nodes import element, node, picture
from ..reading.blocks import Block, Line
from ..reading.formulas import Values, written
from ..reading.statistics import five_figures, numbers_in
from ..views import Node

WIDTH = 360
_MOST_ROWS, _MOST_BARS, _MOST_DOTS = 4, 25, 200
_BAR_HEIGHT, _TALLEST_PILE = 100, 110


def number_line(low: float, high: float, y: float, ticks: Mapping[float, str]) -> list[Node]:
    """It runs the whole width of its picture, so that a slider lines up with it."""
    shapes = [element("path", look="edge", d=f"M0 {y}H{WIDTH}")]
    for value, label in ticks.items():
        x = WIDTH * (value - low) / (high - low)
        shapes.append(element("path", look="edge", d=f"M{x:.1f} {y}v{6 if label else 3}"))
        shapes += [element("text", label, x=float(x), y=y + 19)] if label else []
    return shapes


def signed(value: float | Fraction) -> str:
    return numeric(decimal(value, 6).replace("-", "−"))


class DataPlot:
    """The `dots:` and `box:` lines of a block, one under another on the same scale."""

    def __init__(self, block: Block, values: Values) -> None:
        self._rows: list[tuple[str, list[Fraction], str]] = []
        for key, line in block.settings:
            if key in ("dots", "box"):
                formula, name = line.halves(f"{key}: [3, 4, 4, 7] | Turns taken")
                with line.blamed():
                    data = numbers_in(values.list_of(formula, _MOST_DOTS))
                self._rows.append((key, sorted(data), values.words(name)))
        if len(self._rows) > _MOST_ROWS:
            raise block.line.fault(f"One picture holds up to {_MOST_ROWS} plots.")
        everything = [value for _, data, _ in self._rows for value in data]
        unit = 1 if max(everything) - min(everything) > 2 or min(everything) >= 2 else 0.1
        self.low = (math.ceil(min(everything) / unit) - 1) * unit
        self.high = (math.floor(max(everything) / unit) + 1) * unit

    def _x(self, value: float | Fraction) -> float:
        return WIDTH * (float(value) - self.low) / (self.high - self.low)

    def drawn(self) -> Node:
        shapes, facts, top = [], [], 0.0
        for kind, data, name in self._rows:
            shapes.append(element("text", name, look="caption", x=0, y=top + 13))
            own, top = (self._dots if kind == "dots" else self._box)(data, top + 19)
            shapes += own
            facts.append(_described(kind, data, name))
        ticks = {tick: signed(tick) for tick in round_numbers(self.low, self.high, 14)}
        if 2 < self.high - self.low <= 60:
            wholes = range(math.ceil(self.low), math.floor(self.high) + 1)
            ticks = dict.fromkeys(wholes, "") | {t: w for t, w in ticks.items() if t % 1 == 0}
        rules = "".join(f"M{self._x(tick):.1f} 16V{top}" for tick in ticks)
        axis = number_line(self.low, self.high, top, ticks)
        grid = element("path", look="grid", d=rules)
        return picture(WIDTH, top + 24, sentences(*facts), grid, *shapes, *axis)

    def _dots(self, data: list[Fraction], top: float) -> tuple[list[Node], float]:
        piles = Counter(data)
        size = min(11.0, _TALLEST_PILE / max(piles.values()))
        bottom = round(top + size * max(piles.values()), 1)
        dots = [
            element(
                "circle", look="ink", cx=self._x(at), cy=bottom - size * (i + 0.5), r=size * 0.42
            )
            for at, pile in piles.items()
            for i in range(pile)
        ]
        return dots, bottom + 3

    def _box(self, data: list[Fraction], top: float) -> tuple[list[Node], float]:
        least, lower, median, upper, most = (round(self._x(at), 1) for at in five_figures(data))
        whiskers = f"M{least} {top + 6}v12m0-6H{lower}M{upper} {top + 12}H{most}m0-6v12"
        return [
            element("rect", look="box", x=lower, y=top, width=upper - lower, height=24),
            element("path", look="edge", d=f"{whiskers}M{median} {top}v24"),
        ], top + 30


def _described(kind: str, data: list[Fraction], name: str) -> str:
    if kind == "dots":
        return tr("Dot plot of {name}: {values}.", name=name, values=listing(map(signed, data)))
    return tr(
        "Box plot of {name}. Its least value, lower quartile, median, upper quartile and greatest "
        "value are {values}.",
        name=name,
        values=listing(map(signed, five_figures(data))),
    )


class BarChart:
    """A bar for each value, which a student can pick. A bar's place counts from "1"."""

    def __init__(self, line: Line, values: Values) -> None:
        formula, name = line.halves("bars: {0: 1/4, 1: 1/2, 2: 1/4} | Heads in two tosses")
        self._values, self._name, given = values, values.words(name), values.of(formula)
        with line.blamed():
            if not isinstance(given, Mapping):
                given = Counter(sorted(numbers_in(values.list_of(formula, _MOST_DOTS))))
            if not 0 < len(given) <= _MOST_BARS:
                raise BeanError(f"A bar chart has from 1 to {_MOST_BARS} bars, not {len(given)}.")
            if not all(is_number(h) and h >= 0 for h in given.values()) or not any(given.values()):
                raise BeanError("The bars' heights are numbers, 0 or more, and are not all 0.")
            self._labels = list(map(written, given))
        self._heights = list(map(float, given.values()))
        self.cells = {str(place): value for place, value in enumerate(given, 1)}

    def where(self, event: Line) -> list[str]:
        results = {at: self._values.of(event, result=value) for at, value in self.cells.items()}
        for result in results.values():
            if not isinstance(result, bool):
                raise event.fault(
                    f"An event is true or false, such as result >= 3, not {show(result)}."
                )
        return [place for place, inside in results.items() if inside]

    def to_pick(self) -> Node:
        return self._drawn(None)

    def ticked(self, places: Collection[str]) -> Node:
        return self._drawn(places)

    def _drawn(self, ticked: Collection[str] | None) -> Node:
        width, floor = WIDTH / len(self.cells), _BAR_HEIGHT + 16
        behind, shapes, facts = [], [], []
        for i, (place, label) in enumerate(zip(self.cells, self._labels, strict=True)):
            height, left = _BAR_HEIGHT * self._heights[i] / max(self._heights), i * width
            figure, middle = signed(round(self._heights[i], 3)), left + width / 2
            facts.append(joined(": ", [label, figure]))
            column = f"M{left:.1f} 0h{width:.1f}V{floor + 22}H{left:.1f}Z"
            if ticked is None:
                behind.append(element("region", facts[-1], look=place, d=column))
            elif place in ticked:
                behind.append(element("path", look="region on", d=column))
            bar = f"M{left + 0.14 * width:.1f} {floor}v{-height:.1f}h{0.72 * width:.1f}V{floor}Z"
            shapes.append(element("path", look="ink", d=bar))
            shapes.append(element("text", label, x=middle, y=floor + 16))
            if len(self.cells) <= 11:
                shapes.append(
                    element("text", figure, look="figure", x=middle, y=floor - height - 4)
                )
        shapes.append(element("path", look="edge", d=f"M0 {floor}H{WIDTH}"))
        described = tr(
            "Bar chart of {name}: {values}.", name=self._name, values=joined("; ", facts)
        )
        drawing = picture(WIDTH, floor + 22, described, *behind, *shapes)
        return node("div", drawing, node("small", self._name), look="plotted")
