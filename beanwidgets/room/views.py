"""What a room's screens send, and the commands that they take."""

from __future__ import annotations

from typing import Literal, TypedDict

from ..boards.views import OnTheShelf
from ..classroom.lessons.views import Pooled
from ..core.views import Character, Setting


class DoorView(TypedDict):
    kind: Literal["door"]
    title: str
    #: What must be typed before a name: the room's code, or the token of the page with no code.
    needs: Literal["code", "token", "link", "name"]
    note: str
    #: The name that was typed, if somebody has it already.
    taken: str
    #: The number that the teacher sees, while this device waits to be let back in.
    knock: str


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


class DeskView(TypedDict):
    kind: Literal["desk"]
    name: str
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
    hand_up: bool


class StepWork(TypedDict):
    step: int
    title: str
    asked: str
    #: What the student did there, in sentences.
    did: list[str]
    #: It is a tally with some rolls on it.
    has_rolls: bool


class Knock(TypedDict):
    number: str
    name: str
    #: That student is using the room on another device just now.
    here: bool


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
    knocks: list[Knock]
    #: The student whom the teacher has opened, and their work, the latest first.
    opened: int | None
    work: list[StepWork]
    #: Of the lists below, only this one is filled in.
    tab: Tab
    questions: list[QuestionRow]
    writing: list[WrittenAnswers]
    tables: list[TableView]
    games: list[OnTheShelf]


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
    action: Literal["code"]
    code: str


class AskToJoin(TypedDict):
    action: Literal["join", "knock"]
    name: str


class StopKnocking(TypedDict):
    action: Literal["stop_knocking"]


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
    action: Literal["lesson"]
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
    action: Literal["remove", "lower_hand"]
    student: int


class ClearRolls(TypedDict):
    action: Literal["clear_rolls"]
    student: int
    step: int


class AnswerKnocks(TypedDict):
    action: Literal["let_in", "turn_away"]
    numbers: list[str]


class SeatStudents(_TableFor):
    action: Literal["seat"]
    students: list[int]


class EndTable(TypedDict):
    action: Literal["end"]
    table: int


class ShowTab(TypedDict):
    action: Literal["show"]
    tab: Tab
    student: int | None


AT_FIRST = ShowTab(action="show", tab="students", student=None)


class AskForLink(TypedDict):
    action: Literal["link"]
    screen: Literal["teacher", "projector"]


class SetAddress(TypedDict):
    action: Literal["address"]
    address: str


class TeacherPress(TypedDict):
    action: Literal["marks", "notes", "share", "stop", "look"]


class ShowSlide(TypedDict):
    action: Literal["slide"]
    key: str


DoorCommand = GiveCode | AskToJoin | StopKnocking
DeskCommand = GoToTab | RaiseHand | SetHelp | SetUpTable | AtTable | ReplaceWithBot
DashboardCommand = (
    ChangeLesson
    | AddLesson
    | HoldAt
    | Flip
    | RenameStudent
    | AboutStudent
    | ClearRolls
    | AnswerKnocks
    | SeatStudents
    | ReplaceWithBot
    | EndTable
    | ShowTab
    | AskForLink
    | SetAddress
    | TeacherPress
)
