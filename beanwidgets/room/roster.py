"""Who has joined. A student is a number, and their name is its label."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from ..boards.workshop.views import Build
from ..classroom import names
from ..classroom.gradebook.class_list import Listed
from ..core.arguments import name_of
from ..core.errors import BeanError
from ..core.offload import NotesChanges
from ..core.random import read_seed
from ..core.text.words import tr
from . import limits
from .storage.database import Database, Reader
from .storage.settings import Settings, new_sign_in_code

_PAGES_REMEMBERED = 8


def digest(secret: str) -> str:
    """Only this is kept of a device's secret."""
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


@dataclass(eq=False)
class Student(NotesChanges):
    #: These are stored, as JSON in the column `desk`.
    lasting = (
        *("codes", "seed", "merged", "removed", "other_ids"),
        *("listed", "list_place", "awaiting", "hand_raised", "called_to", "inbox", "test_shown"),
        *("place", "table", "tables_made", "hand_up", "pages", "playing", "bots"),
    )

    id: int
    name: str
    #: A digest for each device that is signed in, the latest last.
    secrets: list[str]
    #: Their sign-in code, and then those of any student who was merged into them.
    codes: list[str] = field(default_factory=list)
    #: It gives the numbers in their new work, so that nobody can work those out from the name.
    seed: int = 0
    #: The seeds of those who were merged into them, by which backups know them.
    merged: list[int] = field(default_factory=list)
    #: The ids in work from elsewhere that the teacher has said is theirs.
    other_ids: list[str] = field(default_factory=list)
    #: The day on which they were removed, until that day is over.
    removed: str = ""
    #: How the class list has them, if it does, and where they come in it.
    listed: Listed | None = None
    list_place: int = 0
    #: The teacher has yet to let them in.
    awaiting: bool = False
    #: The tab that they chose.
    place: Literal["lesson", "practice", "games", "workshop", "test"] = "lesson"
    #: The test whose marks they are looking at.
    test_shown: str = ""
    table: int | None = None
    #: A day, and how many tables they set up on it.
    tables_made: tuple[str, int] = ("", 0)
    hand_up: bool = False
    #: The day on which it went up. It comes down when that day is over.
    hand_raised: str = ""
    #: The day, the lesson and the step that the teacher has brought everybody to, until they go.
    called_to: tuple[str, str, int] | None = None
    #: The lesson, the step and the words of each comment that they have yet to read.
    inbox: list[list[str]] = field(default_factory=list)
    #: For each of their last pages, the number of the last command that was stored.
    pages: dict[str, int] = field(default_factory=dict)
    #: On the page with no code: the game that is open.
    playing: str | None = None
    #: Their workshop's "draft", the bot that they "entered", and the one "playing" in the league.
    bots: dict[str, Build] = field(default_factory=dict)

    #: The rest is not stored.
    here: bool = False
    #: Their screen could not be drawn the last time that it was tried.
    broken: bool = False
    acted: float = field(default_factory=time.monotonic)
    #: When they were last in front of their table.
    at_table: float = field(default_factory=time.monotonic)

    def note_command(self, page: str, number: int) -> None:
        self.pages[page] = max(number, self.pages.pop(page, 0))
        for old in list(self.pages)[:-_PAGES_REMEMBERED]:
            del self.pages[old]

    @property
    def tables_today(self) -> int:
        day, made = self.tables_made
        return made if day == str(date.today()) else 0


def students_in(store: Reader, *, even_if_removed: bool = False) -> list[Student]:
    rows = store.rows("SELECT id, name, secret, desk FROM students ORDER BY id")
    found = (Student(id, name, keys.split(), **json.loads(desk)) for id, name, keys, desk in rows)
    return [student for student in found if even_if_removed or not student.removed]


def read_name(typed: str) -> str:
    name = names.tidy(typed)
    if not any(letter.isalnum() for letter in name) or names.key_of(name) == "you":
        raise BeanError(tr("Type your name, so that your teacher knows whose work this is."))
    if len(name) > limits.LONGEST_NAME:
        raise BeanError(
            tr(
                "A name can have up to {longest_name} letters. Make it shorter.",
                longest_name=limits.LONGEST_NAME,
            )
        )
    return name_of(name, "A name")


