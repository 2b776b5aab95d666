"""A Venn diagram of two or three sets: to look at, to shade, or to fill in."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ....core.errors import show, unknown
from ....core.text.words import joined, listing, sentences, tr
from ..nodes import element, node, picture, plain
from ..reading.blocks import Line
from ..reading.formulas import Values
from ..views import Node

NEITHER = "neither"
_WIDTH = 300
Point = tuple[float, float]


class _Layout(NamedTuple):
    height: int
    radius: int
    centres: dict[str, Point]
    #: Where each set's letter goes, and whatever is written in each region.
    letters: dict[str, Point]
    middles: dict[str, Point]


_LAYOUTS = {
    2: _Layout(
        180,
        72,
        {"A": (112, 84), "B": (188, 84)},
        {"A": (42, 30), "B": (258, 30)},
        {"A": (78, 84), "AB": (150, 84), "B": (222, 84), NEITHER: (266, 157)},
    ),
    3: _Layout(
        240,
        74,
        {"A": (113, 86), "B": (187, 86), "C": (150, 150)},
        {"A": (42, 30), "B": (258, 30), "C": (76, 212)},
        {
            "A": (76, 72),
            "AB": (150, 54),
            "B": (224, 72),
            "AC": (104, 134),
            "ABC": (150, 107),
            "BC": (196, 134),
            "C": (150, 190),
            NEITHER: (266, 216),
        },
    ),
}


class Venn:
    """A region is named by the sets that it lies in, such as "AB", or is "neither"."""

    def __init__(self, sets: Line, values: Values) -> None:
        names = [values.words(part) for part in sets.split()]
        if len(names) not in _LAYOUTS:
            raise sets.fault("Name two or three sets, as in: sets: Plays chess | Plays football")
        self._values, self._layout = values, _LAYOUTS[len(names)]
        self._names = dict(zip("ABC", names, strict=False))
        self.cells = {region: self._name_of(region) for region in self._layout.middles}

    def _name_of(self, region: str) -> str:
        if region == NEITHER:
            return tr("outside every circle")
        if len(region) == 1:
            return tr("in {letter} only", letter=region)
        if len(region) == len(self._names):
            return tr("in {letters}", letters=listing(region))
        return tr("in {letters} only", letters=listing(region))

    def where(self, event: Line) -> list[str]:
        for letter, name in self._names.items():
            is_unknown = name not in self._names and name not in self._values.names
            if is_unknown and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", event.text):
                raise event.fault(f"An event calls each set by its letter. “{name}” is {letter}.")
        found = []
        for region in self.cells:
            inside = self._values.of(event, **{letter: letter in region for letter in self._names})
            if not isinstance(inside, bool):
                raise event.fault(
                    f"An event is true or false, such as A and not B, not {show(inside)}."
                )
            found += [region] * inside
        return found

    def contents(self, line: Line) -> dict[str, object]:
        given = self._values.of(line)
        if not isinstance(given, Mapping):
            raise line.fault('Write the regions like {"A": 5, "AB": 2, "B": 4, "neither": 9}.')
        for region in given:
            if region not in self.cells:
                raise line.fault(unknown("region", region, self.cells))
        return {region: given[region] for region in self.cells if region in given}

    def to_pick(self) -> Node:
        regions = [
            element("region", name, look=region, d=_outlines(len(self._names))[region])
            for region, name in self.cells.items()
        ]
        return self._framed(regions, {}, "")

    def ticked(
        self, places: Collection[str], written: Mapping[str, Node | str] | None = None
    ) -> Node:
        outlines = _outlines(len(self._names))
        shaded = [region for region in self.cells if region in places]
        shapes = [element("path", look="region on", d=outlines[region]) for region in shaded]
        facts = [
            joined("", [self.cells[region], ": ", plain([words]), "."])
            for region, words in (written or {}).items()
            if isinstance(words, str)
        ]
        if shaded:
            facts.append(tr("Shaded: {regions}.", regions=listing(map(self.cells.get, shaded))))
        return self._framed(shapes, written or {}, sentences(*facts))

    def _framed(self, shapes: list[Node], written: Mapping[str, Node | str], facts: str) -> Node:
        layout = self._layout
        lines = [element("rect", look="edge", x=0, y=0, width=_WIDTH, height=layout.height)]
        for letter, (x, y) in layout.centres.items():
            lines.append(element("circle", look="edge", cx=x, cy=y, r=layout.radius))
            x, y = layout.letters[letter]
            lines.append(element("text", letter, look="letter", x=x, y=y))
        pins = []
        for region, words in written.items():
            x, y = layout.middles[region]
            place = f"left:{x / _WIDTH:.1%};top:{y / layout.height:.1%}"
            pins.append(element("span", words, look="pin", style=place))
        described = sentences(tr("Venn diagram."), facts)
        drawing = picture(_WIDTH, layout.height, described, *shapes, *lines)
        key = [node("p", node("b", letter), ": ", name) for letter, name in self._names.items()]
        return node(
            "div", node("div", drawing, *pins, look="pinned"), node("div", *key), look="venn"
        )


@cache
def _outlines(sets: int) -> dict[str, str]:
    """Each region's path. An arc between two crossings borders one region on each of its sides."""
    layout = _LAYOUTS[sets]
    radius = layout.radius
    arcs: dict[str, dict[Point, tuple[Point, str]]] = {region: {} for region in layout.middles}
    for letter, centre in layout.centres.items():
        others = {other: at for other, at in layout.centres.items() if other != letter}
        angles = sorted(a for at in others.values() for a in _crossings(centre, at, radius))
        for start, end in pairwise([*angles, angles[0] + math.tau]):
            first, middle, last = (_on(centre, radius, a) for a in (start, (start + end) / 2, end))
            beside = "".join(o for o, at in others.items() if math.dist(middle, at) < radius)
            curve = f"A{radius} {radius} 0 {int(end - start > math.pi)}"
            arcs["".join(sorted(beside + letter))][first] = last, f"{curve} 1"
            arcs[beside or NEITHER][last] = first, f"{curve} 0"
    paths = {region: _joined_up(own) for region, own in arcs.items()}
    paths[NEITHER] += f"M0 0H{_WIDTH}V{layout.height}H0Z"
    return paths


def _crossings(centre: Point, other: Point, radius: float) -> list[float]:
    towards = math.atan2(other[1] - centre[1], other[0] - centre[0])
    spread = math.acos(math.dist(centre, other) / 2 / radius)
    return [(towards - spread) % math.tau, (towards + spread) % math.tau]


def _on(centre: Point, radius: float, angle: float) -> Point:
    x, y = centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)
    return round(x, 1), round(y, 1)


def _joined_up(arcs: Mapping[Point, tuple[Point, str]]) -> str:
    point = next(iter(arcs))
    path = f"M{point[0]} {point[1]}"
    for _ in arcs:
        point, curve = arcs[point]
        path += f"{curve} {point[0]} {point[1]}"
    return f"{path}Z"
