"""What a lesson sends, and the commands that it takes."""

from __future__ import annotations

from typing import Literal, TypedDict

from ...boards.views import BoardView, ReviewView


class Node(TypedDict):
    """A piece of a page. Text is only ever a string inside one, so it cannot become markup."""

    #: An element's name; or "art", "blank", "cell", or "tree" with its "branch" and "end".
    tag: str
    #: An element's class; which drawing, blank, cell or branch this is; or an item's number.
    look: str
    inside: list[Node | str]


class Tick(TypedDict):
    at: float
    label: str


class Trace(TypedDict):
    name: str
    points: list[tuple[float, float]]
    #: The outline of its margin of error.
    band: list[tuple[float, float]]
    exact: float | None


class Column(TypedDict):
    left: float
    width: float
    seen: float
    outline: float


class Span(TypedDict):
    number: int
    at: float
    low: float
    high: float
    missed: bool


class Chart(TypedDict):
    """Every place on it runs from 0 to 1, rightward and upward."""

    across: str
    up: str
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    traces: list[Trace]
    columns: list[Column]
    spans: list[Span]
    #: Lines right across the chart, and right up it.
    levels: list[float]
    marks: list[float]
    #: Each sort of mark, with its meaning.
    legend: list[tuple[str, str]]
    #: The same facts as a table. `stops` says where each row lies across the chart.
    heads: list[str]
    rows: list[list[str]]
    stops: list[float]


class Pooled(TypedDict):
    """What a class found at one step. It names nobody."""

    findings: list[str]
    #: Each guess, how many made it, and whether the viewer did.
    bars: list[tuple[str, int, bool]]
    charts: list[Chart]


class Suspect(TypedDict):
    name: str
    belief: float
    percent: str
    record: str


class ExperimentView(TypedDict):
    kind: Literal["experiment"]
    trials: int
    full: bool
    #: How many trials each button makes, with its words.
    buttons: list[tuple[int, str]]
    #: The dice to choose among, if there is a choice.
    suspects: list[Suspect]
    #: The latest trial, as drawings and in words.
    last: list[str]
    last_words: str
    chart: Chart
    findings: list[str]


class PredictionView(TypedDict):
    kind: Literal["prediction"]
    options: list[str]
    #: Empty until it is locked.
    made: str


class WritingView(TypedDict):
    kind: Literal["writing"]
    text: str
    most: int


class RollsView(TypedDict):
    kind: Literal["rolls"]
    counts: list[tuple[str, int]]
    wanted: int
    undo: bool
    #: The face that the die on screen last showed.
    thrown: str | None
    sentence: str


class QuestionView(TypedDict):
    kind: Literal["question"]
    form: Literal["number", "choice", "cells", "tree"]
    label: str
    figure: list[Node]
    options: list[str]
    draft: str
    #: The last answer that was checked, and what became of it.
    typed: str
    right: bool | None
    reply: str
    wrong_blanks: list[int]
    tries: int
    may_see_solution: bool
    #: Empty until the question is closed.
    answer: str


class PlayView(TypedDict):
    kind: Literal["play"]
    board: BoardView | ReviewView


class HandInStep(TypedDict):
    kind: Literal["finish"]


TaskView = (
    ExperimentView | PredictionView | WritingView | RollsView | QuestionView | PlayView | HandInStep
)


class StepView(TypedDict):
    index: int
    name: str
    words: list[Node]
    task: TaskView | None
    #: What is still to do here. Empty once the step is done.
    to_do: str
    may_skip: bool
    #: Their own mark for it, and their comment.
    from_the_teacher: str
    #: Empty until the step is done.
    after: list[Node]


class StepMark(TypedDict):
    #: Empty for a step that lies ahead, since its name may give something away.
    name: str
    state: Literal["ahead", "open", "done", "right", "shown"]
    #: A question's number.
    label: str


class Returning(TypedDict):
    id: str
    name: str
    #: Where they got to, and when, which tells two of one name apart.
    about: str


class LessonView(TypedDict):
    kind: Literal["lesson"]
    title: str
    goal: str
    minutes: int
    #: None until a name is given.
    student: str | None
    may_change_student: bool
    #: Stands for this student's work at this lesson.
    owner: str
    #: A name that was typed, while the screen asks whether it is one of `returning`.
    typed_name: str
    #: Those who have work here to carry on with.
    returning: list[Returning]
    notice: str
    problem: str
    file: str
    saved: bool
    #: The teacher sees the work as it is done, so there is nothing to hand in.
    live: bool
    #: The last step that the teacher allows for now.
    held_at: int | None
    marks: int
    out_of: int
    steps: list[StepMark]
    step: StepView | None


class GiveName(TypedDict):
    action: Literal["sign_in", "start_afresh", "rename"]
    name: str


class Resume(TypedDict):
    action: Literal["resume"]
    student: str


class SignOut(TypedDict):
    action: Literal["sign_out"]


class Download(TypedDict):
    action: Literal["download"]


class _AtAStep(TypedDict):
    step: int


class GoTo(_AtAStep):
    action: Literal["go"]


class StepPress(_AtAStep):
    action: Literal["solution", "uncount", "throw"]


class _SendText(_AtAStep):
    action: Literal["draft", "answer", "predict", "count"]
    text: str


class SendText(_SendText, total=False):
    #: Of a draft: whose it is, and the checksum of the text that it was edited from.
    owner: str
    after: int


class RunTrials(_AtAStep):
    action: Literal["run"]
    #: How many trials there were. A stale command is dropped.
    rev: int
    many: int
    #: Which of the suspects to roll.
    which: int


TaskCommand = StepPress | SendText | RunTrials
WhoCommand = GiveName | Resume | SignOut
LessonCommand = WhoCommand | Download | GoTo | TaskCommand
