"""What the dashboard sends."""

from __future__ import annotations

from typing import Literal, TypedDict

from ..boards.views import GameChoice
from .views import Invitation, TableView


class StudentRow(TypedDict):
    id: int
    name: str
    here: bool
    where: str
    #: What is left of their step. Empty once it is done, and None away from the lesson.
    to_do: str | None
    marks: int
    #: Why they may need help.
    stuck: str
    #: Some of their work cannot be opened or drawn.
    broken: bool
    hand_up: bool


class StepWork(TypedDict):
    step: int
    title: str
    asked: str
    #: What the student did there, in sentences.
    did: list[str]
    #: It is a tally with some rolls on it.
    has_rolls: bool


class StudentDetails(TypedDict):
    id: int
    code: str
    #: At the class's lesson, the latest first.
    work: list[StepWork]
    #: A line for each lesson that they have begun, and one for their games.
    all_work: list[str]
    #: Others whose names are like theirs.
    alike: list[int]


class StepRow(TypedDict):
    name: str
    students: int
    #: Of those, how many have done it.
    done: int


class MistakeRow(TypedDict):
    students: int
    words: str
    who: str


class QuestionRow(TypedDict):
    label: str
    step: str
    tried: int
    right: int
    first_time: int
    mistakes: list[MistakeRow]


class WrittenAnswers(TypedDict):
    step: str
    asked: str
    #: Each student's name, and what they wrote.
    answers: list[tuple[str, str]]


class ClassRow(TypedDict):
    name: str
    folder: str
    students: int
    #: It can be brought back until the day is over.
    deleted: bool


Tab = Literal["students", "questions", "writing", "tables"]


class DashboardView(TypedDict):
    kind: Literal["dashboard"]
    class_name: str
    classes: list[ClassRow]
    invitation: Invitation
    folder: str
    trouble: str
    notice: str
    lesson: str
    #: Each one's name, and its title.
    lessons: list[tuple[str, str]]
    steps: list[StepRow]
    out_of: int
    held_at: int | None
    paused: bool
    locked: bool
    games_open: bool
    approving: bool
    #: The number and the name of each who is waiting to be let in.
    awaiting: list[tuple[int, str]]
    students: list[StudentRow]
    #: The number and the name of each who was removed today, and can still be brought back.
    removed: list[tuple[int, str]]
    #: A device or a network has been refused any more new names.
    names_refused: bool
    #: The student whom the teacher has opened.
    opened: StudentDetails | None
    #: For each of those who are about to be removed or merged, all of their work.
    chosen: list[tuple[int, list[str]]]
    #: Of the lists below, only this one is filled in.
    tab: Tab
    questions: list[QuestionRow]
    writing: list[WrittenAnswers]
    tables: list[TableView]
    games: list[GameChoice]


class Closed(TypedDict):
    """In a notebook, for a room whose server is not running."""

    kind: Literal["closed"]
    words: str
