"""All of one student's work on one lesson, as it is saved. docs/files.md describes the format."""

from __future__ import annotations

import secrets
import zlib
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from ....core.arguments import entry, name_of, whole
from ....core.errors import BeanError
from ....core.random import MASK
from ....core.storage import saves
from ....core.storage.files import JsonObject
from ....core.text.dates import date_in_words
from ....core.text.words import joined, recorded, tr, tr_plural
from ....jumble import FACES
from ... import names
from ...dice_data.faces import MOST_SIDES
from ..reading.source import PRACTICE, lesson_name

FORMAT = "beanwidgets progress"
VERSION = 1
MAX_STEPS, MAX_TRIALS = 1000, 100_000
#: A written answer is marked from 0 to this.
WRITING_MARKS = 2
SKILL = "skill"
#: A skill that is at this level has been mastered.
TOP_LEVEL = 4
#: The kind of a tally that is not of Jumble's die, and so is left out of the class's rolls.
OTHER_TALLY = "other tally"
_OPTIONAL = ("id", "includes", "brought_to")
_MOST_INCLUDED = 50


class TooNew(BeanError):
    """A file from a later release, which must be left as it is."""


class Try(NamedTuple):
    typed: str
    right: bool
    reply: str
    #: The same words for every student who made this mistake. Empty if it is no known one.
    mistake: str = ""
    #: The seed that gave its question, if it was merged in from work with other numbers.
    seed: int | None = None

    def data(self) -> JsonObject:
        return {key: value for key, value in self._asdict().items() if value is not None}


class Totals(NamedTuple):
    """All that a gradebook needs of one student's work at one lesson."""

    marks: int
    out_of: int
    #: The teacher's marks for written answers, by step.
    writing: dict[str, int]


def new_id() -> str:
    return secrets.token_hex(4)


def id_of_an_attempt(student_id: str, seed: int) -> str:
    """For work that is kept beside the same student's, at the same lesson, with other numbers."""
    return f"{zlib.crc32(f'{student_id} {seed}'.encode()):08x}"


@dataclass
class Work:
    """What was done at one step."""

    step: str
    kind: str
    #: A question's number. Empty for other steps, and for a question that has been taken out.
    label: str = ""
    #: The words that the student was answering.
    asked: str = ""
    #: A prediction, some writing, or an answer that may not have been checked yet.
    text: str = ""
    tries: list[Try] = field(default_factory=list)
    #: Of an experiment: its conclusion has been shown.
    saw_solution: bool = False
    #: The faces of a real die, from 1; or which die an experiment rolled, from 1.
    rolls: list[int] = field(default_factory=list)
    #: Rolls made by the computer, which the seed gives again; or a skill's questions.
    trials: int = 0
    #: For each of a tally's rolls on screen, how many real ones came before it.
    thrown_after: list[int] = field(default_factory=list)
    #: A sampler's model, in JSON, once the student has changed it.
    model: str = ""
    #: Of a skill: how well it is known; its questions that were right first time, and that were
    #: passed over; and the number of the question at which it comes back.
    level: int = 0
    hits: int = 0
    passed: int = 0
    due: int = 0
    #: Saved games. The last is the one on the board.
    games: list[JsonObject] = field(default_factory=list)
    #: The teacher's own mark, which stands whatever the attempts say, and their comment.
    given: int | None = None
    comment: str = ""
    #: A checksum of the writing, as it was when they marked it.
    marked_text: int = 0

    @property
    def right(self) -> bool:
        return any(attempt.right for attempt in self.tries)

    @property
    def mark(self) -> int:
        return int(self.right) if self.given is None else self.given

    @property
    def out_of(self) -> int:
        return {"question": 1, "writing": WRITING_MARKS}.get(self.kind, 0)

    @property
    def right_first_time(self) -> bool:
        return bool(self.tries) and self.tries[0].right

    @property
    def has_anything(self) -> bool:
        return bool(
            self.text or self.tries or self.rolls or self.trials or self.games or self.model
        )

    def data(self) -> JsonObject:
        values = {**vars(self), "tries": list(map(Try.data, self.tries))}
        return {
            key: value for key, value in values.items() if value or (key, value) == ("given", 0)
        }


