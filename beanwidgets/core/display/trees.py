"""Tree diagrams as SVG: of a distribution, of Bayes' rule, and of a lesson on paper."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import art

_ROW, _TOP, _MARGIN = 30, 24, 12
#: The slanting part of a branch, and then its level part, which has the chance written on it.
_SLANT, _LEVEL = 40, 62
_PIECE = 22
_LINE = 'fill="none" stroke="#77708a"'
_MARKED_LINE = 'fill="none" stroke="#b45309" stroke-width="3"'


class Branch(NamedTuple):
    name: str
    #: What is written on it, such as its chance.
    label: str = ""
    children: Sequence[Branch] = ()
    #: What is written after it, where it is the end of a path.
    result: str = ""
    #: It leads to the event that the tree is about.
    marked: bool = False
    #: The name of a drawing to put before its name.
    piece: str = ""


def tree_picture(branches: Sequence[Branch], root: str = "", headings: Sequence[str] = ()) -> str:
    """`root` is written where the tree starts, and a heading above each stage."""
    columns = _columns(branches, _MARGIN + (art.width_of(root, 13) + 8 if root else 0), headings)
    shapes = [
        art.text(words, x + _SLANT + _LEVEL + 6, 20, 13, art.BOLD)
        for words, x in zip(headings, columns, strict=False)
    ]
    leaves, width = 0, columns[-1]

    def draw_fork(fork: Sequence[Branch], depth: int) -> float:
        """Returns the height that its branches start from."""
        heights = [draw_end(branch, depth + 1) for branch in fork]
        middle = (heights[0] + heights[-1]) / 2
        for branch, height in zip(fork, heights, strict=True):
            shapes.extend(_branch(branch, columns[depth], middle, height))
        return middle

    def draw_end(branch: Branch, depth: int) -> float:
        nonlocal leaves, width
        if branch.children:
            return draw_fork(branch.children, depth)
        leaves += 1
        y = (_TOP if headings else 0) + _ROW * leaves - 4
        shapes.append(
            art.text(
                branch.result, columns[depth] + 8, y + 4, 13, art.BOLD if branch.marked else ""
            )
        )
        width = max(width, columns[depth] + 8 + art.width_of(branch.result, 13))
        return y

    shapes.append(art.text(root, _MARGIN, draw_fork(branches, 0) + 4, 13, art.BOLD))
    height = (_TOP if headings else 0) + _ROW * leaves + 18
    return art.svg(art.PAPER + "".join(shapes), round(width) + _MARGIN, height)


def _columns(branches: Sequence[Branch], left: float, headings: Sequence[str]) -> list[float]:
    """Where each stage starts. A stage is as wide as its longest name or its heading."""
    starts = [left]
    while branches:
        widths = [art.width_of(each.name, 12) + (_PIECE if each.piece else 0) for each in branches]
        widths += [art.width_of(words, 13) for words in headings[len(starts) - 1 : len(starts)]]
        starts.append(round(starts[-1] + _SLANT + _LEVEL + 12 + max(widths)))
        branches = [child for branch in branches for child in branch.children]
    return starts


def _branch(branch: Branch, x: float, start: float, end: float) -> Iterator[str]:
    line = _MARKED_LINE if branch.marked else _LINE
    yield f'<path d="M{x:g} {start:g}L{x + _SLANT:g} {end:g}h{_LEVEL}" {line}/>'
    yield art.fitted(
        branch.label, x + _SLANT + _LEVEL / 2, end - 5, 12, _SLANT + _LEVEL, art.MIDDLE
    )
    x += _SLANT + _LEVEL + 4
    if branch.piece:
        yield art.place(branch.piece, x - 2, end - _PIECE / 2, _PIECE)
    yield art.text(branch.name, x + (_PIECE if branch.piece else 2), end + 4, 12)
