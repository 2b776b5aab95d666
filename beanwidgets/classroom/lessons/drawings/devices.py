"""Spinners, bags, coins and dice, as still pictures."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction

from ....core.display import art
from ....core.text.words import joined, listing, tr
from ...sampler.model import Model
from ..nodes import element, labelled, node, picture
from ..views import Node
from ..wording import name_of_face

_MIDDLE, _RADIUS = 75, 72
_MOST_SECTORS, _MOST_PIECES, _MOST_NAMED = 24, 40, 10
#: js/src/lesson/figures.css has this many shades for sectors that are not named for a colour.
_SHADES = 6


def spinner(weights: Mapping[str, int | Fraction]) -> Node:
    """Whole weights are drawn as so many equal sectors, which a student can count."""
    total = sum(weights.values())
    in_units = total <= _MOST_SECTORS and all(weight % 1 == 0 for weight in weights.values())
    sectors, names, start = [], [], 0.0
    for i, (kind, weight) in enumerate(weights.items()):
        turn, many = float(weight / total), int(weight) if in_units else 1
        for piece in range(many if weight else 0):
            outline = _sector(start + turn * piece / many, turn / many)
            sectors.append(
                element("path", look=f"sector shade-{i % _SHADES}", d=outline, data_kind=kind)
            )
        if weight:
            x, y = _at(start + turn / 2, 0.64)
            names.append(element("text", name_of_face(kind), look="haloed", x=x, y=y + 4))
        start += turn
    shares = listing(
        joined(" ", [name_of_face(kind), f"{weight}/{total}"]) for kind, weight in weights.items()
    )
    needle = element("path", look="needle", d=f"M{_MIDDLE - 4} {_MIDDLE}a4 4 0 0 0 8 0l-4-28Z")
    described = tr("Spinner: {shares}.", shares=shares)
    drawing = picture(2 * _MIDDLE, 2 * _MIDDLE, described, *sectors, *names, needle)
    return node("div", drawing, look="spinner")


def _at(turn: float, out: float = 1) -> tuple[float, float]:
    angle, reach = math.tau * turn, _RADIUS * out
    return round(_MIDDLE + reach * math.sin(angle), 2), round(_MIDDLE - reach * math.cos(angle), 2)


def _sector(start: float, turn: float) -> str:
    """In two arcs, so that a whole circle can be drawn."""
    (x, y), *ends = (_at(start + turn * part) for part in (0, 0.5, 1))
    arcs = "".join(f"A{_RADIUS} {_RADIUS} 0 0 1 {x} {y}" for x, y in ends)
    return f"M{_MIDDLE} {_MIDDLE}L{x} {y}{arcs}Z"


def pieces(counts: Mapping[str, int]) -> Node:
    """Each kind with its number. One that has no drawing is a counter with its name on it."""
    groups = []
    for kind, n in counts.items():
        caption, shown = joined(" × ", [n, name_of_face(kind)]), min(n, _MOST_PIECES)
        if kind in art.drawings():
            groups.append(labelled(kind, caption, shown))
        else:
            chip = node("span", name_of_face(kind), look="chip")
            counters = node("span", *[chip] * (n if n <= _MOST_NAMED else 1))
            groups.append(node("span", counters, node("small", caption), look="named"))
    return node("div", *groups, look="pieces")


def model_picture(model: Model) -> Node:
    weights = {f"{kind}": weight for kind, weight in model.weights.items()}
    drawn = spinner(weights) if model.device == "spinner" and weights else pieces(weights)
    return node("div", drawn, node("small", model.procedure()), look="modelled")