@dataclass
class Progress:
    lesson: str
    student: str
    #: The name that gave the seed.
    began_as: str
    seed: int
    #: The names of the step on screen, and of the furthest step that has been.
    place: str = ""
    reached: str = ""
    work: list[Work] = field(default_factory=list)
    #: When it was written, in ISO 8601 and UTC.
    saved: str = ""
    #: Whose work it is. The name is only a label. Empty in work that was begun with no id.
    id: str = ""
    #: When each other copy was saved whose work is all in this one, so that none is merged twice.
    includes: list[str] = field(default_factory=list)
    #: The step that a teacher brought them to, before they had begun by themselves.
    brought_to: str = ""

    @property
    def student_id(self) -> str:
        """Work with no id goes by its name, and is given one that follows from that."""
        return self.id or f"{zlib.crc32(names.key_of(self.student).encode()):08x}"

    @property
    def owner(self) -> tuple[str, str]:
        return self.student_id, names.key_of(self.lesson)

    @property
    def is_begun(self) -> bool:
        """There is more in it than a name."""
        return self.reached not in ("", self.brought_to) or any(
            work.has_anything or work.given is not None for work in self.work
        )

    @property
    def has_answers(self) -> bool:
        """There is something in it that could earn a mark."""
        return any(
            work.tries or work.given is not None or (work.kind == "writing" and work.text)
            for work in self.work
        )

    @property
    def renamed(self) -> bool:
        return names.key_of(self.began_as) != names.key_of(self.student)

    @property
    def questions(self) -> list[Work]:
        return [work for work in self.work if work.label]

    @property
    def marks(self) -> int:
        return sum(work.mark for work in self.questions)

    @property
    def is_practice(self) -> bool:
        return self.lesson == PRACTICE

    @property
    def skills(self) -> list[Work]:
        """Those that have been practised."""
        return [work for work in self.work if work.kind == SKILL and work.trials]

    @property
    def practised(self) -> int:
        return sum(work.trials for work in self.skills)

    def totals(self) -> Totals:
        written = (work for work in self.work if work.kind == "writing")
        marked = {work.step: work.given for work in written if work.given is not None}
        return Totals(self.marks, len(self.questions), marked)

    def mark_columns(self) -> dict[str, int]:
        """For this student's row of a mark sheet."""
        row = {"marks": self.marks, "out_of": len(self.questions)}
        row["right_first_time"] = sum(w.mark and w.right_first_time for w in self.questions)
        for question in self.questions:
            row[f"mark_{question.label}"] = question.mark
            row[f"attempts_{question.label}"] = len(question.tries)
            row[f"solution_{question.label}"] = int(question.saw_solution)
        return row

    def has_other_numbers(self, other: Progress) -> bool:
        """Whether the two are separate attempts. Practice has new numbers all the time."""
        return self.seed != other.seed and self.is_begun and other.is_begun and not self.is_practice

    def follows(self, earlier: Progress) -> bool:
        """Whether this has every attempt that the other has."""
        mine = {work.step: work.tries for work in self.questions}
        return all(
            mine.get(work.step, [])[: len(work.tries)] == work.tries for work in earlier.questions
        )

    def summary(self) -> str:
        """What tells this work from a namesake's."""
        parts = [lesson_name(self.lesson), tr_plural("{n} mark", "{n} marks", self.marks)]
        if self.is_practice:
            parts[1] = tr_plural("{n} question", "{n} questions", self.practised)
        elif self.place:
            parts.append(tr("at “{step}”", step=recorded(self.place)))
        with suppress(ValueError, OverflowError, OSError):
            when = datetime.fromisoformat(self.saved).astimezone()
            parts.append(
                tr("last here on {date} at {time}", date=date_in_words(when), time=f"{when:%H:%M}")
            )
        return joined(", ", parts)

    def supersedes(self, other: Progress) -> bool:
        """Whether this is a later state of the same work, as far as the two can show."""
        written = {work.step for work in self.work if work.text}
        return (
            self.owner == other.owner
            and self.saved >= other.saved
            and self.follows(other)
            and self.practised >= other.practised
            and all(w.step in written for w in other.work if w.text and w.kind == "writing")
        )

    def note_included(self, *saved: str) -> None:
        self.includes = sorted({*self.includes, *saved} - {""})[-_MOST_INCLUDED:]

    def real_rolls(self) -> dict[str, int]:
        rolls = [face for work in self.work if work.kind == "tally" for face in work.rolls]
        return {face: rolls.count(n) for n, face in enumerate(FACES, 1)}

    def at(self, step: str, kind: str) -> Work:
        """A step's work, begun if there is none. Work for a step that has gone is kept too."""
        for work in self.work:
            if work.kind == kind and work.step.casefold() == step.casefold():
                return work
        self.work.append(Work(step, kind))
        return self.work[-1]

    def renamed_to(self, student: str) -> Progress:
        """A copy under another name, which is put on the student's seat in each game too."""
        copy = deepcopy(self)
        copy.student = student
        for players in (game.get("players") for work in copy.work for game in work.games):
            if isinstance(players, list) and players and all(map(_has_a_name, players)):
                saves.rename_seat(players, 0, student)
        return copy

    def text(self) -> str:
        return saves.dump(self.data())

    def data(self) -> JsonObject:
        worked = [data for data in map(Work.data, self.work) if len(data) > 2]
        data = {"format": FORMAT, "version": VERSION, **vars(self), "work": worked}
        return {key: value for key, value in data.items() if value or key not in _OPTIONAL}


