"""`bw.pieces`: ready pieces for the `show` of a game of your own.

`show` returns one of them, or a list of them and of lines of text. Each takes a `label`, which is
written under it. A face is a number, some text, or the name of a bean, such as "red".
"""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..core.arguments import explain_bad_call, items_of, whole
from ..core.display import art
from ..core.display.html import join, tag
from ..core.errors import BeanError, show
from ..core.text.words import joined, listing, numeric, sentences, tr
from .user_games import piece_art

__all__ = ["cards", "dice", "last_roll", "score", "tiles", "track"]

_MOST_FACES, _LONGEST_TRACK = 120, 120


class Setting(NamedTuple):
    """What a board knows, and a position does not."""

    names: Sequence[str] = ()
    #: What chance last gave, or None.
    outcome: object = None


@dataclass(frozen=True, repr=False)
class Piece:
    """`draw` gives its SVG, and the same in words for a screen reader."""

    draw: Callable[[Setting], tuple[str, str]]
    label: str = ""
    #: It tumbles when chance acts.
    rolls: bool = False

    def __repr__(self) -> str:
        return str(joined(": ", [self.label, self.draw(Setting())[1]]))

    def _repr_html_(self) -> str:
        felt = f"display:inline-block;padding:1em;background:{piece_art.FELT};color:#fff"
        picture = join(art.image(*self.draw(Setting())), tag("div", self.label))
        return tag("div", picture, style=felt)._repr_html_()


def _faces(given: object, what: str) -> list[object]:
    if isinstance(given, set | frozenset):
        given = sorted(given, key=repr)
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [given]
    return items_of(given, what, "[3, 5]", _MOST_FACES)


def _words(faces: Sequence[object], hidden: str) -> str:
    return listing(hidden if face is None else face for face in faces) or tr("none")


def _as_dice(faces: object) -> tuple[str, str]:
    listed = _faces(faces, "faces")
    return piece_art.dice(listed), tr("Dice: {faces}", faces=_words(listed, tr("not rolled")))


@explain_bad_call
def dice(faces: object, label: str = "") -> Piece:
    """One die or several: `dice([2, 6])`. 1 to 6 have pips, and `None` has not been rolled."""
    drawn = _as_dice(faces)
    return Piece(lambda setting: drawn, label, rolls=True)


@explain_bad_call
def last_roll(label: str = "") -> Piece:
    """Whatever chance last gave, as dice. So a position need not hold it."""
    return Piece(lambda setting: _as_dice(setting.outcome), label, rolls=True)


@explain_bad_call
def cards(faces: object, label: str = "") -> Piece:
    """A row of cards: `cards(["7♥", "K♠", None])`. `None` lies face down."""
    listed = _faces(faces, "faces")
    words = tr("Cards: {faces}", faces=_words(listed, tr("face down")))
    return Piece(lambda setting: (piece_art.cards(listed), words), label)


@explain_bad_call
def tiles(faces: object, label: str = "", *, down: object = ()) -> Piece:
    """A row of tiles, of which some may be shut: `tiles(range(1, 10), down=[3, 4])`."""
    listed, shut = _faces(faces, "faces"), _faces(down, "down")
    words = tr(
        "Tiles that are up: {faces}", faces=_words([f for f in listed if f not in shut], "?")
    )
    return Piece(lambda setting: (piece_art.tiles(listed, shut), words), label)


@explain_bad_call
def score(value: float, label: str = "", *, of: float | None = None) -> Piece:
    """A number on a plaque: `score(12, "Pot")`. With `of`, a bar shows how near it is to that."""
    if not all(isinstance(each, numbers.Real) for each in (value, of or 1)):
        raise BeanError(f'score takes a number first, as in score(12, "Pot"), not {show(value)}.')
    figures = numeric(float(value), ".6g")
    share = min(max(float(value / of), 0), 1) if of else None
    words = tr("{times} of {limit}", times=figures, limit=of) if of else figures
    return Piece(lambda setting: (piece_art.score(figures, share), words), label)


@explain_bad_call
def track(
    end: int, counters: object, label: str = "", *, jumps: Mapping[int, int] | None = None
) -> Piece:
    """Spaces from 0 to `end`, and each seat's counter: `track(20, [4, 11], jumps={3: 11})`."""
    last = whole(end, "A track's end", 1, _LONGEST_TRACK)
    spaces = [
        min(whole(space, "A counter's space", 0, 10**9), last)
        for space in _faces(counters, "counters")
    ]
    if not isinstance(jumps, Mapping | None):
        raise BeanError(f"jumps is {{from: to}}, such as {{3: 11}}, not {show(jumps)}.")
    leads = dict(jumps or {})

    def draw(setting: Setting) -> tuple[str, str]:
        numbered = [tr("Player {number}", number=seat + 1) for seat in range(len(spaces))]
        names = [*setting.names, *numbered[len(setting.names) :]]
        places = (
            tr("{player} is on space {space}.", player=name, space=space)
            for name, space in zip(names, spaces, strict=False)
        )
        return piece_art.track(last, spaces, leads, names), sentences(*places)

    return Piece(draw, label)
