"""What a lesson sends, and the commands that it takes."""

from __future__ import annotations

from typing import Literal, TypedDict

from ...boards.views import BoardView, ReviewView

Device = Literal["spinner", "bag", "die", "coin"]
Measure = Literal["result", "count", "total", "mean", "wait", "same"]
Changeable = Literal["device", "kinds", "weights", "draws", "measure"]


class ModelData(TypedDict):
    """A chance model as it is edited and saved."""

    device: Device
    #: Each kind's label and weight.
    parts: list[tuple[str, int]]
    draws: int
    replace: bool
    measure: Measure
    #: The place of the kind that is counted, or waited for.
    target: int


class ModelEditor(TypedDict):
    #: What is shown until the student changes something.
    start: ModelData
    #: What to call each label.
    names: dict[str, str]
    may_change: list[Changeable]
    #: Its weights are a secret, so those in `start` mean nothing.
    hidden: bool


class Curve(TypedDict):
    #: Each place where an edge can lie: its value, and the area to the left of it.
    stops: list[tuple[float, float]]
    #: The places of the two edges, until they are moved.
    edges: tuple[int, int]
    #: The edges are an answer. Otherwise they are moved just to see the area.
    is_asked: bool


class _Node(TypedDict):
    #: An element's name; or one that js/src/lesson/prose.tsx draws, such as "art" or "blank".
    tag: str
    #: An element's class; which drawing, blank, cell or branch this is; or an item's number.
    look: str
    inside: list[Node | str]


class Node(_Node, total=False):
    """A piece of a page. Text is only ever a string inside one, so it cannot become markup."""

    attributes: dict[str, str | float]
    editor: ModelEditor
    curve: Curve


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
    #: What it counts, if that may be a colour.
    kind: str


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
    #: The height of one result, if the columns are drawn as piles of dots. Otherwise 0.
    dot: float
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


class Reading(TypedDict):
    """An unmarked question on what an experiment's chart shows."""

    asked: str
    options: list[str]
    chosen: str
    right: bool
    reply: str


class SamplerPanel(TypedDict):
    editor: ModelEditor
    #: The model as it was last sent, in JSON. Empty while it is the editor's start.
    draft: str
    #: Why the model cannot be run, if it cannot.
    problem: str
    #: How the exact chances are found, and the Python for them. Empty while they are kept back.
    working: str
    code: str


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
    reading: Reading | None
    sampler: SamplerPanel | None


class SamplerView(TypedDict):
    kind: Literal["sampler"]
    experiment: ExperimentView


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
    #: What each of those faces is called.
    names: list[str]
    wanted: int
    undo: bool
    #: The last roll, if it was made on screen.
    thrown: str | None
    sentence: str


Form = Literal["number", "choice", "cells", "blanks", "model"]


class QuestionView(TypedDict):
    kind: Literal["question"]
    form: Form
    #: Its number. Empty for one that earns no mark.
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


class WhoView(TypedDict):
    """Whose work is on screen, and how it is kept."""

    title: str
    goal: str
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


class LessonView(WhoView):
    kind: Literal["lesson"]
    minutes: int
    offers_practice: bool
    #: The last step that the teacher allows for now.
    held_at: int | None
    marks: int
    out_of: int
    steps: list[StepMark]
    step: StepView | None


class SkillView(TypedDict):
    name: str
    #: How well it is known, from 0 to 1.
    known: float
    #: That in a word or two.
    state: str


class PracticeView(WhoView):
    kind: Literal["practice"]
    #: The question's number, which commands give as their `step`.
    number: int
    skill: str
    #: Why this question has come up, if there is something to say.
    why: str
    words: list[Node]
    question: QuestionView | None
    after: list[Node]
    skills: list[SkillView]
    #: Each lesson that can be practised by itself, with its title.
    topics: list[tuple[str, str]]
    topic: str
    has_a_way_back: bool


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


class AnotherLikeThis(_AtAStep):
    action: Literal["another"]


class BackToLesson(TypedDict):
    action: Literal["back"]


class NextQuestion(_AtAStep):
    action: Literal["next"]


class ChooseTopic(TypedDict):
    action: Literal["topic"]
    #: Empty for the usual mixture.
    lesson: str


class StepPress(_AtAStep):
    action: Literal["solution", "uncount", "throw"]


class _SendText(_AtAStep):
    action: Literal["draft", "answer", "predict", "count", "read"]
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
LessonCommand = WhoCommand | Download | GoTo | TaskCommand | AnotherLikeThis | BackToLesson
PracticeCommand = WhoCommand | Download | TaskCommand | NextQuestion | ChooseTopic
