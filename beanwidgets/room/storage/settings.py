"""What a room remembers about itself: its address, its secrets and the teacher's switches."""

from __future__ import annotations

import hashlib
import hmac
import json
import re
import secrets
import unicodedata
from dataclasses import asdict, dataclass, field, fields
from typing import TypedDict

from ...classroom.gradebook.headings import Platform
from ...core.offload import NotesChanges
from .database import Database, Reader

#: No vowels, so that it spells nothing, and nothing that could be taken for a digit.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_sign_in_code() -> str:
    """Its shape tells it from the room's code, and from a name. There are 82 million."""
    letters = [secrets.choice(CODE_LETTERS) for _ in range(4)]
    return "".join([*letters, "-", *(secrets.choice("23456789") for _ in range(3))])


def as_sign_in_code(typed: str) -> str | None:
    """As it is written, if it has the shape of one."""
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return (
        f"{plain[:4]}-{plain[4:]}"
        if re.fullmatch(rf"[{CODE_LETTERS}]{{4}}\d{{3}}", plain)
        else None
    )


def as_room_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def new_secret() -> str:
    return secrets.token_hex(24)


def same(given: str, wanted: str) -> bool:
    """It takes as long however much of a guess is right."""
    return hmac.compare_digest(ascii(given), ascii(wanted))


class Projected(TypedDict):
    lesson: str
    step: int
    #: Each student, and a checksum of their writing. It comes down if they change it.
    answers: list[tuple[int, int]]


@dataclass
class Settings(NotesChanges):
    lasting = (
        "lesson",
        "held_at",
        "paused",
        "locked",
        "games_open",
        "practice_open",
        "workshop_open",
        "address",
        "network",
    )

    #: The class's. Empty until it is given one.
    name: str = ""
    #: What follows the server's address, such as "8a/". Empty for its first class.
    path: str = ""
    #: The day on which the class was deleted, until that day is over.
    deleted: str = ""
    #: When its dashboard was last opened, and what that was showing.
    opened_at: float = 0
    tab: str = "students"
    looking_at: str = ""
    #: What the projector is showing, and what the teacher has chosen for it.
    slide: str = ""
    projected: Projected | None = None
    #: The lesson and the step that the preview opens at.
    previewed: tuple[str, int] = ("", 0)
    code: str = field(default_factory=_new_code)
    #: The teacher's. The other keys are made from it.
    secret: str = field(default_factory=new_secret)
    #: For the page with no code, which has no teacher. None in a class's room.
    token: str | None = None
    port: int = 0
    #: Where students find it, if that is through a proxy.
    address: str = ""
    #: Which of this computer's addresses the teacher has chosen for the QR code.
    network: str = ""
    #: The code of the language that pages start in. Empty to let each browser choose.
    language: str = ""
    pid: int = 0
    #: Tells the server's process from a later one with its number, or one on another computer.
    process: str = ""
    #: A random word for each of the last times that it was started.
    runs: list[str] = field(default_factory=list)
    lesson: str = ""
    #: The one that the command or the cell last named.
    given_lesson: str = ""
    held_at: int | None = None
    paused: bool = False
    locked: bool = False
    practice_open: bool = True
    games_open: bool = True
    workshop_open: bool = False
    league_seed: int = 0
    #: New names wait for the teacher.
    approving: bool = False
    #: Of the latest export that was enrolled: where it is from, and its identifying headings.
    platform: Platform = "plain"
    headings: list[str] = field(default_factory=list)
    #: False in a room of version 1 or 2, until its `totals` table has been filled in.
    has_totals: bool = False
    #: Numbers are never used twice, so a late click cannot reach the wrong one.
    students_ever: int = 0
    tables_ever: int = 0

    @classmethod
    def read(cls, store: Reader) -> Settings:
        names = {each.name for each in fields(cls)}
        rows = store.rows("SELECT name, value FROM settings")
        return cls(**{name: json.loads(value) for name, value in rows if name in names})

    def save(self, store: Database) -> None:
        for name, value in asdict(self).items():
            store.write("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def key(self, purpose: str, digits: int = 32) -> str:
        """It gives away neither the teacher's secret nor any other key."""
        return hmac.new(self.secret.encode(), purpose.encode(), hashlib.sha256).hexdigest()[:digits]

    def id_of(self, student: int) -> str:
        """The id in their work, which no student of another room has."""
        return self.key(f"student {student}", 8)

    @property
    def link_code(self) -> str:
        """Too long to guess, so it works even while wrong guesses have shut out typed codes."""
        return f"{self.code}-{self.key('link', 12)}"
