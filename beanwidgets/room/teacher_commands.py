"""The commands that the dashboard takes."""

from __future__ import annotations

from typing import Literal, TypedDict

from ..classroom.gradebook.class_list import ClassList
from .teacher_views import Tab
from .views import ReplaceWithBot, ShowSlide, TableFor


class ChangeLesson(TypedDict):
    #: A lesson that is given moves the class only if it is not the one that was given last time.
    action: Literal["lesson", "give_lesson"]
    #: Empty for none.
    name: str


class AddLesson(TypedDict):
    action: Literal["add_lesson"]
    name: str
    file: str
    source: str


class HoldAt(TypedDict):
    action: Literal["hold"]
    step: int | None


class GatherAt(TypedDict):
    action: Literal["gather"]
    step: int


class _AtAStep(TypedDict):
    lesson: str
    step: int


class ShowStep(_AtAStep):
    action: Literal["preview", "project"]


class ProjectAnswers(_AtAStep):
    action: Literal["project_answers"]
    students: list[int]


class GiveMark(_AtAStep):
    action: Literal["mark"]
    student: int
    #: None takes the teacher's mark away.
    mark: int | None


class GiveComment(TypedDict):
    action: Literal["comment"]
    student: int
    lesson: str
    #: None for the whole lesson.
    step: int | None
    text: str


class MakeExam(TypedDict):
    #: A test that is set starts at once, unless the same one is running.
    action: Literal["make_test", "set_test"]
    lessons: list[str]
    questions: int
    minutes: float | None
    #: Each student who has extra time, and how many minutes.
    extra_time: list[tuple[int, float]]


class AboutExam(TypedDict):
    action: Literal[
        "start_test", "end_test", "release_test", "delete_test", "test_papers", "test_keys"
    ]
    test: str


class AddTime(TypedDict):
    action: Literal["add_time"]
    test: str
    students: list[int]
    minutes: float


class LetIntoExam(TypedDict):
    action: Literal["let_in"]
    test: str
    student: int


class Flip(TypedDict):
    action: Literal["switch"]
    switch: Literal["paused", "locked", "games_open", "practice_open", "workshop_open", "approving"]
    on: bool


class RenameStudent(TypedDict):
    action: Literal["rename"]
    student: int
    name: str


class AboutStudent(TypedDict):
    action: Literal["lower_hand", "new_code", "card", "withdraw_bot"]
    student: int


class _AskForKey(TypedDict):
    action: Literal["key"]
    student: int


class AskForKey(_AskForKey, total=False):
    #: If it is not the class's.
    lesson: str


class ClearRolls(TypedDict):
    action: Literal["clear_rolls"]
    student: int
    step: int


class AboutStudents(TypedDict):
    action: Literal["remove", "restore", "approve", "turn_away"]
    students: list[int]


class MergeStudents(TypedDict):
    action: Literal["merge"]
    keep: int
    other: int


class SeatStudents(TableFor):
    action: Literal["seat"]
    students: list[int]


class EndTable(TypedDict):
    action: Literal["end"]
    table: int


class _ShowTab(TypedDict):
    action: Literal["show"]
    tab: Tab
    student: int | None


class ShowTab(_ShowTab, total=False):
    #: Those who are about to be removed or merged.
    chosen: list[int]
    #: The lesson to look at, if it is not the class's; and the student's step to show first.
    lesson: str
    step: int | None


AT_FIRST = ShowTab(action="show", tab="students", student=None)


class AskForLink(TypedDict):
    action: Literal["link"]
    screen: Literal["teacher", "projector"]


class SetAddress(TypedDict):
    #: Its address at a proxy; or which of this computer's to put in the QR code.
    action: Literal["address", "network"]
    address: str


class SetLanguage(TypedDict):
    """The language of every page on which nobody has used the switch."""

    action: Literal["language"]
    #: Empty to let each browser choose.
    language: str


class NameClass(TypedDict):
    action: Literal["new_class", "rename_class", "give_class"]
    name: str


class OpenClass(TypedDict):
    action: Literal["open_class"]
    folder: str


class EnrolText(TypedDict):
    action: Literal["enrol_text"]
    text: str


class UploadFile(TypedDict):
    action: Literal["enrol_file", "hand_ins"]
    #: Its name, and its bytes in base 64.
    file: str
    data: str


class EnrolList(TypedDict):
    """From Python, which has read it."""

    action: Literal["enrol"]
    class_list: ClassList


class MatchHandIns(TypedDict):
    action: Literal["match_hand_ins"]
    #: Each row's id, with its student's. That is 0 for a new student.
    matches: list[tuple[int, int]]


class AboutAttempt(TypedDict):
    action: Literal["count_attempt", "delete_attempt"]
    student: int
    lesson: str
    seed: str


class UndoHandIn(TypedDict):
    action: Literal["undo_hand_in"]
    row: int


class AskForSite(TypedDict):
    action: Literal["site", "scorm"]
    #: Empty for all of ours.
    lesson: str


class AskForFile(TypedDict):
    action: Literal["gradebook", "marks", "writing", "guesses", "rolls", "codes", "cards", "notes"]


class TeacherPress(TypedDict):
    action: Literal[
        "share",
        "stop",
        "look",
        "attach",
        "release",
        "start_league",
        "end_league",
        "stop_projecting",
        "delete_removed",
        "allow_names",
        "clear_hand_ins",
        "count_best",
        "latest_class",
        "delete_class",
        "restore_class",
        "delete_class_now",
    ]


DashboardCommand = (
    ChangeLesson
    | AddLesson
    | HoldAt
    | GatherAt
    | ShowStep
    | ProjectAnswers
    | GiveMark
    | GiveComment
    | MakeExam
    | AboutExam
    | AddTime
    | LetIntoExam
    | Flip
    | RenameStudent
    | AboutStudent
    | ClearRolls
    | AboutStudents
    | MergeStudents
    | SeatStudents
    | ReplaceWithBot
    | EndTable
    | ShowTab
    | AskForLink
    | SetAddress
    | SetLanguage
    | NameClass
    | OpenClass
    | EnrolText
    | UploadFile
    | MatchHandIns
    | AboutAttempt
    | UndoHandIn
    | AskForSite
    | EnrolList
    | AskForFile
    | AskForKey
    | ShowSlide
    | TeacherPress
)
