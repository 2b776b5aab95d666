"""The languages that have a catalogue, and which of them pages and pictures are made in."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gettext import GNUTranslations

#: It has a folder for each language but English, named by its code.
LOCALE = Path(__file__).parents[2] / "locale"
#: Names a second such folder, for a translator to try their work in.
EXTRA_LOCALE = "BEANWIDGETS_LOCALE"
#: `beanwidgets --language` passes its choice to the kernels in this.
CHOSEN = "BEANWIDGETS_LANGUAGE"


class Language:
    """One language's catalogue. English has none: its messages are the ones in the code."""

    def __init__(self, code: str, folder: Path | None = None) -> None:
        self.code, self.folder = code, folder

    @cached_property
    def _catalogue(self) -> GNUTranslations | None:
        if self.folder is None:
            return None
        from gettext import GNUTranslations

        with (self.folder / "messages.mo").open("rb") as file:
            return GNUTranslations(file)

    def message(self, english: str, context: str = "") -> str:
        catalogue = self._catalogue
        if catalogue is None or not english:
            return english
        return catalogue.pgettext(context, english) if context else catalogue.gettext(english)

    def plural(self, one: str, many: str, n: int) -> str:
        if self._catalogue is None:
            return one if n == 1 else many
        return self._catalogue.ngettext(one, many, n)

    @property
    def name(self) -> str:
        """What its speakers call it."""
        return self.message("English", "the name of this language")

    @cached_property
    def front_end(self) -> str:
        """The messages that the front end needs, as JSON. It has the English ones built in."""
        if self.folder is None:
            return ""
        return (self.folder / "front-end.json").read_text(encoding="utf-8")


ENGLISH = Language("en")


@cache
def languages() -> dict[str, Language]:
    """Every language, by its code."""
    found = {ENGLISH.code: ENGLISH}
    for home in filter(None, (str(LOCALE), os.environ.get(EXTRA_LOCALE))):
        for file in sorted(Path(home).glob("*/messages.mo")):
            found[file.parent.name] = Language(file.parent.name, file.parent)
    return found


def find_language(wanted: str | None) -> Language | None:
    """The language for a code such as "es", "ES" or "es-MX", or for its own name."""
    tag = (wanted or "").strip().casefold().replace("_", "-")
    for known in languages().values():
        if tag in (known.code.casefold().replace("_", "-"), known.name.casefold()):
            return known
    return languages().get(re.split("[-.]", tag)[0])


_speaking: ContextVar[Language | None] = ContextVar("speaking", default=None)


def chosen_language() -> Language | None:
    """The one that the `beanwidgets` command was given, if any."""
    return find_language(os.environ[CHOSEN]) if CHOSEN in os.environ else None


def current_language() -> Language:
    """The one that HTML and SVG are being made in."""
    return _speaking.get() or chosen_language() or ENGLISH


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Make HTML and SVG in this language."""
    token = _speaking.set(language)
    try:
        yield
    finally:
        _speaking.reset(token)
