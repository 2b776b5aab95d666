"""Questions that are answered by filling in several blanks on a figure."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ....core.errors import BeanError, message_of, unknown
from ....core.probability.outcomes import is_number
from ....core.text.words import joined, sentences, tr
from ...marking.exercises import Exercise, Marking
from ..drawings.show import in_a_region
from ..drawings.venn import Venn
from ..nodes import node, table
from ..reading.blocks import Line
from ..reading.formulas import written
from ..views import Node
from .numbers import typeable
from .question import RIGHT, SHARED, Question, Verdict, not_yet
from .task import TaskContext


class Blank(NamedTuple):
    name: str
    value: Fraction
    #: As it is written in the solution, where a fraction may be left uncancelled.
    text: str


class BlanksQuestion(Question):
    """Its answer lists the blanks in order: "4/7; 3/6; 2/6"."""

    form = "blanks"
    answer: str
    blanks: list[Blank]

    def _ask_for(self, blanks: list[Blank]) -> None:
        self.blanks, self.answer = blanks, "; ".join(blank.text for blank in blanks)

    def _add_wrong_values(self, texts: Sequence[object], hint: Line) -> None:
        if self.wrong_blanks(text := "; ".join(map(str, texts))):
            self._add_mistake(text, hint)

    def _mark(self, text: str, value: Fraction) -> Marking:
        return Exercise("", value).mark(text)

    def _marked(self, text: str, wanted: Sequence[Fraction] = ()) -> list[Marking]:
        values = wanted or [blank.value for blank in self.blanks]
        return list(map(self._mark, parts_of(text), values))

    def _unfinished(self) -> str:
        return tr("Fill in all {count} boxes first.", count=len(self.blanks))

    def _is_complete(self, text: str) -> bool:
        return len(parts_of(text)) == len(self.blanks) and all(parts_of(text))

    def _diagnosis(self, text: str) -> Verdict:
        """For a wrong answer that is none of the listed mistakes."""
        return not_yet(self.hint)

    def wrong_blanks(self, text: str) -> list[int]:
        return [i for i, marking in enumerate(self._marked(text)) if not marking.right]

    def judge(self, text: str) -> Verdict:
        if not self._is_complete(text):
            return Verdict(None, self._unfinished())
        marks = self._marked(text)
        for blank, marking in zip(self.blanks, marks, strict=True):
            if not marking.judged:
                return Verdict(None, _about(blank, marking.reply))
        if all(marks):
            return RIGHT
        for theirs, verdict in self._known.items():
            if all(self._marked(text, list(map(Fraction, parts_of(theirs))))):
                return verdict
        return self._diagnosis(text)

    def why_unreadable(self, text: str) -> str:
        if not self._is_complete(text):
            return self._unfinished()
        for blank, part in zip(self.blanks, parts_of(text), strict=True):
            try:
                Exercise("", blank.value).read(part)
            except BeanError as error:
                return _about(blank, message_of(error))
        return ""


class BoxesQuestion(BlanksQuestion):
    """Its blanks are boxes to type in."""

    @abstractmethod
    def _drawn(self, inside: Callable[[int], Node]) -> Node:
        """The figure, with what `inside` gives for each blank's place in the list."""

    def answer_text(self) -> str:
        return tr("as filled in")

    def figure(self, *, solved: bool) -> list[Node]:
        if solved:
            return self.filled_in(self.answer)
        return [self._drawn(lambda i: node("blank", self._name_of(i), look=str(i)))]

    def _name_of(self, place: int) -> str:
        return self.blanks[place].name

    def filled_in(self, text: str) -> list[Node]:
        typed = dict(enumerate(parts_of(text)))
        return [self._drawn(lambda i: node("b", typed.get(i) or "?"))]

    def on_paper(self) -> list[Node]:
        return self.figure(solved=False)


def parts_of(text: str) -> list[str]:
    return [part.strip() for part in text.split(";")]


