"""Students' names, however they were typed, and the files named after them."""

from __future__ import annotations

import difflib
import re
import sys
import unicodedata
from functools import lru_cache

#: The key of the name that a lesson comes with.
UNCHANGED = "your name"
#: Spaces[Position] with no width, and the marks that turn the text after them round.
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069]")
#: Persian and Indian scripts are shaped by these, so they stay inside a name that is shown.
_JOINERS = "\u200c\u200d"
_NO_DIFFERENCE = re.compile(f"[{_JOINERS}\u00ad\ufe00-\ufe0f]|(?<=i)\u0307")
#: A phone curls the one in O'Neil.
_APOSTROPHE = re.compile("[\u2018\u2019\u02bc]")
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^[.~]')
#: Letters whose plain forms Unicode does not give.
_PLAIN = str.maketrans("ıøłđ", "iold")
_ALIKE = 0.8


def tidy(name: str) -> str:
    words = _INVISIBLE.sub("", unicodedata.normalize("NFC", name)).split()
    return " ".join(words).strip(f" {_JOINERS}")


def for_a_seed(name: str) -> str:
    """The spelling that gives a student's numbers. Changing it would change printed keys."""
    return _APOSTROPHE.sub("'", tidy(name)).casefold()


@lru_cache(4096)
def key_of(name: str) -> str:
    """The same for every way of typing one name."""
    return tidy(_NO_DIFFERENCE.sub("", for_a_seed(name)))


def are_alike(one: str, other: str) -> bool:
    """Whether one child might have typed both: with a slip, no accents or no last name."""
    if key_of(one) == key_of(other):
        return True
    words, others = sorted((plain_words(one), plain_words(other)), key=len)
    if not words:
        return False
    letters, other_letters = "".join(words), "".join(others)
    if letters == other_letters or set(words) <= set(others):
        return True
    # A number or an initial is there to tell two children apart.
    if re.findall(r"\d+", letters) != re.findall(r"\d+", other_letters):
        return False
    if len(words) == len(others) > 1 and 1 in (len(words[-1]), len(others[-1])):
        return words[:-1] == others[:-1] and words[-1][0] == others[-1][0]
    if letters[0] == other_letters[0] and sorted(letters) == sorted(other_letters):
        return True
    return bool(difflib.get_close_matches(letters, [other_letters], cutoff=_ALIKE))


@lru_cache(4096)
def plain_words(name: str) -> tuple[str, ...]:
    """Without capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", key_of(name)).translate(_PLAIN).replace("'", "")
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(re.findall(r"[^\W_]+", unaccented))


def file_name(text: str) -> str:
    """Letters that this computer's file names cannot hold are escaped, so names stay distinct."""
    encoding = sys.getfilesystemencoding()
    return _NOT_IN_A_FILE_NAME.sub("_", text.encode(encoding, "backslashreplace").decode(encoding))


def in_order(label: str) -> str:
    """A key that sorts "Lesson 2" before "Lesson 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), key_of(label))
