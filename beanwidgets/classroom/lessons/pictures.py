"""A show block: pictures to look at, and earlier work to look back on."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from ...core.errors import BeanError
from ...core.text.words import tr
from ...jumble import FACES
from ...jumble.rules.dice import read_face
from ...moonbeans.presentation.narration import tokens_of
from .figures import Grid, Tree
from .nodes import labelled, node, numbered_face
from .reading.blocks import Block, Line
from .reading.formulas import Values
from .reading.spaces import read_pool
from .views import Node
from .wording import name_of_face

_PICTURES = ("die", "faces", "hand", "pool", "tree", "chain", "scale", "recall", "test")
_OF_A_GRID = ("rows", "columns", "distinct", "event")
_MOST_SHOWN = 40


class Recall(NamedTuple):
    """What the student did at an earlier step, which is known only as the lesson runs."""

    step: Line
    #: Test that step's rolls against a fair die.
    test: bool = False


def shown(block: Block, values: Values) -> list[Node | Recall]:
    block.allow(*_PICTURES, *_OF_A_GRID, "ends")
    pictures: list[Node | Recall] = []
    for key, line in block.settings:
        if key in ("recall", "test"):
            pictures.append(Recall(line, key == "test"))
        elif key in _PICTURES:
            with line.blamed():
                pictures.append(_picture(key, line, values, ends=block.flag("ends", True)))
    if any(key in _OF_A_GRID for key, _ in block.settings):
        grid = read_grid(block, values)
        event = block.maybe("event")
        pictures.append(grid.ticked(grid.where(event) if event else ()))
    return pictures


def read_grid(block: Block, values: Values) -> Grid:
    return Grid(values, block.one("columns"), block.maybe("rows"), distinct=block.flag("distinct"))


def _picture(key: str, line: Line, values: Values, *, ends: bool) -> Node:
    if key == "die":
        faces = [numbered_face(n, face) for n, face in enumerate(FACES, 1)]
        return node("div", node("b", values.words(line)), *faces, look="pieces rolled-faces")
    if key == "pool":
        groups = [
            labelled(kind, tokens_of(kind, n), min(n, _MOST_SHOWN))
            for kind, n in read_pool(values.of(line)).items()
        ]
        return node("div", *groups, look="pieces")
    if key in ("faces", "hand"):
        listed = [read_face(face) for face in values.list_of(line, _MOST_SHOWN)]
        pieces = [labelled(face, name_of_face(face)) for face in listed]
        if key == "hand":
            return node("div", node("b", tr("Your cards")), *pieces, look="pieces held-cards")
        return node("div", *pieces, look="pieces rolled-faces")
    if key == "tree":
        return Tree(line, values).drawn(lambda b: b.text if ends or not b.is_end else None)
    if key == "scale":
        return _scale(values.words(line))
    return _chain(values.list_of(line, 8))


def _scale(caption: str) -> Node:
    marks = [
        ("0", tr("impossible")),
        ("", tr("unlikely")),
        ("1/2", tr("even")),
        ("", tr("likely")),
        ("1", tr("certain")),
    ]
    parts = [node("span", node("b", number), node("small", words)) for number, words in marks]
    return node("div", node("b", caption), node("div", *parts, look="scale"))


def _chain(listed: list[object]) -> Node:
    """States in a row, from 0. Each moves on with its own chance, and otherwise stays."""
    onward = [each for each in listed if isinstance(each, int | Fraction) and 0 <= each <= 1]
    if len(onward) < len(listed):
        raise BeanError("A chain is a list of chances, such as [5/6, 4/6].")
    # One denominator for them all, so that they can be compared.
    whole, parts = math.lcm(*(chance.denominator for chance in onward)), []
    for state, chance in enumerate(onward):
        loop = node("small", tr("stay {chance}", chance=f"{(1 - chance) * whole}/{whole}"))
        parts.append(node("span", loop, node("b", str(state)), look="state"))
        parts.append(node("span", node("small", f"{chance * whole}/{whole}"), "→", look="arrow"))
    last = node("span", node("small", tr("won")), node("b", str(len(onward))), look="state")
    return node("div", *parts, last, look="chain")
