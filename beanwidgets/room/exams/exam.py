"""One test as it is stored: its questions, its clock, and who has sat it."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Literal

from ...classroom.lessons.exams import exam_source
from ...classroom.lessons.reading.source import Source, open_source, read_source
from ..storage.database import Reader

#: It can be printed; it is on every screen; it has been collected; its marks can be seen.
ExamState = Literal["ready", "open", "ended", "released"]
Stage = Literal["before", "under way", "handed in"]


@dataclass
class Sitting:
    #: When they pressed Start, moved on by any time for which the clocks have stood still.
    started: float = 0
    extra_minutes: float = 0
    #: When, or 0 until they do.
    handed_in: float = 0
    #: It was the teacher who handed it in, by ending the test.
    collected: bool = False
    #: The teacher has let them sit it, though the class has moved on.
    let_in: bool = False

    @property
    def stage(self) -> Stage:
        if self.handed_in:
            return "handed in"
        return "under way" if self.started else "before"

    @property
    def is_under_way(self) -> bool:
        return self.stage == "under way"


@dataclass(eq=False)
class Exam:
    name: str
    #: The lesson and the step of each question.
    picks: list[tuple[str, str]]
    #: The file's name and the text of each lesson of the teacher's own, as it was when picked.
    own_lessons: dict[str, tuple[str, str]]
    minutes: float | None
    state: ExamState = "ready"
    #: By student.
    sittings: dict[int, Sitting] = field(default_factory=dict)
    #: When its clocks were last brought up to date.
    ticked: float = 0

    @classmethod
    def from_text(cls, text: str) -> Exam:
        data = json.loads(text)
        data["picks"] = list(map(tuple, data["picks"]))
        data["sittings"] = {int(id): Sitting(**each) for id, each in data["sittings"].items()}
        return cls(**data)

    def text(self) -> str:
        return json.dumps(asdict(self))

    @cached_property
    def source(self) -> Source:
        lessons = {name: self._lesson(name) for name in self.lessons}
        return exam_source(self.name, [(lessons[name], step) for name, step in self.picks])

    @property
    def lessons(self) -> list[str]:
        return list(dict.fromkeys(lesson for lesson, _ in self.picks))

    def _lesson(self, name: str) -> Source:
        if name in self.own_lessons:
            return read_source(name, *self.own_lessons[name])
        return open_source(name.removeprefix("Lesson "))

    def sitting(self, student: int) -> Sitting:
        return self.sittings.setdefault(student, Sitting())

    def glance(self, student: int) -> Sitting:
        """To be read and not changed. Unlike `sitting`, it keeps no new one."""
        return self.sittings.get(student, Sitting())

    def seconds_left(self, sitting: Sitting, now: float) -> float | None:
        """None with no clock. It is below 0 once their time is up."""
        if self.minutes is None:
            return None
        used = now - sitting.started if sitting.started else 0
        return 60 * (self.minutes + sitting.extra_minutes) - used


def exams_in(store: Reader) -> list[Exam]:
    """The oldest first."""
    return [Exam.from_text(text) for (text,) in store.rows("SELECT test FROM tests ORDER BY rowid")]
