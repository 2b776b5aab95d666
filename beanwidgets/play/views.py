"""What the title screen and a puzzle send, and the commands that they take."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, TypedDict

from ..boards.views import BoardView, GameChoice, ReviewView, Scene, Start
from ..core.views import ChanceRow


class Explanation(TypedDict):
    idea: str
    #: The best moves, to mark on the table.
    moves: list[object]
    #: Each different choice, what it gives, and whether it is a best one.
    choices: list[tuple[str, str, bool]]
    working: ChanceRow | None


class PuzzleView(Scene):
    kind: Literal["puzzle"]
    id: str
    #: The id of the puzzle after it, if there is one.
    next: str
    heading: str
    question: str
    #: How to read the table, where that needs saying.
    key: str
    #: The question is about winning, so the players' scores and cards matter.
    to_win: bool
    table: Mapping[str, object]
    extras: Mapping[str, object]
    #: The game's word for a move that answers it. Empty if the answer is typed.
    turn: str
    moves: list[object]
    reply: str
    #: Of the last answer. None if there has been none that could be judged.
    right: bool | None
    #: It was answered rightly, before the answer was shown.
    solved: bool
    #: None until it is solved, or the answer is asked for.
    explanation: Explanation | None


class PuzzleChoice(TypedDict):
    #: It never changes, since browsers remember what has been solved by it.
    id: str
    title: str
    game: str
    stars: int


class Result(TypedDict):
    #: The same for every ending of one deal, so that it is counted once.
    id: str
    winners: list[int]


class GamePickerView(TypedDict):
    kind: Literal["shelf"]
    #: Both are empty while a game or a puzzle is open.
    games: list[GameChoice]
    puzzles: list[PuzzleChoice]
    board: BoardView | ReviewView | PuzzleView | None
    #: For the ladder. None while the game goes on, and for a replay.
    result: Result | None


class AnswerPuzzle(TypedDict):
    action: Literal["answer"]
    #: Typed text, or a move.
    answer: object


class ShowAnswer(TypedDict):
    action: Literal["show_answer"]


class GoBack(TypedDict):
    action: Literal["go_back"]
    place: int


class OpenPuzzle(TypedDict):
    action: Literal["open_puzzle"]
    puzzle: str


class PutAway(TypedDict):
    action: Literal["put_away"]


PuzzleCommand = AnswerPuzzle | ShowAnswer
GamePickerCommand = Start | GoBack | OpenPuzzle | PutAway
