"""Who has joined."""

from __future__ import annotations

import hashlib
import json
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ..classroom import names
from ..core.checks import name_of
from ..core.errors import BeanError
from . import limits
from .settings import Settings
from .store import Reader, Store

_PAGES_REMEMBERED = 8
#: These turn the text that follows them round, on everybody's screen.
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")


class NameTaken(BeanError):
    pass


def digest(secret: str) -> str:
    """Only this is kept, so the database lets nobody act as a student."""
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


@dataclass(eq=False)
class Student:
    id: int
    name: str
    secret: str
    #: The tab that they chose.
    place: Literal["lesson", "games"] = "lesson"
    table: int | None = None
    hand_up: bool = False
    #: For each of their last pages, the number of the last command that was stored.
    pages: dict[str, int] = field(default_factory=dict)
    #: On the page with no code: the game that is open.
    playing: str | None = None

    #: The rest is not stored.
    here: bool = False
    acted: float = field(default_factory=time.monotonic)
    #: When they were last in front of their table.
    at_table: float = field(default_factory=time.monotonic)

    def note_command(self, page: str, number: int) -> None:
        self.pages[page] = max(number, self.pages.pop(page, 0))
        for old in list(self.pages)[:-_PAGES_REMEMBERED]:
            del self.pages[old]


_AT_THE_DESK = ("place", "table", "hand_up", "pages", "playing")


def students_in(store: Reader) -> list[Student]:
    rows = store.rows("SELECT id, name, secret, desk FROM students ORDER BY id")
    return [Student(id, name, secret, **json.loads(desk)) for id, name, secret, desk in rows]


def read_name(typed: str) -> str:
    name = names.tidy(_DIRECTIONS.sub("", typed))
    if not any(letter.isalnum() for letter in name) or names.key_of(name) == "you":
        raise BeanError("Type your name, so that your teacher knows whose work this is.")
    if len(name) > limits.LONGEST_NAME:
        raise BeanError(f"A name can have up to {limits.LONGEST_NAME} letters. Make it shorter.")
    return name_of(name, "A name")


class Roster:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._by_id = {student.id: student for student in students_in(store)}
        self._by_secret = {student.secret: student for student in self}

    def __iter__(self) -> Iterator[Student]:
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, id: int | None) -> Student | None:
        return None if id is None else self._by_id.get(id)

    def numbered(self, id: int) -> Student:
        if id not in self._by_id:
            raise BeanError("That student is no longer in the room.")
        return self._by_id[id]

    def with_secret(self, secret: str) -> Student | None:
        return self._by_secret.get(secret)

    def named(self, name: str) -> Student | None:
        key = names.key_of(name)
        return next((student for student in self if names.key_of(student.name) == key), None)

    def free_name(self, typed: str, whose: Student | None = None) -> str:
        name = read_name(typed)
        other = self.named(name)
        if other is not None and other is not whose:
            raise NameTaken(
                f"Somebody here is already called {other.name}. Add the initial of the last name."
            )
        return name

    def add(self, typed: str, secret: str) -> Student:
        name = self.free_name(typed)
        if len(self) >= limits.MOST_STUDENTS:
            raise BeanError(
                f"This room is full: it takes {limits.MOST_STUDENTS} students. Tell your teacher."
            )
        self._settings.students_ever += 1
        self._settings.save(self._store)
        student = Student(self._settings.students_ever, name, secret)
        self._by_id[student.id] = self._by_secret[secret] = student
        self.save(student)
        return student

    def give_secret(self, student: Student, secret: str) -> None:
        """The device that had the old one is signed out."""
        del self._by_secret[student.secret]
        student.secret, self._by_secret[secret] = secret, student
        self.save(student)

    def remove(self, student: Student) -> None:
        del self._by_id[student.id], self._by_secret[student.secret]
        self._store.write("DELETE FROM students WHERE id = ?", student.id)

    def save(self, student: Student) -> None:
        desk = json.dumps({name: getattr(student, name) for name in _AT_THE_DESK})
        row = student.id, student.name, student.secret, desk
        self._store.write("REPLACE INTO students VALUES (?, ?, ?, ?)", *row)
