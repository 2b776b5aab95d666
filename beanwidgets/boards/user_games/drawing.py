"""What a user's `show` gives, made safe for a page. A drawing is only ever shown as an image."""

from __future__ import annotations

import html
import re
from typing import NamedTuple

from ...core.display import art
from ...core.errors import RulesError, show_position
from ...core.game.referee import Referee
from ...core.game.rules import Position

MAX_LENGTH = 100_000
_SVG = re.compile(r"\s*(<\?xml[^>]*>\s*)?<svg\b")
_TITLE = re.compile(r"<title>([^<]{1,600})</title>")
_NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Drawing(NamedTuple):
    #: The position in words. With a picture, it is the picture's description.
    text: str
    picture: str = ""
    #: A fault in `show` is no reason to stop the game, so it is shown in the drawing's place.
    problem: str = ""


def drawing(referee: Referee[Position], state: Position) -> Drawing:
    checked = referee.checked
    try:
        text = _UNPRINTABLE.sub("\ufffd", checked.show(state))
        if len(text) > MAX_LENGTH:
            checked.refuse("show", (state,), f"gave over {MAX_LENGTH:,} characters. Draw less.")
        if not _SVG.match(text):
            return Drawing(text)
        if "xmlns=" not in text:
            text = text.replace("<svg", f"<svg {_NAMESPACE}", 1)
        if fault := _fault_in(text.strip()):
            checked.refuse("show", (state,), f"gave SVG that cannot be read: {fault}.")
        title = _TITLE.search(text)
        words = html.unescape(title[1]) if title else show_position(state)
        return Drawing(words, art.address(text.strip()))
    except RulesError as error:
        return Drawing("", problem=_UNPRINTABLE.sub("\ufffd", str(error)))


def _fault_in(svg: str) -> str:
    from xml.parsers import expat

    try:
        expat.ParserCreate().Parse(svg, True)
    except expat.ExpatError as error:
        return str(error)
    return ""