def _about(blank: Blank, trouble: str) -> str:
    return sentences(tr("Look at the box for {branch}.", branch=blank.name), trouble)


def blank_for(name: str, value: Fraction | float) -> Blank:
    return Blank(name, typeable(value), str(typeable(value)))


class VennQuestion(BoxesQuestion):
    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("sets", "regions", "blanks", "mistake", *SHARED)
        self._venn, line = Venn(block.one("sets"), values), block.one("regions")
        self._contents, chosen = self._venn.contents(line), block.maybe("blanks")
        wanted = values.list_of(chosen, 8) if chosen else list(self._contents)
        for region in wanted:
            if chosen and region not in list(self._contents):
                raise chosen.fault(unknown("region", region, self._contents))
        self._regions = [region for region in self._contents if region in wanted]
        numbers = self._numbers(line, self._contents)
        self._ask_for([blank_for(self._venn.cells[r], n) for r, n in numbers.items()])
        for mistake in block.every("mistake"):
            formula, hint = mistake.halves('mistake: {"A": 12} | Take off those who do both.')
            theirs = self._numbers(formula, self._contents | self._venn.contents(formula))
            self._add_wrong_values(list(theirs.values()), hint)

    def _numbers(self, line: Line, contents: dict[str, object]) -> dict[str, Fraction]:
        if not self._regions or not all(is_number(contents[r]) for r in self._regions):
            raise line.fault("Each region that a student fills in needs a number.")
        return {r: typeable(contents[r]) for r in self._regions}  # type: ignore[arg-type]

    def _drawn(self, inside: Callable[[int], Node]) -> Node:
        words = {
            region: inside(self._regions.index(region))
            if region in self._regions
            else in_a_region(value)
            for region, value in self._contents.items()
        }
        return self._venn.ticked((), words)


class TableQuestion(BoxesQuestion):
    """A two-way table, or any other of numbers. A cell that starts with ? is a blank."""

    def __init__(self, context: TaskContext) -> None:
        super().__init__(context)
        block, values = context.block, context.values
        block.allow("heads", "row", "mistake", *SHARED)
        self._heads = [values.words(head) for head in block.one("heads").split()]
        #: A blank is its place in the list.
        self._rows: list[list[str | int]] = []
        blanks: list[Blank] = []
        for line in block.every("row"):
            first, *cells = line.split()
            if len(cells) + 1 != len(self._heads):
                raise line.fault(f"This row needs {len(self._heads)} cells, as “heads:” has.")
            name = values.words(first)
            self._rows.append([name])
            for head, cell in zip(self._heads[1:], cells, strict=True):
                if cell.text == "?":
                    raise line.fault("Put each blank's answer after its ?, as in: ? 20 - 12")
                if cell.text.startswith("?"):
                    self._rows[-1].append(len(blanks))
                    value = values.number(cell._replace(text=cell.text[1:].strip()))
                    blanks.append(blank_for(joined(", ", [name, head]), value))
                else:
                    self._rows[-1].append(written(values.of(cell)) if cell.text else "")
        if not blanks:
            raise block.line.fault("Put ? before each cell to fill in, as in: row: Won | 12 | ? 8")
        self._ask_for(blanks)
        for mistake in block.every("mistake"):
            formula, hint = mistake.halves("mistake: [20, 8] | The total includes both.")
            theirs = values.list_of(formula, 100)
            if len(theirs) != len(blanks) or not all(map(is_number, theirs)):
                raise formula.fault(f"List a number for each of the {len(blanks)} blanks.")
            self._add_wrong_values([typeable(value) for value in theirs], hint)  # type: ignore[arg-type]

    def _drawn(self, inside: Callable[[int], Node]) -> Node:
        rows = [[inside(c) if isinstance(c, int) else c for c in row] for row in self._rows]
        return node("div", table(self._heads, rows), look="to-complete")
