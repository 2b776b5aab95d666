"""A question that is answered by filling in a tree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from ....core.arguments import one_of
from ....core.text.reading.answers import readings
from ....core.text.words import sentences, tr
from ...marking.exercises import Exercise
from ..drawings.spaces import Branch, Tree
from ..reading.spaces import Path
from ..views import Node
from .blanks import Blank, BoxesQuestion, parts_of
from .question import SHARED, Verdict, not_yet
from .task import TaskContext

_NOT_ONE = tr("The branches that leave one point must add up to 1.")
_AT_THE_ENDS = tr("The branches are right. For the end of a path, multiply along it.")


class TreeQuestion(BoxesQuestion):
    """Its blanks come a path at a time."""

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("of", "blanks", "ends", "mistake", *SHARED)
        self.tree = Tree(block.one("of"), values)
        which, ends = "all", block.flag("ends")
        if line := block.maybe("blanks"):
            with line.blamed():
                which = one_of(line.text, "choice of blanks", ("all", "later", "none"))
        shortest = {"all": 1, "later": 2, "none": self.tree.depth + 1}[which]
        self._branches = [
            b for b in self.tree.branches if (ends if b.is_end else len(b.path) >= shortest)
        ]
        if not self._branches:
            raise block.line.fault("This tree has nothing to fill in. Change “blanks:” or “ends:”.")
        self._ask_for([Blank(b.name, b.chance, b.text) for b in self._branches])
        for line in block.every("mistake"):
            formula, hint = line.halves("mistake: flips(pool, replace=True) | One token is gone.")
            theirs = {branch[:2]: branch for branch in Tree(formula, values).branches}
            self._add_wrong_values([theirs.get(b[:2], b).text for b in self._branches], hint)

    def _diagnosis(self, text: str) -> Verdict:
        if all(self._branches[i].is_end for i in self.wrong_blanks(text)):
            return Verdict(False, _AT_THE_ENDS, _AT_THE_ENDS)
        if not self._forks_add_up(parts_of(text)):
            return Verdict(False, sentences(_NOT_ONE, self.hint), _NOT_ONE)
        return not_yet(self.hint)

    def was_ever_right(self, text: str) -> bool:
        return self._is_complete(text) and all(
            Exercise("", blank.value).was_ever_right(part)
            for part, blank in zip(parts_of(text), self.blanks, strict=True)
        )

    def _forks_add_up(self, parts: list[str]) -> bool:
        totals: dict[Path, Fraction] = defaultdict(Fraction)
        slack: dict[Path, Fraction] = defaultdict(Fraction)
        for branch, part in zip(self._branches, parts, strict=True):
            if not branch.is_end:
                typed = readings(part)[0]
                totals[branch.path[:-1]] += typed.value
                slack[branch.path[:-1]] += typed.place / 2 if typed.place < 1 else 0
        return all(abs(total - 1) <= slack[fork] for fork, total in totals.items())

    def answer_text(self) -> str:
        return tr("as written on the tree")

    def _name_of(self, place: int) -> str:
        return tr("Chance of {branch}", branch=self.blanks[place].name)

    def _drawn(self, inside: Callable[[int], Node]) -> Node:
        def label(branch: Branch) -> Node | str | None:
            if branch in self._branches:
                return inside(self._branches.index(branch))
            return None if branch.is_end else branch.text

        return self.tree.drawn(label)
