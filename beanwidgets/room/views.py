"""What students' screens and the projector send, and the commands that they take."""

from __future__ import annotations

from typing import Literal, TypedDict

from ..boards.views import ReplayView, SetHelp
from ..classroom.lessons.views import Node, Pooled
from ..core.views import Character, Setting


class JoinView(TypedDict):
    kind: Literal["door"]
    class_name: str
    title: str
    #: What must be typed before a name: the room's code, or the token of the page with no code.
    needs: Literal["code", "token", "link", "name", "card"]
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


StudentTab = Literal["lesson", "practice", "games", "workshop", "test"]


class StudentView(TypedDict):
    kind: Literal["desk"]
    class_name: str
    name: str
    #: Their own sign-in code.
    code: str
    has_a_card: bool
    tabs: list[StudentTab]
    place: Literal["lesson", "practice", "games", "workshop", "shelf", "nowhere", "outside", "test"]
    #: What to address commands to, for the lesson or the game that is on screen.
    inner: str
    #: Why the screen is covered, if it is.
    paused: str
    hand_up: bool
    #: What each unread comment from the teacher is about, and its words.
    comments: list[tuple[str, str]]
    table: TableView | None
    #: The tables with a free chair, for a student who has none.
    waiting: list[TableView]


class PreviewView(TypedDict):
    kind: Literal["preview"]
    class_name: str
    inner: str


class Invitation(TypedDict):
    url: str
    #: What to type, in place of the link.
    address: str
    #: This computer's other addresses.
    others: list[str]
    code: str
    #: There is a class list, so each student types their own code instead.
    by_card: bool
    #: The rows of the link's QR code, with 1 for dark.
    qr: list[str]
    shared: bool
    #: Who can reach the room, and what they can see.
    exposure: str


class Slide(TypedDict):
    key: str
    title: str


class LeagueRow(TypedDict):
    name: str
    place: int
    #: Its share of the wins, and the ends of the 95 % interval.
    share: float
    low: float
    high: float
    figures: str
    #: How many places it has gone up since the round before.
    climbed: int


class LeagueRound(TypedDict):
    about: str
    verdict: str
    rows: list[LeagueRow]


class LeagueSlide(TypedDict):
    """With neither a round nor the final, the bots are still playing."""

    round: LeagueRound | None
    final: ReplayView | None
    problem: str


class ProjectorView(TypedDict):
    kind: Literal["projector"]
    class_name: str
    title: str
    invitation: Invitation
    here: int
    slides: list[Slide]
    #: The key of the one on show. Empty for the invitation.
    slide: str
    pooled: Pooled | None
    league: LeagueSlide | None
    #: A step that the teacher chose, and any written answers to it.
    step: list[Node]
    answers: list[str]


class GiveCode(TypedDict):
    action: Literal["code", "sign_in"]
    code: str


class AskToJoin(TypedDict):
    action: Literal["join", "join_afresh"]
    name: str


class GoToTab(TypedDict):
    action: Literal["tab"]
    tab: StudentTab


class RaiseHand(TypedDict):
    action: Literal["hand"]
    up: bool


class ReadComments(TypedDict):
    action: Literal["read_comments"]
    #: How many were on screen. Another may have come since.
    count: int


class TableFor(TypedDict):
    game: str
    #: For each seat, a bot or None.
    bots: list[str | None]
    settings: dict[str, Setting]


class SetUpTable(TableFor):
    action: Literal["set_up"]


class AtTable(TypedDict):
    action: Literal["sit", "begin", "leave", "take_back", "rematch"]
    table: int


class ReplaceWithBot(TypedDict):
    action: Literal["replace"]
    table: int
    seat: int


class ShowSlide(TypedDict):
    action: Literal["slide"]
    key: str


JoinCommand = GiveCode | AskToJoin
StudentCommand = (
    GoToTab | RaiseHand | ReadComments | SetHelp | SetUpTable | AtTable | ReplaceWithBot
)
