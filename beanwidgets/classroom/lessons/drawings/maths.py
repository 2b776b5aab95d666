"""LaTeX between dollar signs, set as MathML."""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from functools import lru_cache
from xml.etree.ElementTree import Element

from ....core.errors import show
from ....core.text.words import numeric
from ..nodes import element
from ..reading.blocks import Line
from ..views import Node

#: As in Pandoc, so that "$2 or $3" stays two prices. Nor does a price in braces start or end it.
BETWEEN_DOLLARS = re.compile(r"\$\$([^$]+)\$\$|\$(?!\s|\{[^\\}]+\})([^$]*[^\s$\\])\$(?![\d{])")
_MAY_LEAD_A_MINUS = re.compile(r"(^|[=<>({\[,&^_]|\\(approx|leq?|geq?|neq?))$")
_ENDS_IN_A_NUMBER = re.compile(r"(\d|\\var\{[^{}]*\})$")
_VALUE = re.compile(r"\\var\{([^{}]*)\}")
_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_MOST_LETTERS = 600
#: js/src/lesson/prose.tsx draws the same ones. Any other is drawn as a plain row.
_TAGS = "mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup mover munder munderover"
_OF_TABLES = ("mtable", "mtr", "mtd")
_ATTRIBUTES = ("linethickness", "stretchy", "minsize", "maxsize", "mathvariant", "width")
_BETWEEN_PARTS = {"mfrac": "/", "msup": "^", "msub": "_"}


def typeset(latex: Line, value_of: Callable[[Line], str]) -> Node:
    """`\\var{formula}` stands for a student's own value."""

    def filled(found: re.Match[str]) -> str:
        value = str(value_of(latex._replace(text=found[1])))
        top, _, bottom = value.partition("/")
        shown = rf"\frac{{{top}}}{{{bottom}}}" if bottom.isdigit() else value
        return f"{{({shown})}}" if _needs_brackets(value, found) else f"{{{shown}}}"

    if len(latex.text) > _MOST_LETTERS:
        raise latex.fault(f"A formula between $ signs can have {_MOST_LETTERS} characters.")
    if latex.text.count("{") != latex.text.count("}"):
        raise latex.fault(f"The braces in {show(latex.text)} do not match.")
    # To LaTeX, a bare % would begin a comment.
    text = re.sub(r"(?<!\\)%", r"\\%", _VALUE.sub(filled, latex.text))
    tree = _parsed(_THOUSANDS.sub(r"\\text{\g<0>}", text))
    odd = [] if tree is None else re.findall(r"\\[A-Za-z]+", " ".join(tree.itertext()))
    if tree is None or odd or any(len(part) != 2 for part in tree.iter("mfrac")):
        cause = f"There is no LaTeX command {odd[0]}." if odd else "Check its braces."
        raise latex.fault(f"{show(latex.text)} cannot be set as mathematics. {cause}")
    return element("math", *map(_node, tree), displaystyle="true", alttext=_on_one_line(tree))


def _needs_brackets(value: str, place: re.Match[str]) -> bool:
    """Without them, −3 squared would read as −9, and 2 times 1/2 as two and a half."""
    before, after = place.string[: place.start()].rstrip(), place.string[place.end() :].lstrip()
    is_negative = value.startswith("−")
    if _ENDS_IN_A_NUMBER.search(before) or after[:1].isdigit():
        return True
    if after.startswith(("^", "!")) and (is_negative or "/" in value):
        return True
    return is_negative and not _MAY_LEAD_A_MINUS.search(before)


@lru_cache(512)
def _parsed(latex: str) -> Element | None:
    from latex2mathml.converter import convert_to_element

    try:
        return convert_to_element(latex)
    except Exception:  # Its errors have no common base.
        return None


def _node(part: Element) -> Node:
    tag = part.tag if part.tag in (*_TAGS.split(), *_OF_TABLES) else "mrow"
    text = [numeric(html.unescape(part.text))] if part.text else []
    kept = {name: value for name, value in part.attrib.items() if name in _ATTRIBUTES}
    return element(tag, *text, *map(_node, part), **kept)


def _on_one_line(part: Element) -> str:
    parts = list(map(_on_one_line, part))
    if part.get("linethickness") == "0":
        return " C ".join(parts)
    if part.tag == "msqrt":
        return f"√({''.join(parts)})"
    if sign := _BETWEEN_PARTS.get(part.tag):
        return sign.join(each if re.fullmatch(r"[\w.!]*", each) else f"({each})" for each in parts)
    return html.unescape(part.text or "") + "".join(parts)
