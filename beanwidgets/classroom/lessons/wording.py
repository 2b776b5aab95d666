"""A lesson's own words, which are translated a paragraph or a line at a time.

A translation names the original's formulas in its braces, and gets their values from the original.
It has no formula of its own to work out, so it cannot drift.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from ...core.display import art
from ...core.text.languages import Language
from ...core.text.words import Text, display_name, localized, numeric, piece_name, tr, tr_plural

IN_BRACES = re.compile(r"\{([^{}]*)\}")


def lesson_line(english: str, values: Mapping[str, str]) -> str:
    """A line of a block. `values` has what each of its formulas came to."""
    if not values and not any(map(str.isalpha, english)):
        return numeric(english)
    return Text(_line, english, values) if values else display_name("lesson", english)


def _line(language: Language, english: str, values: Mapping[str, str]) -> str:
    line = language.message(english, "lesson")
    return IN_BRACES.sub(lambda formula: localized(values[formula[1]], language), line)


def word_name(word: str) -> str:
    """A word that a formula gave: a colour, a token, or one of the lesson's own."""
    if isinstance(word, Text) or not any(map(str.isalpha, word)):
        return word
    return piece_name(word) if word in art.drawings() else display_name("lesson", word)


def name_of_face(face: str) -> str:
    return tr("Wild Hand") if face == "wild" else word_name(face)


def counted(n: float, noun: str, plural: str = "") -> str:
    """Such as "3 games", for a noun that a lesson has chosen."""
    one, many = (f"{{n}} {re.sub('[{}]', '', word)}" for word in (noun, plural or f"{noun}s"))
    return tr_plural(one, many, n)
