"""Questions that are answered by picking: one option, or an event's parts of a picture."""

from __future__ import annotations

import re

from ....core import random
from ....core.text.words import sentences, tr, tr_plural
from ..drawings.plots import BarChart
from ..drawings.spaces import GRID_SETTINGS, Grid
from ..drawings.venn import Venn
from ..nodes import node
from ..students.progress import Work
from ..views import Node
from .question import RIGHT, SHARED, Question, Verdict, not_yet
from .task import TaskContext, option_meant, tick_boxes

_TOO_FEW = tr("Everything that you picked belongs, but something is missing.")
_TOO_MANY = tr("You have all that belongs, and something that does not.")
_THE_REST = tr("That is where it does not happen.")


class ChoiceQuestion(Question):
    form = "choice"
    answer: str

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("right", "wrong", "skill", "marked")
        self.answer = values.words(block.one("right"))
        if not block.every("wrong"):
            raise block.line.fault("A choice needs at least one line that starts “wrong:”.")
        for line in block.every("wrong"):
            option, hint = line.halves("wrong: It is due. | A die has no memory.")
            self._add_mistake(values.words(option), hint)
        # Sorted first, so that the order on screen says nothing of the order in the source.
        self.options = random.shuffled(sorted([self.answer, *self._known]), values.key(self.step))

    def judge(self, text: str) -> Verdict:
        if option := option_meant(self.options, text):
            return self._known.get(option, RIGHT)
        return Verdict(None, tr("Choose one of the options first."))

    def in_english(self, text: str) -> str:
        return option_meant(self.options, text) or text

    def is_given_away(self, work: Work) -> bool:
        tried = {attempt.typed.casefold() for attempt in work.tries}
        return bool(self._known) and all(option.casefold() in tried for option in self._known)

    def on_paper(self) -> list[Node]:
        return [tick_boxes(self.options)]


class CellsQuestion(Question):
    """Picking an event in a grid, a Venn diagram or a bar chart.

    Its answer lists cells by row and column, "1-1 2-2"; or regions, "A AB"; or bars, "3 4".
    """

    form = "cells"
    answer: str

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block = context.block
        self.grid: Grid | Venn | BarChart
        if block.kind == "shade":
            block.allow("sets", "event", "mistake", *SHARED)
            self.grid = Venn(block.one("sets"), context.values)
        elif block.kind == "bars":
            block.allow("bars", "event", "mistake", *SHARED)
            self.grid = BarChart(block.one("bars"), context.values)
        else:
            block.allow(*GRID_SETTINGS, "event", "mistake", *SHARED)
            self.grid = Grid(context.values, block)
        self._event = self.grid.where(block.one("event"))
        if not self._event:
            raise block.one("event").fault("Nothing is in this event. Check its spelling.")
        self.answer = " ".join(self._event)
        for line in block.every("mistake"):
            event, hint = line.halves('mistake: first == "red" | Either die may be the red one.')
            if cells := self.grid.where(event):
                self._add_mistake(" ".join(cells), hint)

    def judge(self, text: str) -> Verdict:
        picked, wanted = _places_in(text), set(self._event)
        if not picked or not picked <= self.grid.cells.keys():
            return Verdict(None, tr("Pick something first. Press it, and press again to undo."))
        if picked == wanted:
            return RIGHT
        in_order = " ".join(place for place in self.grid.cells if place in picked)
        if in_order in self._known:
            return self._known[in_order]
        if picked == self.grid.cells.keys() - wanted:
            return Verdict(False, _THE_REST, _THE_REST)
        if picked < wanted or picked > wanted:
            mistake = _TOO_FEW if picked < wanted else _TOO_MANY
            return Verdict(False, sentences(mistake, self.hint), mistake)
        return not_yet(self.hint)

    def answer_text(self) -> str:
        if not isinstance(self.grid, Grid):
            return tr("as shaded")
        return tr_plural(
            "{count} of the {n} cell, as ticked",
            "{count} of the {n} cells, as ticked",
            len(self.grid.cells),
            count=len(self._event),
        )

    def figure(self, *, solved: bool) -> list[Node]:
        return [self.grid.ticked(self._event) if solved else self.grid.to_pick()]

    def filled_in(self, text: str) -> list[Node]:
        return [self.grid.ticked(_places_in(text))]

    def on_paper(self) -> list[Node]:
        how = tr("Tick the cells.") if isinstance(self.grid, Grid) else tr("Shade your answer.")
        return [node("p", node("i", how)), self.grid.ticked(())]


def _places_in(text: str) -> set[str]:
    return set(re.findall(r"[^\s,;]+", text))
