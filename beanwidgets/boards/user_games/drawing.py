"""What a user's `show` gives, made safe for a page. A drawing is only ever shown as an image."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from itertools import islice
from typing import NamedTuple

from ...core.display import art
from ...core.errors import BeanError, show, show_position
from ...core.game.checked_rules import CheckedRules
from ...core.game.events import Redeal
from ...core.game.log import LogEntry
from ...core.game.playthrough import Playthrough
from ...core.game.referee import Referee
from ...core.game.rules import Position, overrides
from ...core.text.languages import Language, speaking
from ...core.text.words import Text, converted, tr
from ..pieces import Piece, Setting
from .labels import plainly
from .views import DrawnPiece

MAX_LENGTH, MOST_PIECES, MOST_FIELDS = 100_000, 30, 60
_SVG = re.compile(r"\s*(<\?xml[^>]*>\s*)?<svg\b")
_TITLE = re.compile(r"<title>([^<]{1,600})</title>")
_NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Drawing(NamedTuple):
    """It has pieces, or else fields, or else a problem."""

    pieces: Sequence[DrawnPiece] = ()
    #: With no `show`: each part of the position, after its name.
    fields: Sequence[tuple[str, str]] = ()
    #: A fault in `show` is no reason to stop the game, so it is shown in the drawing's place.
    problem: str = ""


def drawing(record: Playthrough[Position], moment: LogEntry[Position]) -> Drawing:
    checked, state = record.referee.checked, moment.state
    if not overrides(record.rules, "show"):
        return Drawing(fields=_fields(state))
    setting = Setting(record.names, moment.fold(_LastOutcome(record.referee), None))
    try:
        given = checked.call("show", state)
        parts = given if isinstance(given, list | tuple) else [given]
        if len(parts) > MOST_PIECES or not all(isinstance(part, str | Piece) for part in parts):
            problem = (
                f"returned {show(given)}. Return some text, SVG as text, or a list of up to "
                f"{MOST_PIECES} bw.pieces and lines of text."
            )
            checked.refuse("show", (state,), problem)
        return Drawing(
            [
                _piece(part, setting) if isinstance(part, Piece) else _text(checked, state, part)
                for part in parts
            ]
        )
    except BeanError as error:
        return Drawing(problem=_printable(str(error)))


@dataclass(frozen=True)
class _LastOutcome:
    referee: Referee[Position]

    def __call__(self, last: object, before: Position, event: object) -> object:
        is_luck = not isinstance(event, Redeal) and self.referee.to_act(before) is None
        return event if is_luck else last


def _piece(piece: Piece, setting: Setting) -> DrawnPiece:
    """A piece may have words on it, so it is drawn in the language that it is shown in."""
    words = converted(_printable, piece.draw(setting)[1])
    label = converted(_printable, piece.label if isinstance(piece.label, str) else str(piece.label))
    picture = Text(_address_in, piece, setting)
    return DrawnPiece(
        kind="dice" if piece.rolls else "piece", picture=picture, text=words, label=label
    )


def _address_in(language: Language, piece: Piece, setting: Setting) -> str:
    with speaking(language):
        return art.address(_printable(piece.draw(setting)[0]))


def _text(checked: CheckedRules[Position], state: Position, given: str) -> DrawnPiece:
    text = _printable(given)
    if len(text) > MAX_LENGTH:
        checked.refuse("show", (state,), f"gave over {MAX_LENGTH:,} characters. Draw less.")
    if not _SVG.match(text):
        return DrawnPiece(kind="text", picture="", text=converted(_printable, given), label="")
    if "xmlns=" not in text:
        text = text.replace("<svg", f"<svg {_NAMESPACE}", 1)
    if fault := _fault_in(text.strip()):
        checked.refuse("show", (state,), f"gave SVG that cannot be read: {fault}.")
    title = _TITLE.search(text)
    words = html.unescape(title[1]) if title else show_position(state)
    return DrawnPiece(kind="drawing", picture=art.address(text.strip()), text=words, label="")


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def _fields(state: Position) -> list[tuple[str, str]]:
    parts: Iterable[tuple[str, object]] = [(tr("Position"), state)]
    if isinstance(state, tuple):
        numbered = (tr("Part {number}", number=place + 1) for place in range(len(state)))
        parts = zip(getattr(state, "_fields", numbered), state, strict=True)
    elif is_dataclass(state):
        parts = ((field.name, getattr(state, field.name)) for field in fields(state))
    return [(name, _printable(plainly(value, 600))) for name, value in islice(parts, MOST_FIELDS)]


def _fault_in(svg: str) -> str:
    from xml.parsers import expat

    try:
        expat.ParserCreate().Parse(svg, True)
    except expat.ExpatError as error:
        return str(error)
    return ""