def _has_a_name(player: object) -> bool:
    return isinstance(player, dict) and isinstance(player.get("name"), str)


def is_progress(data: object) -> bool:
    return isinstance(data, dict) and str(data.get("format")).lower() == FORMAT


def progress_from(data: Any, source: str) -> Progress:
    try:
        if not is_progress(data):
            raise BeanError("It does not hold a lesson's progress.")
        if whole(entry(data, "version"), "version", 1, 10**6) > VERSION:
            raise TooNew("A newer beanwidgets saved it: upgrade to open it.")
        work = entry(data, "work", list)
        if len(work) > MAX_STEPS:
            raise BeanError(f"It has over {MAX_STEPS:,} steps.")
        return Progress(
            lesson=names.tidy(name_of(entry(data, "lesson"), "The lesson's name")),
            student=names.tidy(name_of(entry(data, "student"), "The student's name")),
            began_as=entry(data, "began_as", str),
            seed=whole(entry(data, "seed"), "seed", 0, MASK),
            place=entry(data, "place", str),
            reached=entry(data, "reached", str),
            work=list(map(_work, work)),
            saved=entry(data, "saved", str),
            id=name_of(data["id"], "The student's id").strip().lower() if data.get("id") else "",
            includes=list(map(str, entry(data, "includes", list))) if "includes" in data else [],
            brought_to=entry(data, "brought_to", str) if "brought_to" in data else "",
        )
    except BeanError as error:
        raise type(error)(f"{source} cannot be read. {error}") from None


def _work(data: Any) -> Work:
    def optional(key: str, kind: type) -> Any:
        return entry(data, key, kind) if key in data else kind()

    step, kind = entry(data, "step", str), entry(data, "kind", str).lower()
    games, sides = optional("games", list), MOST_SIDES if kind == OTHER_TALLY else len(FACES)
    if not all(isinstance(game, dict) for game in games):
        raise BeanError("One of its games is the wrong sort of thing.")
    return Work(
        step,
        kind,
        label=optional("label", str),
        asked=optional("asked", str),
        text=optional("text", str),
        tries=list(map(_try, optional("tries", list))),
        saw_solution=optional("saw_solution", bool),
        rolls=[whole(roll, "A roll", 1, sides) for roll in optional("rolls", list)],
        trials=whole(optional("trials", int), "trials", 0, MAX_TRIALS),
        thrown_after=[whole(n, "A place", 0, MAX_TRIALS) for n in optional("thrown_after", list)],
        model=optional("model", str),
        level=whole(optional("level", int), "level", 0, TOP_LEVEL),
        hits=whole(optional("hits", int), "hits", 0, MAX_TRIALS),
        passed=optional("passed", int),
        due=optional("due", int),
        games=games,
        given=whole(data["given"], "A mark", 0, WRITING_MARKS) if "given" in data else None,
        comment=optional("comment", str),
        marked_text=optional("marked_text", int),
    )


def _try(data: Any) -> Try:
    typed, right = entry(data, "typed", str), entry(data, "right", bool)
    seed = whole(data["seed"], "seed", 0, MASK) if "seed" in data else None
    return Try(typed, right, entry(data, "reply", str), entry(data, "mistake", str), seed)
