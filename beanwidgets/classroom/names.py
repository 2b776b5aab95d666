"""Students' names, however they were typed, and the files named after them."""

from __future__ import annotations

import re
import sys
import unicodedata

#: The key of the name that a lesson comes with.
UNCHANGED = "your name"
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
#: A phone curls the one in O'Neil.
_APOSTROPHE = re.compile("[\u2018\u2019\u02bc]")
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^[.~]')


def tidy(name: str) -> str:
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", name)).split())


def key_of(name: str) -> str:
    """The same for every way of typing one name."""
    return _APOSTROPHE.sub("'", tidy(name)).casefold()


def file_name(text: str) -> str:
    """Letters that this computer's file names cannot hold are escaped, so names stay distinct."""
    encoding = sys.getfilesystemencoding()
    return _NOT_IN_A_FILE_NAME.sub("_", text.encode(encoding, "backslashreplace").decode(encoding))


def in_order(label: str) -> str:
    """A key that sorts "Lesson 2" before "Lesson 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), key_of(label))
