"""Questions that are answered by dragging: markers along a scale, or the edges of an area."""

from __future__ import annotations

from fractions import Fraction

from ....core.errors import BeanError
from ....core.text.reading.answers import read_number
from ....core.text.words import tr
from ...marking.exercises import Marking
from ..drawings.normal import NormalCurve
from ..drawings.plots import DataPlot
from ..drawings.show import chance_scale
from ..nodes import element, node
from ..views import Node
from .blanks import BlanksQuestion, blank_for, parts_of
from .numbers import read_tolerance
from .question import SHARED
from .task import TaskContext

_MOST_MARKERS = 6


class _Dragged(BlanksQuestion):
    _tolerance: Fraction

    def _mark(self, text: str, value: Fraction) -> Marking:
        at = _place(text)
        return Marking(text, at is not None and abs(at - value) <= self._tolerance, "")

    def _is_complete(self, text: str) -> bool:
        return super()._is_complete(text) and None not in map(_place, parts_of(text))

    def answer_text(self) -> str:
        return tr("as shown")


def _place(text: str) -> Fraction | None:
    try:
        return read_number(text).value
    except BeanError:
        return None


class PlaceQuestion(_Dragged):
    """Markers on the scale from 0 to 1, or under a dot plot or a box plot."""

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("marker", "dots", "box", "tolerance", *SHARED)
        self._above, self._low, self._high = chance_scale(), 0.0, 1.0
        self._step, usual = Fraction(1, 20), Fraction(3, 40)
        if block.every("dots") or block.every("box"):
            plot = DataPlot(block, values)
            self._above, self._low, self._high = plot.drawn(), plot.low, plot.high
            span = plot.high - plot.low
            self._step = Fraction(1, 100 if span <= 3 else 2 if span <= 60 else 1)
            usual = self._step / 2
        self._tolerance = max(read_tolerance(context) or usual, self._step / 2)
        blanks = []
        for line in block.every("marker"):
            formula, name = line.halves("marker: 1/6 | Rolling a six")
            blanks.append(blank_for(values.words(name), values.number(formula)))
            if not self._low <= blanks[-1].value <= self._high:
                raise line.fault(f"This comes to {blanks[-1].text}, which is off the scale.")
        if not 1 <= len(blanks) <= _MOST_MARKERS:
            raise block.line.fault(f"Give from 1 to {_MOST_MARKERS} lines of “marker:”.")
        self._ask_for(blanks)

    def _unfinished(self) -> str:
        return tr("Drag every marker into place first. If one belongs where it is, press it.")

    def _with(self, rows: list[Node]) -> list[Node]:
        return [node("div", self._above, *rows, look="plotted placing")]

    def figure(self, *, solved: bool) -> list[Node]:
        if solved:
            return self.filled_in(self.answer)
        scale = {"min": self._low, "max": self._high, "step": float(self._step)}
        sliders = enumerate(self.blanks)
        return self._with([element("slider", b.name, look=str(i), **scale) for i, b in sliders])

    def filled_in(self, text: str) -> list[Node]:
        rows = []
        for blank, at in zip(self.blanks, map(_place, parts_of(text)), strict=False):
            if at is not None and self._low <= at <= self._high:
                along = f"--at:{(float(at) - self._low) / (self._high - self._low):.3f}"
                parts = node("span", blank.name, look="tag"), node("i", look="knob")
                rows.append(element("div", *parts, look="track", style=along))
        return self._with(rows)

    def on_paper(self) -> list[Node]:
        rows = [node("div", node("span", b.name, look="tag"), look="track") for b in self.blanks]
        return [node("p", node("i", tr("Mark a cross on each line."))), *self._with(rows)]


class AreaQuestion(_Dragged):
    """Shading part of a normal curve."""

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("normal", "between", "mistake", "tolerance", *SHARED)
        self._curve = NormalCurve(block.one("normal"), values)
        self._tolerance = max(read_tolerance(context), self._curve.step / 2)
        low, high = self._curve.edges(block.one("between"))
        self._ask_for([blank_for(tr("Left edge"), low), blank_for(tr("Right edge"), high)])
        for line in block.every("mistake"):
            formula, hint = line.halves("mistake: [None, 85] | That is the other side.")
            self._add_wrong_values(self._curve.edges(formula), hint)

    def _unfinished(self) -> str:
        return tr("Drag the edges of the area first.")

    def figure(self, *, solved: bool) -> list[Node]:
        return self.filled_in(self.answer) if solved else [self._curve.to_drag(is_asked=True)]

    def filled_in(self, text: str) -> list[Node]:
        edges = [edge for edge in map(_place, parts_of(text)) if edge is not None]
        return [self._curve.drawn(edges if len(edges) == 2 else ())]

    def on_paper(self) -> list[Node]:
        return [node("p", node("i", tr("Shade your answer."))), self._curve.drawn()]
