"""Trees and sample spaces, drawn whole or with gaps for a student to fill."""

from __future__ import annotations

from collections.abc import Callable, Collection
from fractions import Fraction
from math import prod
from typing import NamedTuple

from ....core.errors import show
from ....core.probability.outcomes import is_number
from ....core.text.words import joined, listing, tr
from ..nodes import element, labelled, node, table
from ..reading.blocks import Block, Line
from ..reading.formulas import Values, written
from ..reading.outcomes import names_in
from ..reading.spaces import Path, Stages
from ..views import Node
from ..wording import name_of_face

MAX_LEAVES, MAX_SIDE = 16, 13
GRID_SETTINGS = ("rows", "columns", "distinct", "write")


class Branch(NamedTuple):
    """One branch of a tree, or the end of a whole path."""

    path: Path
    is_end: bool
    #: Not cancelled down, so that the counts can still be seen in it.
    top: int
    bottom: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.top, self.bottom)

    @property
    def text(self) -> str:
        return f"{self.top}/{self.bottom}"

    @property
    def name(self) -> str:
        *before, last = map(name_of_face, self.path)
        if self.is_end:
            return tr("the whole path {path}", path=joined(", ", [*before, last]))
        return (
            tr("{last} after {before}", last=last, before=listing(before))
            if before
            else tr("{last} first", last=last)
        )


class Tree:
    def __init__(self, line: Line, values: Values) -> None:
        space = values.of(line)
        if not isinstance(space, Stages):
            raise line.fault("A tree is made by flips(pool), dice(2) or stages(first, second).")
        with line.blamed():
            self._paths = list(space.outcomes())
        if len(self._paths) > MAX_LEAVES:
            raise line.fault(f"A tree can have {MAX_LEAVES} paths, not {len(self._paths)}.")
        self.depth = space.depth
        #: In reading order: each branch comes before those that grow from it.
        self.branches: list[Branch] = []
        self._grow(space, ())

    def _grow(self, space: Stages, so_far: tuple[Branch, ...]) -> None:
        path = so_far[-1].path if so_far else ()
        if len(path) == space.depth:
            top, bottom = prod(b.top for b in so_far), prod(b.bottom for b in so_far)
            self.branches.append(Branch(path, True, top, bottom))
            return
        weights = space.branches(path)
        total = sum(weights.values(), Fraction(0))
        for kind, weight in weights.items():
            if all(other.denominator == 1 for other in weights.values()):
                top, bottom = int(weight), int(total)
            else:
                top, bottom = (weight / total).as_integer_ratio()
            branch = Branch((*path, kind), False, top, bottom)
            self.branches.append(branch)
            self._grow(space, (*so_far, branch))

    def drawn(self, label: Callable[[Branch], Node | str | None]) -> Node:
        """The tree as data, for the screen and the paper to draw.

        A "branch" holds what is written on it, its name, and then its branches or its "end".
        `label` says what to write on each branch, and at each end.
        """

        def grown_from(path: Path) -> list[Node]:
            if len(path) == self.depth:
                words = label(next(b for b in self.branches if b.is_end and b.path == path))
                return [node("end", words)] if words else []
            own = [b for b in self.branches if b.path[:-1] == path and not b.is_end]
            return [
                node(
                    "branch",
                    _spanned(label(b)),
                    labelled(b.path[-1]),
                    *grown_from(b.path),
                    look=b.path[-1],
                )
                for b in own
            ]

        return node("div", node("tree", *grown_from(())), look="tree")


def _spanned(label: Node | str | None) -> Node:
    return label if isinstance(label, dict) else node("span", label or "")


def _in_order(first: str, second: str = "") -> str:
    return tr("{first}, then {second}", first=first, second=second) if second else first


class Grid:
    """Outcomes that are equally likely: one row of them, or one for each row and column."""

    def __init__(self, values: Values, block: Block) -> None:
        columns, rows, distinct = block.one("columns"), block.maybe("rows"), block.flag("distinct")
        self._values = values
        #: What a formula sees for each heading: a number, or the word itself.
        self._meanings: dict[str, object] = {}
        self._rows = None if rows is None else self._side(rows)
        self._columns = self._side(columns)
        #: Each cell's outcome, by its place: "2-5" is row 2 and column 5.
        self.cells: dict[str, Path] = {}
        for c, second in enumerate(self._columns, 1):
            if self._rows is None:
                self.cells[str(c)] = (second,)
        for r, first in enumerate(self._rows or (), 1):
            for c, second in enumerate(self._columns, 1):
                if r != c or not distinct:
                    self.cells[f"{r}-{c}"] = first, second
        #: What is printed in each cell, such as the total of two dice.
        self._texts = dict.fromkeys(self.cells, "")
        if line := block.maybe("write"):
            with line.blamed():
                self._texts = {place: written(self._at(place, line)) for place in self.cells}

    def _side(self, line: Line) -> list[str]:
        with line.blamed():
            items = self._values.list_of(line, MAX_SIDE)
            side = [str(written(item)) for item in items]
        for heading, item in zip(side, items, strict=True):
            as_typed = int(heading) if heading.isdecimal() else heading
            self._meanings[heading] = item if is_number(item) else as_typed
        if not side:
            raise line.fault("This list is empty.")
        return side

    def _at(self, place: str, formula: Line) -> object:
        parts = [self._meanings[heading] for heading in self.cells[place]]
        return self._values.of(formula, **names_in(parts, tuple(self._meanings)))

    def where(self, event: Line) -> list[str]:
        found = []
        for place in self.cells:
            inside = self._at(place, event)
            if not isinstance(inside, bool):
                raise event.fault(
                    f'An event is true or false, such as first == "red", not {show(inside)}.'
                )
            if inside:
                found.append(place)
        return found

    def to_pick(self) -> Node:
        def cell(place: str) -> Node:
            name, text = _in_order(*map(name_of_face, self.cells[place])), self._texts[place]
            return element("cell", joined(": ", [name, text]), look=place, text=text)

        return self._drawn(cell)

    def ticked(self, places: Collection[str]) -> Node:
        def cell(place: str) -> Node:
            if place in places:
                return node("span", self._texts[place] or "✓", look="spot on")
            return node("span", self._texts[place], look="spot")

        return self._drawn(cell)

    def _drawn(self, cell: Callable[[str], Node]) -> Node:
        heads = [labelled(kind) for kind in self._columns]
        if self._rows is None:
            return table(heads, [list(map(cell, self.cells))], look="space", row_heads=False)
        rows: list[list[Node | str]] = []
        for r, kind in enumerate(self._rows, 1):
            places = [f"{r}-{c}" for c in range(1, len(self._columns) + 1)]
            rows.append([labelled(kind), *(cell(p) if p in self.cells else "–" for p in places)])
        grid = table(["", *heads], rows, look="space")
        grid["attributes"] = {"style": f"--across:{len(heads)}"}
        return grid
