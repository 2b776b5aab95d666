"""Reading and writing users' files."""

from __future__ import annotations

import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from ..errors import BeanError, show
from ..interrupts import uninterrupted

#: An object as JSON gives it. What is in it is checked as it is read, with `entry`.
JsonObject = dict[str, Any]
PathLike = str | os.PathLike[str]

T = TypeVar("T")

MAX_NESTING = 12
#: Left to choose from every encoding, a detector misreads the accents in a short file.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
#: The pauses, in seconds, between tries at a file that another program is holding.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"?|[\[\]{}]', re.DOTALL)


def path_of(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise BeanError(f'A file name must be text, such as "game.json", not {show(path)}.')
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's version raises on "~typo")


def patiently(action: Callable[[], T]) -> T:
    """On Windows, a virus scanner or a sync client locks a file for a moment after each write."""
    for pause in _PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def read_bytes(path: PathLike, most: int) -> bytes:
    file = path_of(path)
    try:
        with patiently(lambda: file.open("rb")) as stream:
            data = stream.read(most + 1)
    except FileNotFoundError:
        raise BeanError(
            f"There is no file {str(file)!r} in {Path.cwd()}. Check its name and its folder."
        ) from None
    except (OSError, UnicodeError) as error:
        raise BeanError(f"{str(file)!r} cannot be read: {_reason(error)}.") from None
    if len(data) > most:
        raise BeanError(f"{file.name} is too big: the limit for such a file is {most / 1e6:g} MB.")
    return data


def decode(data: bytes, name: str = "The file") -> str:
    """Text as editors and spreadsheets save it, whatever this computer's locale."""
    with uninterrupted():
        import chardet

    # All of the file is looked at, since its only accent may be in the last row.
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise BeanError(f"{name} is damaged or is not a text file. Save it again as UTF-8 text.")
    return data.decode(found["encoding"], "replace")


def read_json(path: PathLike, what: str, most: int) -> object:
    return parse_json(read_bytes(path, most), path_of(path).name, what)


def parse_json(data: bytes, name: str, what: str) -> object:
    """A JSON file's data, with its keys in lower case."""
    text = decode(data, name)
    try:
        depth = 0
        for match in _STRING_OR_BRACKET.finditer(text):
            depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(text[match.start()], 0)
            if depth > MAX_NESTING:
                raise ValueError(f"its brackets go more than {MAX_NESTING} deep")
        return json.loads(text, object_pairs_hook=_lower_keys)
    except ValueError as error:
        raise BeanError(
            f"{name} is damaged or is not {what} ({error}). "
            "Mend that place in a text editor, or use another copy."
        ) from None


def _lower_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    result = {}
    for key, value in pairs:
        if (name := key.strip().lower()) in result:
            raise ValueError(f"{show(key)} appears twice in one place")
        result[name] = value
    return result


def write_text(path: PathLike, text: str) -> Path:
    # Half of a surrogate pair, as a cut emoji leaves, must not stop the rest from being saved.
    return write_bytes(path, text.encode("utf-8", "replace"))


def write_bytes(path: PathLike, data: bytes, *, draft: Path | None = None) -> Path:
    """Write all of the data or none of it: a crash half-way leaves the old file as it was."""
    file = path_of(path)
    draft = draft or file.parent / f".beanwidgets-{os.urandom(4).hex()}.tmp"
    try:
        try:
            with draft.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            patiently(lambda: draft.replace(file))
        finally:
            with suppress(OSError):
                draft.unlink()
    except (OSError, UnicodeError) as error:
        raise BeanError(
            f"{str(file)!r} cannot be written: {_reason(error)}. "
            "Choose a file name in a folder that exists and that you may write to."
        ) from None
    return file


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
