"""A show block: pictures to look at, and earlier work to look back on."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ....core.errors import BeanError
from ....core.text.words import joined, tr
from ....jumble import FACES
from ....jumble.rules.dice import read_face, spelt_face
from ....moonbeans.presentation.narration import tokens_of
from ..nodes import labelled, node, numbered_face
from ..reading.blocks import Block, Line
from ..reading.formulas import Values, written
from ..reading.spaces import is_of_moon_beans, read_pool, spins
from ..views import Node
from ..wording import name_of_face
from . import devices
from .normal import NormalCurve
from .plots import BarChart, DataPlot
from .spaces import GRID_SETTINGS, Grid, Tree
from .venn import Venn

_OF_ONE_LINE = ("die", "faces", "hand", "pool", "spinner", "tree", "chain", "scale")
_OF_SEVERAL = ("dots", "box", "bars", "sets", "regions", "normal", "between", "event", "ends")
_MOST_SHOWN = 40


class Recall(NamedTuple):
    """What the student did at an earlier step, which is known only as the lesson runs."""

    step: Line
    #: Test that step's rolls against a fair die.
    test: bool = False
    #: A guess is not shown again after this, so now it is told how it did.
    is_last: bool = False


def shown(block: Block, values: Values) -> list[Node | Recall]:
    block.allow(*_OF_ONE_LINE, "recall", "test", *GRID_SETTINGS, *_OF_SEVERAL)
    pictures: list[Node | Recall] = []
    for key, line in block.settings:
        if key in ("recall", "test"):
            pictures.append(Recall(line, key == "test"))
        elif key in _OF_ONE_LINE:
            with line.blamed():
                pictures.append(_picture(key, line, values, ends=block.flag("ends", True)))
    return [*pictures, *_of_several_lines(block, values)]


def _of_several_lines(block: Block, values: Values) -> Iterator[Node]:
    event, given = block.maybe("event"), {key for key, _ in block.settings}
    if given & {"dots", "box"}:
        yield node("div", DataPlot(block, values).drawn(), look="plotted")
    for line in block.every("bars"):
        chart = BarChart(line, values)
        yield chart.ticked(chart.where(event) if event else ())
    if given & {"normal", "between"}:
        curve, between = NormalCurve(block.one("normal"), values), block.maybe("between")
        yield node("div", curve.to_drag(curve.edges(between) if between else (), is_asked=False))
    if given & {"sets", "regions"}:
        venn, regions = Venn(block.one("sets"), values), block.maybe("regions")
        with block.line.blamed():
            contents = venn.contents(regions) if regions else {}
            words = {region: in_a_region(value) for region, value in contents.items()}
        yield venn.ticked(venn.where(event) if event else (), words)
    if given & set(GRID_SETTINGS) or (event and not given & {"bars", "sets"}):
        grid = Grid(values, block)
        yield grid.ticked(grid.where(event) if event else ())


def in_a_region(value: object) -> str:
    return joined(" ", map(written, value)) if isinstance(value, list) else written(value)


def _picture(key: str, line: Line, values: Values, *, ends: bool) -> Node:
    if key == "die":
        faces = [numbered_face(n, face) for n, face in enumerate(FACES, 1)]
        return node("div", node("b", values.words(line)), *faces, look="pieces rolled-faces")
    if key == "spinner":
        return devices.spinner(spins(1, values.of(line)).branches(()))
    if key == "pool" and not is_of_moon_beans(values.of(line)):
        return devices.pieces(read_pool(values.of(line)))
    if key == "pool":
        groups = [
            labelled(kind, tokens_of(kind, n), min(n, _MOST_SHOWN))
            for kind, n in read_pool(values.of(line)).items()
        ]
        return node("div", *groups, look="pieces")
    if key in ("faces", "hand"):
        given = values.list_of(line, _MOST_SHOWN)
        of_jumble = key == "hand" or all(map(spelt_face, given))
        listed = [read_face(face) if of_jumble else str(face) for face in given]
        pieces = [labelled(face, name_of_face(face)) for face in listed]
        if key == "hand":
            return node("div", node("b", tr("Your cards")), *pieces, look="pieces held-cards")
        return node("div", *pieces, look="pieces rolled-faces")
    if key == "tree":
        return Tree(line, values).drawn(lambda b: b.text if ends or not b.is_end else None)
    if key == "scale":
        return node("div", node("b", values.words(line)), chance_scale())
    return _chain(values.list_of(line, 8))


def chance_scale() -> Node:
    marks = [
        ("0", tr("impossible")),
        ("", tr("unlikely")),
        ("1/2", tr("even")),
        ("", tr("likely")),
        ("1", tr("certain")),
    ]
    parts = [node("span", node("b", number), node("small", words)) for number, words in marks]
    return node("div", *parts, look="scale")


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
