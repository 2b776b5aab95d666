"""What a room's screens send, and the commands that they take."""

from __future__ import annotations

from typing import Literal, TypedDict

from ..boards.views import GameChoice
from ..classroom.lessons.views import Pooled
from ..core.views import Character, Setting


class JoinView(TypedDict):
    kind: Literal["door"]
    title: str
    #: What must be typed before a name: the room's code, or the token of the page with no code.
    needs: Literal["code", "token", "link", "name"]
    note: str
    #: A name that was typed, while the screen asks whether it is one of those that are `alike`.
    typed_name: str
    alike: list[str]


#: Not looking at the table; or looking, and keeping the others waiting.
Missed = Literal["away", "slow"]


class ChairView(TypedDict):
    #: Empty while the chair is free.
    name: str
    character: Character | None
    mine: bool
    #: A bot is playing for this student.
    stood_in: bool
    missed: Missed | None


class TableView(TypedDict):
    id: int
    game: str
    title: str
    rules: list[str]
    chairs: list[ChairView]
    #: Those who have pressed "Play again", and are waiting for the rest.
    rematch: list[str]
    state: Literal["waiting", "playing", "over"]


class StudentView(TypedDict):
    kind: Literal["desk"]
    name: str
    #: Their own sign-in code.
    code: str
    tabs: list[Literal["lesson", "games"]]
    place: Literal["lesson", "games", "shelf", "nowhere"]
    #: What to address commands to, for the lesson or the game that is on screen.
    inner: str
    #: Why the screen is covered, if it is.
    paused: str
    hand_up: bool
    table: TableView | None
    #: The tables with a free chair, for a student who has none.
    waiting: list[TableView]


class Invitation(TypedDict):
    url: str
    #: What to type, in place of the link.
    address: str
    #: This computer's other addresses.
    others: list[str]
    code: str
    #: The rows of the link's QR code, with 1 for dark.
    qr: list[str]
    shared: bool
    #: Who can reach the room, and what they can see.
    exposure: str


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


Tab = Literal["students", "questions", "writing", "tables"]


class DashboardView(TypedDict):
    kind: Literal["dashboard"]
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


class Slide(TypedDict):
    key: str
    title: str


class ProjectorView(TypedDict):
    kind: Literal["projector"]
    title: str
    invitation: Invitation
    here: int
    slides: list[Slide]
    #: The key of the one on show. Empty for the invitation.
    slide: str
    pooled: Pooled | None


class Closed(TypedDict):
    """In a notebook, for a room whose server is not running."""

    kind: Literal["closed"]
    words: str


class GiveCode(TypedDict):
    action: Literal["code", "sign_in"]
    code: str


class AskToJoin(TypedDict):
    action: Literal["join", "join_afresh"]
    name: str


class GoToTab(TypedDict):
    action: Literal["tab"]
    tab: Literal["lesson", "games"]


class RaiseHand(TypedDict):
    action: Literal["hand"]
    up: bool


class SetHelp(TypedDict):
    action: Literal["help"]
    show_chances: bool | Literal["guess"]
    memory_aid: bool
    within: int
    chances_for: int | None


class _TableFor(TypedDict):
    game: str
    #: For each seat, a bot or None.
    bots: list[str | None]
    settings: dict[str, Setting]


class SetUpTable(_TableFor):
    action: Literal["set_up"]


class AtTable(TypedDict):
    action: Literal["sit", "begin", "leave", "take_back", "rematch"]
    table: int


class ReplaceWithBot(TypedDict):
    action: Literal["replace"]
    table: int
    seat: int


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


class Flip(TypedDict):
    action: Literal["switch"]
    switch: Literal["paused", "locked", "games_open"]
    on: bool


class RenameStudent(TypedDict):
    action: Literal["rename"]
    student: int
    name: str


class AboutStudent(TypedDict):
    action: Literal["lower_hand", "new_code", "key"]
    student: int


class ClearRolls(TypedDict):
    action: Literal["clear_rolls"]
    student: int
    step: int


class AboutStudents(TypedDict):
    action: Literal["remove", "restore"]
    students: list[int]


class MergeStudents(TypedDict):
    action: Literal["merge"]
    keep: int
    other: int


class SeatStudents(_TableFor):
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


class TeacherPress(TypedDict):
    action: Literal[
        "marks", "notes", "codes", "share", "stop", "look", "delete_removed", "allow_names"
    ]


class ShowSlide(TypedDict):
    action: Literal["slide"]
    key: str


JoinCommand = GiveCode | AskToJoin
StudentCommand = GoToTab | RaiseHand | SetHelp | SetUpTable | AtTable | ReplaceWithBot
DashboardCommand = (
    ChangeLesson
    | AddLesson
    | HoldAt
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
    | TeacherPress
)
