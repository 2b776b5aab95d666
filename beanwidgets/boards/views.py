"""What a board, a review and the explorer send, and the commands that they take."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, TypedDict

from ..core.views import ChanceRow, Character, Control, Hint, Setting


class Seat(TypedDict):
    name: str
    bot: str | None


class Seated(Seat):
    character: Character | None


class Scene(TypedDict):
    #: The part of the front end that draws this game.
    game: str
    title: str
    players: list[Seated]
    house_rules: list[str]
    fixed: Mapping[str, object]


class Frame(TypedDict):
    at: int
    text: str
    beat: str
    #: Only what differs on the table from the frame before.
    change: Mapping[str, object]


class Chances(TypedDict):
    ask: str | None
    guess: str | None
    #: A player can be picked, and this is who has been.
    by_player: bool
    seat: int | None
    heading: str
    rows: list[ChanceRow]
    #: Empty, or for each row, its chance for somebody who remembers everything.
    with_recall: list[ChanceRow]
    #: What the game's length is counted in.
    unit: str
    #: There is something to look several rounds ahead for.
    looks_ahead: bool
    #: Looking several rounds ahead: the labels of the rows that an AheadView will bring.
    awaited: list[str]
    expected: str
    counts: list[tuple[str, int, float]]


class AheadView(TypedDict):
    rev: int
    within: int
    seat: int | None
    rows: list[ChanceRow]
    #: Why some rows will not come.
    note: str


class ForecastView(TypedDict):
    rev: int
    heading: str
    #: By seat, its chance to win or its mean score, and the length of its bar.
    win: list[str]
    values: list[float]
    method: str
    #: The words on a button that would give a better forecast, if one would.
    sharpen: str
    hints: dict[str, str]
    note: str


class Setup(TypedDict):
    seats: list[int]
    bots: list[str]
    controls: list[Control]


class TableSetup(Setup):
    #: Who is playing now. A bot's seat has no name.
    players: list[Seat]
    #: Who each of the bots is.
    cast: dict[str, Character]


class Earlier(TypedDict):
    #: The games that this one replaced, latest first.
    games: list[str]
    #: The place of one that was replaced just now.
    last: int | None
    #: That one had not ended.
    unfinished: bool


class Company(TypedDict):
    """For a table at which each person has a screen of their own."""

    #: The viewer's.
    seat: int
    #: Nobody else at the table is a person.
    alone: bool
    #: Where everybody acts at once, the seats that have.
    ready: list[int]


class BoardView(Scene):
    kind: Literal["board"]
    rev: int
    #: Changes when the log stops being an extension of what was shown.
    epoch: int
    table: Mapping[str, object]
    frames: list[Frame]
    status: str
    last: str
    #: What this viewer may do now: "step", "wait", "over", or a word of the game's own.
    turn: str
    moves: list[object]
    undo: bool
    reviewable: bool
    branch: bool
    aided: bool
    memory_aid: bool
    #: This viewer may ask for a hint now, and the one that they have been given.
    hintable: bool
    hint: Hint | None
    autosave: str | None
    earlier: Earlier
    #: None at a table that has been set for the player.
    setup: TableSetup | None
    chances: Chances | None
    #: Whether this game has any chance to guess.
    guessable: bool
    extras: Mapping[str, object]
    company: Company | None


class ReviewFrame(Frame):
    win: list[float]
    error: float
    note: str
    #: What a turning point is about, by the game's own numbers.
    marked: list[int]
    #: The number of events after which "Play on from here" starts.
    resume: int


class Remark(TypedDict):
    frame: int
    text: str


class Memory(TypedDict):
    text: str
    heads: list[str]
    rows: list[tuple[str, int, int]]


class Guesses(TypedDict):
    text: str
    points: list[tuple[float, float, int]]


class WayOut(TypedDict):
    action: Literal["review_again", "close_review", "resume_branch"]
    words: str


class ReviewView(Scene):
    kind: Literal["review"]
    frames: list[ReviewFrame]
    #: The answer to the review's title. Empty until the figures are final.
    answer: str
    #: Where the review follows scores, and not chances: the lowest and the highest on its chart.
    points: tuple[float, float] | None
    #: What a player's choices are compared with.
    yardstick: str
    method: str
    #: What is still being worked out. Until it is, a frame's `win` and any list may be empty.
    refining: str
    ledger: list[list[float]]
    noise: list[float] | None
    turning: list[Remark]
    #: The sentence for when there are none.
    no_turning: str
    decisions: list[Remark]
    summary: list[str]
    memory: list[Memory]
    guesses: Guesses | None
    ways_out: list[WayOut]


class GameChoice(TypedDict):
    game: str
    title: str
    setup: TableSetup
    #: It has been started, and can be gone back to.
    under_way: bool


class ReplayView(Scene):
    frames: list[Frame]
    #: For each frame, anything more to say of it.
    notes: list[str]


class ReplaysView(TypedDict):
    kind: Literal["replays"]
    games: list[ReplayView]


class ExplorerRow(TypedDict):
    name: str
    share: str
    interval: str
    exact: str


class ExplorerView(TypedDict):
    kind: Literal["explorer"]
    game: str
    title: str
    seated: list[str]
    setup: Setup
    #: The character of each bot on offer.
    names: dict[str, str]
    n: int
    target: int
    rows: list[ExplorerRow]
    stops: list[int]
    shares: list[list[float]]
    exact: list[float] | None
    summary: str
    #: What stopped the games, which may be a traceback.
    problem: str
    notes: list[str]
    #: Empty if no line can repeat the results.
    code: str
    #: Goes up with each change that was asked for, so that a refused one can be put back.
    changes: int


class _OnAPosition(TypedDict):
    #: The revision that the command was given on. A stale one is dropped.
    rev: int


class Play(_OnAPosition):
    action: Literal["play"]
    move: object


class Press(_OnAPosition):
    action: Literal["step", "undo", "again", "sharpen", "review", "hint"]


class NewGame(_OnAPosition):
    action: Literal["new"]
    players: list[Seat]
    settings: dict[str, Setting]


class CarryOn(_OnAPosition):
    action: Literal["carry_on"]
    place: int


class MakeGuess(_OnAPosition):
    action: Literal["guess"]
    text: str


class ChangeScreen(TypedDict):
    action: Literal["review_again", "close_review", "resume_branch"]


class Branch(TypedDict):
    action: Literal["branch"]
    at: int


class Export(TypedDict):
    action: Literal["export"]


class _SetTable(TypedDict):
    action: Literal["set"]


class SetTable(_SetTable, total=False):
    bots: list[str]
    settings: dict[str, Setting]


class SetSeat(TypedDict):
    action: Literal["seat"]
    place: int
    bot: str


class Resize(TypedDict):
    action: Literal["resize"]
    more: bool


class PlayMore(TypedDict):
    action: Literal["more"]
    n: int


class Halt(TypedDict):
    action: Literal["stop", "reset"]


class SetHelp(TypedDict):
    action: Literal["help"]
    show_chances: bool | Literal["guess"]
    memory_aid: bool
    within: int
    chances_for: int | None


class Start(TypedDict):
    action: Literal["start"]
    place: int
    players: list[Seat]
    settings: dict[str, Setting]


BoardCommand = Play | Press | NewGame | CarryOn | MakeGuess
ReviewCommand = Branch | Export
ExplorerCommand = SetTable | SetSeat | Resize | PlayMore | Halt