class Roster:
    """The room's students. Iterating and finding leave out those who have been removed."""

    def __init__(self, store: Database, settings: Settings) -> None:
        self._store, self._settings = store, settings
        everybody = students_in(store, even_if_removed=True)
        self._by_id = {student.id: student for student in everybody if not student.removed}
        self.removed = {student.id: student for student in everybody if student.removed}
        self._by_secret = {secret: student for student in self for secret in student.secrets}
        for student in everybody:
            if not student.codes:  # They joined a room of version 1.
                student.codes, student.seed = [self._unused_code()], read_seed(None)
                self.save(student)

    def __iter__(self) -> Iterator[Student]:
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    @property
    def members(self) -> list[Student]:
        """By name, without those who have yet to be let in."""
        let_in = (student for student in self._by_id.values() if not student.awaiting)
        return sorted(let_in, key=lambda student: names.key_of(student.name))

    @property
    def has_a_list(self) -> bool:
        return any(student.listed for student in self._by_id.values())

    def get(self, id: int | None) -> Student | None:
        return None if id is None else self._by_id.get(id)

    def numbered(self, id: int) -> Student:
        if id not in self._by_id:
            raise BeanError(tr("That student is no longer in the room."))
        return self._by_id[id]

    def with_secret(self, secret: str) -> Student | None:
        return self._by_secret.get(secret)

    def with_code(self, code: str) -> Student | None:
        return next((student for student in self if code in student.codes), None)

    def named(self, name: str) -> Student | None:
        key = names.key_of(name)
        return next((student for student in self if names.key_of(student.name) == key), None)

    def named_like(self, name: str) -> list[Student]:
        """Anybody who has that very name comes first."""
        alike = [student for student in self.members if names.are_alike(student.name, name)]
        return sorted(alike, key=lambda student: names.key_of(student.name) != names.key_of(name))

    def _told_apart(self, name: str) -> str:
        """With a number after it if it is taken, so that the teacher can tell the two apart."""
        taken = {names.key_of(student.name) for student in (*self, *self.removed.values())}
        label, number = name, 1
        while names.key_of(label) in taken:
            number += 1
            label = f"{name} {number}"
        return label

    def _unused_code(self) -> str:
        used = {code for each in (*self, *self.removed.values()) for code in each.codes}
        return next(code for code in iter(new_sign_in_code, None) if code not in used)

    def _check_has_room(self) -> None:
        if len(self) >= limits.MOST_STUDENTS:
            raise BeanError(
                tr(
                    "This room is full: it takes {most_students} students. Tell your teacher.",
                    most_students=limits.MOST_STUDENTS,
                )
            )

    def add(self, typed: str, secret: str) -> Student:
        student = self.enter(typed)
        student.awaiting = self._settings.approving
        self.sign_in(student, secret)
        return student

    def enter(self, typed: str) -> Student:
        """A new student, with no device. The caller must save them."""
        name = self._told_apart(read_name(typed))
        self._check_has_room()
        self._settings.students_ever += 1
        self._settings.save(self._store)
        number, codes = self._settings.students_ever, [self._unused_code()]
        student = self._by_id[number] = Student(number, name, [], codes, read_seed(None))
        return student

    def rename(self, student: Student, typed: str) -> None:
        name = read_name(typed)
        other = self.named(name)
        if other is not None and names.key_of(name) != names.key_of(student.name):
            raise BeanError(
                tr(
                    "Somebody here is already called {other}. Add an initial, or if they are one "
                    "child, merge the two.",
                    other=other.name,
                )
            )
        student.name = name
        self.save(student)

    def sign_in(self, student: Student, secret: str) -> None:
        """Their oldest device makes way, if they have too many."""
        student.secrets.append(secret)
        self._by_secret[secret] = student
        if len(student.secrets) > limits.MOST_DEVICES:
            del self._by_secret[student.secrets.pop(0)]
        self.save(student)

    def sign_out(self, student: Student, secret: str) -> None:
        student.secrets.remove(secret)
        del self._by_secret[secret]
        student.here = False  # Until another of their screens is drawn.
        self.save(student)

    def sign_out_everywhere(self, student: Student) -> None:
        while student.secrets:
            del self._by_secret[student.secrets.pop()]
        student.here = False
        self.save(student)

    def give_new_code(self, student: Student) -> None:
        student.codes = [self._unused_code()]
        self.sign_out_everywhere(student)

    def absorb(self, kept: Student, other: Student) -> None:
        """The devices and the code of either now lead to the one who is kept."""
        devices = list(other.secrets)
        kept.codes, kept.merged = (
            kept.codes + other.codes,
            [*kept.merged, other.seed, *other.merged],
        )
        kept.other_ids = [*kept.other_ids, self._settings.id_of(other.id), *other.other_ids]
        kept.pages, kept.hand_up = other.pages | kept.pages, kept.hand_up or other.hand_up
        if other.listed and not (kept.listed and kept.listed["cells"]):
            kept.listed, kept.list_place = other.listed, other.list_place
        kept.hand_raised = max(kept.hand_raised, other.hand_raised)
        kept.inbox, kept.bots = kept.inbox + other.inbox, other.bots | kept.bots
        kept.awaiting = kept.awaiting and other.awaiting
        self.sign_out_everywhere(other)
        del self._by_id[other.id]
        for secret in devices:
            self.sign_in(kept, secret)
        self.save(kept)

    def remove(self, student: Student) -> None:
        for secret in student.secrets:
            del self._by_secret[secret]
        student.removed, student.here = str(date.today()), False
        self.removed[student.id] = self._by_id.pop(student.id)
        self.save(student)

    def restore(self, id: int) -> Student:
        if id not in self.removed:
            raise BeanError(tr("That student's work has been deleted for good."))
        self._check_has_room()
        student = self.removed.pop(id)
        student.name, student.removed = self._told_apart(student.name), ""
        # Somebody else may have signed in on one of their devices since.
        student.secrets = [secret for secret in student.secrets if secret not in self._by_secret]
        self._by_secret |= dict.fromkeys(student.secrets, student)
        self._by_id[id] = student
        self.save(student)
        return student

    def save(self, student: Student) -> None:
        desk = json.dumps({name: getattr(student, name) for name in Student.lasting})
        row = student.id, student.name, " ".join(student.secrets), desk
        self._store.write("REPLACE INTO students VALUES (?, ?, ?, ?)", *row)
