"""A question that is answered by filling in a tree."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction

from ....core.arguments import one_of
from ....core.errors import BeanError, message_of
from ....core.text.reading.answers import readings
from ....core.text.words import sentences, tr
from ...marking.exercises import Exercise, Marking
from ..figures import Branch, Tree
from ..nodes import node
from ..reading.spaces import Path
from ..views import Node
from .question import RIGHT, Question, Verdict, not_yet
from .task import TaskContext

_NOT_ONE = tr("The branches that leave one point must add up to 1.")
_AT_THE_ENDS = tr("The branches are right. For the end of a path, multiply along it.")


class TreeQuestion(Question):
    """Filling in a tree. Its answer lists the blanks, a path at a time: "4/7; 3/6; 2/6"."""

    form = "tree"
    answer: str

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("of", "blanks", "ends", "mistake", "hint")
        self.tree = Tree(block.one("of"), values)
        which, ends = "all", block.flag("ends")
        if line := block.maybe("blanks"):
            with line.blamed():
                which = one_of(line.text, "choice of blanks", ("all", "later", "none"))
        shortest = {"all": 1, "later": 2, "none": self.tree.depth + 1}[which]
        self.blanks = [
            b for b in self.tree.branches if (ends if b.is_end else len(b.path) >= shortest)
        ]
        if not self.blanks:
            raise block.line.fault("This tree has nothing to fill in. Change “blanks:” or “ends:”.")
        self.answer = "; ".join(blank.text for blank in self.blanks)
        for line in block.every("mistake"):
            formula, hint = line.halves("mistake: flips(pool, replace=True) | One token is gone.")
            theirs = {branch[:2]: branch for branch in Tree(formula, values).branches}
            text = "; ".join(theirs.get(blank[:2], blank).text for blank in self.blanks)
            if self.wrong_blanks(text):
                self._add_mistake(text, hint)

    def _marked(self, text: str, chances: list[Fraction]) -> list[Marking]:
        parts = [part.strip() for part in text.split(";")]
        return [
            Exercise("", chance).mark(part) for part, chance in zip(parts, chances, strict=False)
        ]

    def wrong_blanks(self, text: str) -> list[int]:
        marks = self._marked(text, [blank.chance for blank in self.blanks])
        return [i for i, marking in enumerate(marks) if not marking.right]

    def judge(self, text: str) -> Verdict:
        parts = [part.strip() for part in text.split(";")]
        if len(parts) != len(self.blanks) or not all(parts):
            return Verdict(None, tr("Fill in all {count} boxes first.", count=len(self.blanks)))
        marks = self._marked(text, [blank.chance for blank in self.blanks])
        for blank, marking in zip(self.blanks, marks, strict=True):
            if not marking.judged:
                return Verdict(
                    None,
                    sentences(
                        tr("Look at the box for {branch}.", branch=blank.name), marking.reply
                    ),
                )
        if all(marks):
            return RIGHT
        for theirs, verdict in self._known.items():
            if all(self._marked(text, list(map(Fraction, theirs.split("; "))))):
                return verdict
        if all(mark or blank.is_end for mark, blank in zip(marks, self.blanks, strict=True)):
            return Verdict(False, _AT_THE_ENDS, _AT_THE_ENDS)
        if not self._forks_add_up(parts):
            return Verdict(False, sentences(_NOT_ONE, self.hint), _NOT_ONE)
        return not_yet(self.hint)

    def why_unreadable(self, text: str) -> str:
        parts = [part.strip() for part in text.split(";")]
        if len(parts) != len(self.blanks) or not all(parts):
            return tr("Some boxes are empty.")
        for blank, part in zip(self.blanks, parts, strict=True):
            try:
                Exercise("", blank.chance).read(part)
            except BeanError as error:
                where = tr("Look at the box for {branch}.", branch=blank.name)
                return sentences(where, message_of(error))
        return ""

    def was_ever_right(self, text: str) -> bool:
        parts = text.split(";")
        return len(parts) == len(self.blanks) and all(
            Exercise("", blank.chance).was_ever_right(part.strip())
            for part, blank in zip(parts, self.blanks, strict=True)
        )

    def _forks_add_up(self, parts: list[str]) -> bool:
        totals: dict[Path, Fraction] = defaultdict(Fraction)
        slack: dict[Path, Fraction] = defaultdict(Fraction)
        for blank, part in zip(self.blanks, parts, strict=True):
            if not blank.is_end:
                typed = readings(part)[0]
                totals[blank.path[:-1]] += typed.value
                slack[blank.path[:-1]] += typed.place / 2 if typed.place < 1 else 0
        return all(abs(total - 1) <= slack[fork] for fork, total in totals.items())

    def answer_text(self) -> str:
        return tr("as written on the tree")

    def figure(self, *, solved: bool) -> list[Node]:
        def label(branch: Branch) -> Node | str | None:
            if branch not in self.blanks:
                return None if branch.is_end else branch.text
            if solved:
                return node("b", branch.text)
            return node(
                "blank",
                tr("Chance of {branch}", branch=branch.name),
                look=str(self.blanks.index(branch)),
            )

        return [self.tree.drawn(label)]

    def filled_in(self, text: str) -> list[Node]:
        typed = dict(zip(self.blanks, text.split(";"), strict=False))

        def label(branch: Branch) -> Node | str | None:
            if branch in self.blanks:
                return node("b", typed.get(branch, "").strip() or "?")
            return None if branch.is_end else branch.text

        return [self.tree.drawn(label)]

    def on_paper(self) -> list[Node]:
        return self.figure(solved=False)
