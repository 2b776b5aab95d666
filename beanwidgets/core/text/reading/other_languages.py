"""Reading answers and class data in any language, by first putting their words into English.

A catalogue gives each word's spellings with | between them. Every language is always read, so an
answer gets the same mark whichever language the screen is in.
"""

from __future__ import annotations

import re
import unicodedata
from functools import cache

from ..words import in_every_language, tr_as

_IN_AN_ANSWER = (
    tr_as("typed in an answer", "zero"),
    tr_as("typed in an answer", "one"),
    tr_as("typed in an answer", "two"),
    tr_as("typed in an answer", "three"),
    tr_as("typed in an answer", "four"),
    tr_as("typed in an answer", "five"),
    tr_as("typed in an answer", "six"),
    tr_as("typed in an answer", "seven"),
    tr_as("typed in an answer", "eight"),
    tr_as("typed in an answer", "nine"),
    tr_as("typed in an answer", "ten"),
    tr_as("typed in an answer", "twelve"),
    tr_as("typed in an answer", "thirteen"),
    tr_as("typed in an answer", "fourteen"),
    tr_as("typed in an answer", "fifteen"),
    tr_as("typed in an answer", "sixteen"),
    tr_as("typed in an answer", "seventeen"),
    tr_as("typed in an answer", "eighteen"),
    tr_as("typed in an answer", "nineteen"),
    tr_as("typed in an answer", "twenty"),
    tr_as("typed in an answer", "hundred"),
    tr_as("typed in an answer", "thousand"),
    tr_as("typed in an answer", "million"),
    tr_as("typed in an answer", "dozen"),
    tr_as("typed in an answer", "half"),
    tr_as("typed in an answer", "third"),
    tr_as("typed in an answer", "quarter"),
    tr_as("typed in an answer", "fifth"),
    tr_as("typed in an answer", "sixth"),
    tr_as("typed in an answer", "seventh"),
    tr_as("typed in an answer", "eighth"),
    tr_as("typed in an answer", "ninth"),
    tr_as("typed in an answer", "tenth"),
    tr_as("typed in an answer", "per cent"),
    tr_as("typed in an answer", "percentage points"),
    tr_as("typed in an answer", "of"),
    tr_as("typed in an answer", "out of"),
    tr_as("typed in an answer", "divided by"),
    tr_as("typed in an answer", "times"),
    tr_as("typed in an answer", "square root"),
    tr_as("typed in an answer", "recurring"),
    tr_as("typed in an answer", "plus or minus"),
    tr_as("typed in an answer", "i think"),
    tr_as("typed in an answer", "it is"),
    tr_as("typed in an answer", "the"),
    tr_as("typed in an answer", "answer"),
    tr_as("typed in an answer", "probability"),
    tr_as("typed in an answer", "about"),
    tr_as("typed in an answer", "or"),
    tr_as("typed in an answer", "not"),
    tr_as("typed in an answer", "more"),
    tr_as("typed in an answer", "less"),
    tr_as("typed in an answer", "twice"),
    tr_as("typed in an answer", "squared"),
    tr_as("typed in an answer", "rolls"),
    tr_as("typed in an answer", "rounds"),
    tr_as("typed in an answer", "games"),
    tr_as("typed in an answer", "ways"),
    tr_as("typed in an answer", "cards"),
    tr_as("typed in an answer", "points"),
    tr_as("typed in an answer", "students"),
    tr_as("typed in an answer", "in all"),
    tr_as("typed in an answer", "on average"),
)
_IN_CLASS_DATA = (
    tr_as("typed in class data", "orange"),
    tr_as("typed in class data", "green"),
    tr_as("typed in class data", "red"),
    tr_as("typed in class data", "yellow"),
    tr_as("typed in class data", "purple"),
    tr_as("typed in class data", "wild"),
    tr_as("typed in class data", "reds"),
    tr_as("typed in class data", "greens"),
    tr_as("typed in class data", "oranges"),
    tr_as("typed in class data", "yellows"),
    tr_as("typed in class data", "purples"),
    tr_as("typed in class data", "wilds"),
    tr_as("typed in class data", "count"),
    tr_as("typed in class data", "number of"),
    tr_as("typed in class data", "number"),
    tr_as("typed in class data", "face"),
    tr_as("typed in class data", "result"),
    tr_as("typed in class data", "colour"),
    tr_as("typed in class data", "roll"),
    tr_as("typed in class data", "rolls"),
    tr_as("typed in class data", "die"),
    tr_as("typed in class data", "round"),
    tr_as("typed in class data", "name"),
    tr_as("typed in class data", "last name"),
    tr_as("typed in class data", "student"),
    tr_as("typed in class data", "group"),
    tr_as("typed in class data", "team"),
    tr_as("typed in class data", "table"),
    tr_as("typed in class data", "class"),
    tr_as("typed in class data", "player"),
    tr_as("typed in class data", "pair"),
    tr_as("typed in class data", "date"),
    tr_as("typed in class data", "timestamp"),
    tr_as("typed in class data", "email"),
    tr_as("typed in class data", "notes"),
    tr_as("typed in class data", "age"),
    tr_as("typed in class data", "first"),
    tr_as("typed in class data", "second"),
    tr_as("typed in class data", "third"),
    tr_as("typed in class data", "what"),
    tr_as("typed in class data", "total"),
    tr_as("typed in class data", "mean"),
    tr_as("typed in class data", "expected"),
    tr_as("typed in class data", "prediction"),
    tr_as("typed in class data", "percent"),
    tr_as("typed in class data", "probability"),
    tr_as("typed in class data", "example"),
    tr_as("typed in class data", "absent"),
)


def typed_answer_in_english(text: str) -> str:
    """Such as "one sixth" for "un sexto". The text is in lower case."""
    return _in_english(text, _IN_AN_ANSWER)


def typed_cell_in_english(text: str) -> str:
    """Such as "roll 1" for "tirada 1". The text is in lower case."""
    return _in_english(text, _IN_CLASS_DATA)


def _in_english(text: str, words: tuple[str, ...]) -> str:
    if not any(map(str.isalpha, text)):
        return text
    pattern, meanings = _glossary(words)
    return pattern.sub(lambda found: meanings[found[0]], text) if meanings else text


@cache
def _glossary(words: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    meanings = {
        spelling: str(word)
        for word in words
        for spellings in in_every_language(word)
        for written in spellings.lower().split("|")
        for spelling in (written, _without_accents(written))
        if spelling not in words
    }
    longest_first = map(re.escape, sorted(meanings, key=len, reverse=True))
    return re.compile(rf"(?<![^\W\d])(?:{'|'.join(longest_first)})(?![^\W\d])"), meanings


def _without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
