"""What the dashboard sends."""

from __future__ import annotations

from typing import Literal, TypedDict

from ..boards.views import GameChoice
from ..classroom.lessons.views import Node
from ..classroom.results.step_states import StepState
from .exams.exam import ExamState, Stage
from .views import Invitation, Slide, TableView


class StudentRow(TypedDict):
    id: int
    name: str
    here: bool
    where: str
    #: What is left of their step. Empty once it is done, and None away from the lesson.
    to_do: str | None
    #: How many questions they have gone past without a try.
    skipped: int
    #: None until they have opened the lesson.
    marks: int | None
    #: Why they may need help.
    stuck: str
    #: Some of their work cannot be opened or drawn.
    broken: bool
    hand_up: bool


class StepWork(TypedDict):
    step: int
    title: str
    asked: str
    #: What the student did there, in sentences and figures.
    did: list[Node | str]
    #: It is a tally with some rolls on it.
    has_rolls: bool
    #: None until it is tried or marked. `out_of` is 0 for a step with no mark.
    mark: int | None
    out_of: int
    #: The teacher has changed a question's mark.
    changed: bool
    comment: str


HandInState = Literal["waiting", "joined", "beside", "refused"]


class HandInRow(TypedDict):
    id: int
    file: str
    #: The name in it, and its lesson and marks.
    name: str
    about: str
    note: str
    #: With "beside", the student has done that lesson before, with other numbers.
    state: HandInState
    #: Whose it is. While it waits, whose it is likely to be.
    student: int | None


class Attempt(TypedDict):
    """One of the times that a student has done a lesson which they have done more than once."""

    lesson: str
    #: As text, since it may be too big for a browser's numbers.
    seed: str
    about: str
    counts: bool


class StudentDetails(TypedDict):
    id: int
    code: str
    lesson: str
    work: list[StepWork]
    #: On the whole of that lesson. None if there is none to comment on.
    comment: str | None
    #: A line for each lesson that they have begun, and one for their games.
    all_work: list[str]
    attempts: list[Attempt]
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
    students: int
    tried: int
    right: int
    first_time: int
    not_answered: str
    mistakes: list[MistakeRow]


class WrittenAnswer(TypedDict):
    student: int
    name: str
    text: str
    mark: int | None
    #: It has been changed since it was marked.
    rewritten: bool
    comment: str


class WrittenAnswers(TypedDict):
    step: int
    name: str
    asked: str
    look_for: list[str]
    answers: list[WrittenAnswer]


class GridColumn(TypedDict):
    name: str
    #: A question's number.
    label: str


class GridRow(TypedDict):
    id: int
    name: str
    #: None if they have not begun.
    marks: int | None
    states: list[StepState]
    #: The steps whose marks the teacher has changed.
    changed: list[int]


class StepGrid(TypedDict):
    columns: list[GridColumn]
    rows: list[GridRow]
    out_of: int


class TermRow(TypedDict):
    id: int
    name: str
    #: For each lesson: the marks, what they are out of, and each question's state between spaces.
    cells: list[tuple[int, int, str] | None]


class TermGrid(TypedDict):
    #: Each one's name, and what to show for it.
    lessons: list[tuple[str, str]]
    rows: list[TermRow]


class PractisedSkill(TypedDict):
    name: str
    #: For each student who has tried it: their id, how well they know it, and that in words.
    students: list[tuple[int, float, str]]
    mastered: int
    #: The names of those who last got it wrong, and have not put that right.
    struggling: str


class SittingRow(TypedDict):
    id: int
    name: str
    stage: Stage
    let_in: bool
    answered: int
    minutes_left: int | None
    extra_minutes: float
    marks: int | None


class SkillRow(TypedDict):
    label: str
    skill: str
    missed: int
    sat: int
    #: The commonest.
    mistake: str


class ExamReport(TypedDict):
    name: str
    about: str
    state: ExamState
    questions: int
    has_a_clock: bool
    #: Nobody has begun it, so it can be deleted.
    untouched: bool
    sittings: list[SittingRow]
    skills: list[SkillRow]


class ClassRow(TypedDict):
    name: str
    folder: str
    students: int
    #: It can be brought back until the day is over.
    deleted: bool


Tab = Literal[
    "students", "grid", "term", "skills", "questions", "writing", "tests", "tables", "bots"
]


class BotRow(TypedDict):
    student: int
    owner: str
    name: str
    #: The league that is running has this very bot.
    playing: bool


class BotsView(TypedDict):
    #: Students have the workshop's tab.
    open: bool
    rows: list[BotRow]
    #: Of the league that is running, and the key of the one that is on the projector.
    slides: list[Slide]
    slide: str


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
    tests: list[tuple[str, str]]
    #: The name of the one that is on the class's screens.
    running_test: str
    steps: list[StepRow]
    out_of: int
    held_at: int | None
    paused: bool
    #: The projector has a step or some answers on it, which the teacher chose here.
    projecting: bool
    locked: bool
    games_open: bool
    practice_open: bool
    approving: bool
    #: The number and the name of each who is waiting to be let in.
    awaiting: list[tuple[int, str]]
    students: list[StudentRow]
    #: The number and the name of each who was removed today, and can still be brought back.
    removed: list[tuple[int, str]]
    #: A device or a network has been refused any more new names.
    names_refused: bool
    hand_ins: list[HandInRow]
    #: How many times a student has more than one attempt at a lesson.
    done_twice: int
    #: The student whom the teacher has opened.
    opened: StudentDetails | None
    #: For each of those who are about to be removed or merged, all of their work.
    chosen: list[tuple[int, list[str]]]
    #: Of the lists below, only this one is filled in.
    tab: Tab
    #: The lesson that they are of, which need not be the class's.
    looking_at: str
    grid: StepGrid | None
    term: TermGrid | None
    #: Those that most students need to work on come first.
    skills: list[PractisedSkill]
    questions: list[QuestionRow]
    writing: list[WrittenAnswers]
    test: ExamReport | None
    #: How many marked questions each lesson has.
    question_counts: dict[str, int]
    tables: list[TableView]
    bots: BotsView | None
    games: list[GameChoice]


class Closed(TypedDict):
    """In a notebook, for a room whose server is not running."""

    kind: Literal["closed"]
    words: str
