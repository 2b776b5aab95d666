"""The scales that the experiments' charts share."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ....core.text.rounding import Rounded
from ....core.text.words import numeric
from ..views import Chart, Column, Tick


class Scale(NamedTuple):
    low: float
    high: float

    def place(self, value: float) -> float:
        """From 0 to 1. Whatever lies off the scale is drawn at its edge."""
        return round(min(1.0, max(0.0, (value - self.low) / (self.high - self.low))), 4)

    def ticks(self, *, percent: bool = False) -> list[Tick]:
        """At round numbers: whole ones, or whole percentages."""
        unit = 100 if percent else 1
        marks = map(round, round_numbers(self.low * unit, self.high * unit, 5.5, finest=0))
        sign = "%" if percent else ""
        return [
            Tick(at=self.place(mark / unit), label=numeric(f"{mark:,}{sign}")) for mark in marks
        ]


def round_numbers(low: float, high: float, most: float, finest: int = -4) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten, with at most so many gaps between them."""
    steps = (size * 10.0**power for power in count(finest) for size in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [round(multiple * step, 9) for multiple in range(first, last + 1)]


@lru_cache(4096)  # A chart's table is written again at every click.
def share(value: float) -> str:
    return numeric(Rounded(value), ".1%")


def blank_chart(across: str, up: str, heads: list[str]) -> Chart:
    return Chart(
        across=across,
        up=up,
        x_ticks=[],
        y_ticks=[],
        traces=[],
        columns=[],
        dot=0,
        spans=[],
        levels=[],
        marks=[],
        legend=[],
        heads=heads,
        rows=[],
        stops=[],
    )


def add_column(chart: Chart, of: int, seen: float, outline: float) -> float:
    """The next of `of` columns, which fill the chart's width. Returns where its middle is."""
    place, width = len(chart["columns"]), 1 / of
    left, middle = round(place * width, 4), round((place + 0.5) * width, 4)
    chart["columns"].append(
        Column(left=left, width=round(width, 4), seen=seen, outline=outline, kind="")
    )
    chart["stops"].append(middle)
    return middle
