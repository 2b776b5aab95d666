"""Sharing a worksheet's steps among pages.

Browsers differ in whether they can number pages, and none can start again for each student. So the
pages are made here, from a generous estimate of how tall each piece prints.
"""

from __future__ import annotations

import math
from collections.abc import Iterable

from ...core.text.languages import current_language
from ...core.text.words import localized
from ..lessons.nodes import plain
from ..lessons.views import Node

#: All in millimetres. A page is 254 high, which fits both A4 and letter paper, with its heading.
_ROOM, _LINE, _GAP = 240, 5.1, 1.6
_LETTERS_IN_A_LINE = 96
_CHART, _PICTURE_FILE, _LEAF = 58, 66, 11
#: How wide js/src/lesson/figures.css makes the drawing in each of these.
_WIDTHS = {"plotted": 104, "venn": 78, "spinner": 40}
_FIXED = {"scale": 18, "chain": 22, "track": 13, "held-cards": 32, "rolled-faces": 28}


def in_pages(steps: Iterable[tuple[Node, bool]]) -> list[list[Node]]:
    """Each step comes with whether its page must end after it."""
    pages: list[list[Node]] = [[]]
    used = 0.0
    for step, ends_the_page in steps:
        height = _height(localized(step, current_language()), 0) + 3 * _GAP
        if pages[-1] and used + height > _ROOM:
            pages, used = [*pages, []], 0
        pages[-1].append(step)
        used = math.inf if ends_the_page else used + height
    return pages


def _height(part: Node | str, width: float) -> float:
    if isinstance(part, str):
        return _CHART if part.startswith("<img") else 0
    tag, looks = part["tag"], part["look"].split()
    inner = [each for each in part["inside"] if not isinstance(each, str)]
    if fixed := [_FIXED[look] for look in looks if look in _FIXED]:
        return fixed[0]
    if tag == "svg":
        _, _, across, down = map(float, str(part["attributes"]["viewBox"]).split())
        return width * down / across + _GAP
    if tag == "tree":
        return _LEAF * _count(part, "branch", leaves_only=True) + 4
    if "pieces" in looks:
        return 17 * math.ceil((_count(part, "art") + _count(part, "span") / 2) / 18)
    if "ruled" in looks:
        return 8 * len(inner)
    if "to-fill" in looks:
        return 13 * _count(part, "tr") + 4
    if tag == "tr":
        is_tall = any(_count(part, each) for each in ("art", "blank", "span", "math"))
        return 12 if is_tall else 2.4 + _lines(part, 70)
    if tag in ("p", "li", "h2", "h3", "h4", "small"):
        extra = _PICTURE_FILE * _count(part, "img") + 7 * bool(_count(part, "math"))
        return _lines(part, _LETTERS_IN_A_LINE) * (2 if tag == "h2" else 1) + _GAP + extra
    width = next((_WIDTHS[look] for look in looks if look in _WIDTHS), width)
    return sum(_height(each, width) for each in part["inside"])


def _lines(part: Node, letters: int) -> float:
    return _LINE * max(1, math.ceil(len(plain([part])) / letters))


def _count(part: Node, tag: str, *, leaves_only: bool = False) -> int:
    inner = (each for each in part["inside"] if not isinstance(each, str))
    below = sum(_count(each, tag, leaves_only=leaves_only) for each in inner)
    return below + (part["tag"] == tag and not (leaves_only and below))
