"""What a student is sent of a test, and the commands that it takes."""

from __future__ import annotations

from typing import Literal, TypedDict

from ...classroom.lessons.views import Form, Node
from .exam import Stage


class ExamQuestion(TypedDict):
    """It holds nothing that tells a right answer from a wrong one."""

    words: list[Node]
    form: Form
    figure: list[Node]
    options: list[str]
    draft: str
    #: Why the answer so far cannot be read, if it cannot.
    problem: str


class ExamView(TypedDict):
    kind: Literal["test"]
    title: str
    stage: Stage
    instructions: str
    #: None if there is no clock.
    seconds_left: float | None
    #: All of them, so that a page that has lost the network can still move among them.
    questions: list[ExamQuestion]
    #: The one that they were last at. Past the last is the page for handing in.
    place: int


class MarkedQuestion(TypedDict):
    name: str
    words: list[Node]
    mark: int
    #: What the student gave, and what was wrong with it if that is known.
    theirs: list[Node]
    working: list[Node]
    from_the_teacher: str


class ExamResultsView(TypedDict):
    kind: Literal["test results"]
    name: str
    #: The name and the title of each whose marks they may see.
    tests: list[tuple[str, str]]
    marks: int
    from_the_teacher: str
    questions: list[MarkedQuestion]


class ExamPress(TypedDict):
    #: With "time", a page that has just been shown asks how long is left.
    action: Literal["start_test", "hand_in_test", "time"]


class SaveAnswer(TypedDict):
    action: Literal["draft"]
    step: int
    text: str


class ShowResults(TypedDict):
    action: Literal["show_test"]
    name: str


ExamCommand = ExamPress | ShowResults
