"""What `first`, `second` and `outcome` stand for in an event or a measure."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ....core.errors import BeanError, show, suggestion
from ....core.text.words import listing
from ....jumble.rules.dice import FACES, spelt_face
from ....moonbeans.rules.tokens import KINDS

_PLACES = ("first", "second", "third", "fourth")


class Part(str):
    """One face, token or word of an outcome. A die's face is also its number, from 1 to 6.

    It equals every spelling of itself. Compared with something that it could never be, it
    refuses, since the event would otherwise be always true or always false, unnoticed.
    """

    #: Everything that can come up in its experiment.
    words: tuple[str, ...]
    number: int | Fraction | None

    @property
    def is_of_a_game(self) -> bool:
        return all(word in FACES or word in KINDS for word in self.words)

    @property
    def is_just_a_word(self) -> bool:
        return self.number is None and not self.is_of_a_game

    def as_number(self) -> int | Fraction:
        if self.number is None:
            raise BeanError(
                f"{show(str(self))} is a word, so it has no size and cannot be in a sum. Ask which "
                f'it is, as in first == "{self}", or count it, with how_many("{self}", outcome).'
            )
        return self.number

    def _meant_by(self, text: str) -> str:
        if text in self.words:
            return text
        folded = text.strip().casefold().replace("wild hand", "wild")
        known = [*self.words, *FACES, *KINDS] if self.is_of_a_game else self.words
        if _is_a_die(self.words):
            known, folded = self.words, spelt_face(text) or folded  # Such as "6" or "R".
        if self.words == ("heads", "tails"):
            folded = {"h": "heads", "head": "heads", "t": "tails", "tail": "tails"}.get(
                folded, folded
            )
        for word in known:
            if word.casefold() == folded:
                return word
        raise BeanError(
            f"{show(text)} cannot come up.{suggestion(text, self.words)} "
            f"Choose from {listing(map(show, self.words[:12]), 'or')}."
        )

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            return str(self) == (str(other) if isinstance(other, Part) else self._meant_by(other))
        if not isinstance(other, int | float | Fraction):
            raise BeanError('To ask if it is one of several, write: first in ["red", "green"].')
        if self.number is None and any(_number_of(w, self.words) is not None for w in self.words):
            return False
        return self.as_number() == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def _compare(self, order: Callable[[Any, Any], bool], other: object) -> bool:
        if isinstance(other, str) and not isinstance(other, Part):
            other = _part(self._meant_by(other), self.words)
        return order(self.as_number(), as_number(other))

    def __lt__(self, other: object) -> bool:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> bool:
        return self._compare(operator.le, other)

    def __gt__(self, other: object) -> bool:
        return self._compare(operator.gt, other)

    def __ge__(self, other: object) -> bool:
        return self._compare(operator.ge, other)


def as_number(value: object) -> object:
    """A part's number. Anything else is left as it is."""
    return value.as_number() if isinstance(value, Part) else value


def names_in(outcome: Iterable[object], words: tuple[str, ...]) -> dict[str, object]:
    """What a formula may call an outcome and its parts. `words` are all that can come up."""
    parts = tuple(_part(each, words) if isinstance(each, str) else each for each in outcome)
    return {"outcome": parts, **dict(zip(_PLACES, parts, strict=False))}


@lru_cache(256)
def _part(word: str, words: tuple[str, ...]) -> Part:
    part = Part(word)
    part.words, part.number = words, _number_of(word, words)
    return part


def _is_a_die(words: tuple[str, ...]) -> bool:
    return set(words) >= set(FACES)


def _number_of(word: str, words: tuple[str, ...]) -> int | Fraction | None:
    if word in FACES and _is_a_die(words):
        return FACES.index(word) + 1
    if not re.fullmatch(r"-?[0-9]{1,9}(/[1-9][0-9]{0,8})?", word):
        return None
    return Fraction(word) if "/" in word else int(word)
