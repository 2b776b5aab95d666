"""The drawings in js/art/, for pictures made without a browser."""

from __future__ import annotations

import base64
import html
import json
import textwrap
import unicodedata
from functools import cache
from pathlib import Path

from ..text.words import piece_name, shown
from .html import Html, join

STATIC = Path(__file__).parents[2] / "static"
MIDDLE, BOLD = 'text-anchor="middle"', 'font-weight="bold"'
LABELLED = '<span style="display:inline-block;margin-right:.8em;white-space:nowrap">'
PAPER = '<rect width="100%" height="100%" rx="10" fill="#fffdf7"/>'


@cache
def drawings() -> dict[str, str]:
    """The shapes of each drawing, on a 100 by 100 grid."""
    shapes: dict[str, str] = json.loads((STATIC / "art.json").read_text(encoding="utf-8"))
    return shapes


@cache
def bundle(name: str = "widget.js") -> str:
    """The front end's code. js/build.mjs lists the bundles."""
    return (STATIC / name).read_text(encoding="utf-8")


def place(name: str, x: float, y: float, size: float) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({size / 100:g})">{drawings()[name]}</g>'


def text(words: object, x: float, y: float, size: float = 13, extra: str = "") -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size:g}" {extra}>{html.escape(shown(words))}</text>'
    )


def width_of(words: object, size: float) -> float:
    """Enough room for some text in any common sans-serif font, bold included."""

    def ems(letter: str) -> float:
        if letter in "mwMW%@" or unicodedata.east_asian_width(letter) in "WF":
            return 1.1
        if letter in " .,:;!'|ijlft/()":
            return 0.47
        return 0.85 if letter.isupper() else 0.72

    return size * sum(map(ems, shown(words)))


def fitted(words: object, x: float, y: float, size: float, room: float, extra: str = "") -> str:
    """Text made smaller, if it must be, so that all of it shows."""
    return text(words, x, y, size * min(1, room / max(width_of(words, size), 1)), extra)


def wrapped(words: object, size: float, room: float) -> list[str]:
    """Lines that each fit the room."""
    lines = [shown(words)]
    for letters in range(min(len(lines[0]), 60), 0, -1):
        lines = textwrap.wrap(shown(words), letters)
        if all(width_of(line, size) <= room for line in lines):
            break
    return lines


def svg(shapes: str, width: float, height: float) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="sans-serif">{shapes}</svg>'
    )


def image(document: str, description: str, style: str = "max-width:100%") -> Html:
    """An SVG as an <img>, which shows in an untrusted notebook too, and shares no ids."""
    alt, source = html.escape(shown(description)), address(shown(document))
    return Html(f'<img alt="{alt}" style="{style}" src="{source}">')


def address(document: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(document.encode()).decode()}"


def icon(name: str, size: int = 26) -> Html:
    return image(
        svg(place(name, 0, 0, size), size, size),
        "",
        "vertical-align:middle;margin:0;max-width:none",
    )


def labelled(name: str, label: str | None = None, beside: str = "") -> Html:
    """A drawing, or two, with a name: nothing is told by colour alone."""
    drawn = join(icon(name), icon(beside) if beside else "", " ", label or piece_name(name))
    return Html(f"{LABELLED}{drawn}</span>")
