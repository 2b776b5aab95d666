"""The lessons that a room can give."""

from __future__ import annotations

from ..classroom import names
from ..classroom.lessons.reading.source import Source, open_source, read_source, shipped_files
from ..core.errors import BeanError
from ..core.text.words import tr
from . import limits
from .storage.database import Database


class LessonLibrary:
    """Our lessons, and the teacher's own. Those are copied in, since their files may move."""

    def __init__(self, store: Database) -> None:
        self._store = store
        self._ours = {source.name: source for source in map(open_source, shipped_files())}
        self._own = dict(store.rows("SELECT name, file FROM lessons ORDER BY name"))
        self._read: dict[str, Source] = {}

    def titles(self) -> list[tuple[str, str]]:
        ours = [(name, source.title) for name, source in self._ours.items()]
        return [*ours, *self._own.items()]

    def source(self, name: str) -> Source:
        if name in self._ours:
            return self._ours[name]
        if name not in self._own:
            raise BeanError(tr("That lesson is not in this room. Choose one from the list."))
        if name not in self._read:
            ((text,),) = self._store.rows("SELECT source FROM lessons WHERE name = ?", name)
            self._read[name] = read_source(name, self._own[name], text)
        return self._read[name]

    def own_sources(self) -> list[Source]:
        return list(map(self.source, self._own))

    def our_sources(self) -> list[Source]:
        return list(self._ours.values())

    def add(self, name: str, file: str, text: str) -> None:
        read_source(name, file, text)
        if names.key_of(name) in map(names.key_of, self._ours):
            raise BeanError(
                tr(
                    "One of our lessons is called “{name}”. Give {file} another name.",
                    name=name,
                    file=file,
                )
            )
        name = self.spelling_of(name)
        if name not in self._own and len(self._own) >= limits.MOST_OWN_LESSONS:
            raise BeanError(
                tr(
                    "A room keeps {most_own_lessons} lessons of your own, at most.",
                    most_own_lessons=limits.MOST_OWN_LESSONS,
                )
            )
        self._store.write("REPLACE INTO lessons VALUES (?, ?, ?)", name, file, text)
        self._own[name] = file
        self._read.pop(name, None)

    def copy_from(self, other: LessonLibrary) -> None:
        for name, file in other._own.items():
            self.add(name, file, other.source(name).text)

    def spelling_of(self, name: str) -> str:
        """The name that a lesson is kept under, whatever the capitals of its file are now."""
        return next((own for own in self._own if names.key_of(own) == names.key_of(name)), name)
