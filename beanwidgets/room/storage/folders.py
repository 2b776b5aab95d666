"""Where classes are kept: the first in the teacher's folder, and each other in one inside it."""

from __future__ import annotations

from itertools import count
from pathlib import Path

from ...classroom import names
from ...core.arguments import name_of
from ...core.errors import BeanError
from ...core.text.words import tr
from .. import limits
from .database import FILE, reading
from .settings import Settings

OTHERS = "other-classes"
#: A class's folder gives its part of the address, where these have a meaning already.
_RESERVED = ("teacher", "projector", "preview", "socket", "python")
#: Windows keeps these names for devices.
_DEVICES = ("con", "prn", "aux", "nul", *(f"{d}{n}" for d in ("com", "lpt") for n in range(10)))
_LONGEST = 16


def home_of(folder: Path) -> Path:
    """The folder whose server serves this class."""
    home = folder.parent.parent
    is_inside = folder.parent.name == OTHERS and (folder / FILE).is_file()
    return home if is_inside and (home / FILE).is_file() else folder


def others_in(home: Path) -> list[Path]:
    return sorted(file.parent for file in (home / OTHERS).glob(f"*/{FILE}"))


def settings_in(folder: Path) -> Settings:
    with reading(folder) as store:
        return Settings.read(store)


def read_class_name(typed: str) -> str:
    name = names.tidy(typed)
    if not any(map(str.isalnum, name)) or len(name) > limits.LONGEST_NAME:
        raise BeanError(
            tr(
                "Give the class a name of up to {most} letters, such as 7B.",
                most=limits.LONGEST_NAME,
            )
        )
    return name_of(name, "A class's name")


def in_an_address(name: str) -> str:
    """A class's name in letters that a child can type."""
    words = (word for word in names.plain_words(name) if word.isascii())
    return "-".join(words)[:_LONGEST].strip("-")


def new_folder(home: Path, name: str) -> Path:
    """Its name ends the class's address, which stays the same if the class is renamed."""
    stem = in_an_address(name) or "class"
    for number in count(1):
        folder = home / OTHERS / (stem if number == 1 else f"{stem}-{number}")
        if folder.name not in (*_RESERVED, *_DEVICES) and not folder.exists():
            break
    return folder
