"""A normal curve, with an area whose edges can be dragged."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist

from ....core.errors import BeanError
from ....core.text.words import sentences, tr
from ..experiments.charts import Scale
from ..nodes import element, picture
from ..reading.blocks import Line
from ..reading.formulas import Values
from ..reading.statistics import numbers_in
from ..views import Curve, Node
from .plots import WIDTH, number_line, signed

#: It is drawn to this many standard deviations each way. An edge there takes in the whole tail.
_REACH = 4
_STEPS = 4
_FLOOR = 104
_STANDARD = NormalDist()
_OUTLINE = "M" + "L".join(
    f"{WIDTH * i / 96:.1f} {_FLOOR - 250 * _STANDARD.pdf(_REACH * (i / 48 - 1)):.1f}"
    for i in range(97)
)


class NormalCurve:
    def __init__(self, line: Line, values: Values) -> None:
        with line.blamed():
            given = numbers_in(values.list_of(line, 2))
            if len(given) != 2 or given[1] <= 0:
                raise BeanError("Give its mean and its standard deviation, as in [100, 15].")
        self._values, (self._mean, self._sd) = values, given
        #: How far an edge moves at a time.
        self.step = self._sd / _STEPS
        self._low, self._high = (self._mean + side * _REACH * self._sd for side in (-1, 1))

    def edges(self, line: Line) -> list[Fraction]:
        """None stands for the whole of a tail."""
        with line.blamed():
            given = self._values.list_of(line, 2)
            ends = zip(given, (self._low, self._high), strict=False)
            edges = numbers_in(end if edge is None else edge for edge, end in ends)
            if len(edges) != 2 or not self._low <= edges[0] < edges[1] <= self._high:
                raise BeanError(
                    f"Give the lower edge and then the upper, within {_REACH} standard deviations "
                    "of the mean. For a whole tail, write None, as in [None, 85]."
                )
        return edges

    def drawn(self, edges: Sequence[Fraction] = ()) -> Node:
        along = Scale(float(self._low), float(self._high)).place
        left, right = sorted(along(float(edge)) for edge in edges) or (0.5, 0.5)
        sds = (self._mean + z * self._sd for z in range(1 - _REACH, _REACH))
        axis = number_line(
            float(self._low), float(self._high), _FLOOR, {float(at): signed(at) for at in sds}
        )
        described = tr(
            "Normal curve with mean {mean} and standard deviation {sd}.",
            mean=signed(self._mean),
            sd=signed(self._sd),
        )
        if edges:
            low, high = map(signed, sorted(edges))
            described = sentences(described, tr("Shaded from {low} to {high}.", low=low, high=high))
        area = element("path", look="under", d=f"{_OUTLINE}V{_FLOOR}H0Z")
        curve = element("path", look="edge", d=_OUTLINE)
        drawing = picture(WIDTH, _FLOOR + 24, described, area, curve, *axis)
        return element("div", drawing, look="plotted", style=f"--from:{left:.2%};--to:{right:.2%}")

    def to_drag(self, edges: Sequence[Fraction] = (), *, is_asked: bool) -> Node:
        last = 2 * _REACH * _STEPS
        stops = [
            (float(self._low + i * self.step), _STANDARD.cdf(i / _STEPS - _REACH))
            for i in range(last + 1)
        ]
        low, high = [round((edge - self._low) / self.step) for edge in edges] or (15, 17)
        curve = Curve(stops=stops, edges=(low, high), is_asked=is_asked)
        return Node(tag="curve", look="", inside=[self.drawn(edges)], curve=curve)
