"""Questions that are answered by picking: one option, or the cells of an event."""

from __future__ import annotations

import re

from ....core import random
from ....core.text.words import sentences, tr, tr_plural
from ..pictures import read_grid
from ..students.progress import Work
from ..views import Node
from .question import RIGHT, Question, Verdict, not_yet
from .task import TaskContext, option_meant, tick_boxes

_TOO_FEW = tr("Every cell that you picked belongs, but some are missing.")
_TOO_MANY = tr("You have all the right cells, and some that do not belong.")
_THE_REST = tr("Those are the cells where it does not happen.")


class ChoiceQuestion(Question):
    form = "choice"
    answer: str

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("right", "wrong")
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
    """Picking an event in a grid. Its answer lists cells by row and column: "1-1 2-2"."""

    form = "cells"
    answer: str

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block = context.block
        block.allow("rows", "columns", "distinct", "event", "mistake", "hint")
        self.grid = read_grid(block, context.values)
        self._event = self.grid.where(block.one("event"))
        if not self._event:
            raise block.one("event").fault("No cell is in this event. Check its spelling.")
        self.answer = " ".join(self._event)
        for line in block.every("mistake"):
            event, hint = line.halves('mistake: first == "red" | Either die may be the red one.')
            if cells := self.grid.where(event):
                self._add_mistake(" ".join(cells), hint)

    def judge(self, text: str) -> Verdict:
        picked, wanted = _places_in(text), set(self._event)
        if not picked or not picked <= self.grid.cells.keys():
            return Verdict(None, tr("Pick some cells first. Press one to tick it."))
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
        return [self.grid.ticked(())]


def _places_in(text: str) -> set[str]:
    return set(re.findall(r"[^\s,;]+", text))
