"""What a viewer sees of a game's table. Everything is picked by name, never passed whole."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from ..game.log import LogEntry
from ..game.playthrough import Playthrough
from ..game.rules import Move, S
from ..views import Hint
from .accelerators import Solved

#: JSON, whose type only the game's own part of the front end knows.
Shown = Mapping[str, object]


MoveValues = Callable[[], Mapping[Move, float]]


class Prompt(NamedTuple):
    """What may be done now: the game's word for it, and the choices, as the board is told them."""

    turn: str
    moves: Sequence[object] = ()


class Aids(NamedTuple):
    memory_aid: bool
    peek: bool
    #: The chances are on show, and not waiting for a guess.
    chances: bool


class Advice(NamedTuple):
    """A few words for each move, by the game's own key for it, and a sentence about them."""

    hints: dict[str, str]
    note: str


class Presenter(ABC, Generic[S]):
    #: The folder in js/src that draws it.
    look: str
    #: A TypedDict for each command of the game's own. Each has a `rev`.
    commands: Sequence[type] = ()
    #: Events with these beats are left out of "what just happened".
    minor_beats: Sequence[str] = ("",)

    @abstractmethod
    def fixed(self, record: Playthrough[S]) -> Shown:
        """What stays the same from the deal to the end."""

    @abstractmethod
    def table(
        self, record: Playthrough[S], moment: LogEntry[S], *, in_passing: bool = False
    ) -> Shown:
        """`in_passing` is for an event's own frame, which may show what is then hidden again."""

    @abstractmethod
    def beat(self, record: Playthrough[S], moment: LogEntry[S]) -> str:
        """Which pause the event that led here gets. An empty beat gets none."""

    @abstractmethod
    def prompt(self, record: Playthrough[S], seats: frozenset[int]) -> Prompt | None:
        """For the people in these seats, in a game that is not over. None if they must wait."""

    def extras(self, record: Playthrough[S], aids: Aids) -> Shown:
        """For a live board only, and never for a review."""
        return {}

    def advice(self, record: Playthrough[S], table: Solved[S], values: MoveValues) -> Advice:
        """`values` works out each legal move's exact chance to win, which may take a while."""
        return Advice({}, "")

    def can_hint(self, record: Playthrough[S]) -> bool:
        """Whether the player to act may ask for a `hint`."""
        return False

    def hint(self, game: Any) -> Hint:
        """The best move and its reason. It may take seconds, so rooms run it in a worker."""
        raise NotImplementedError

    def read_move(self, record: Playthrough[S], sent: object) -> Move:
        """The move that one of a prompt's choices stands for."""
        return sent

    def seats_needed(self, record: Playthrough[S], command: Any) -> frozenset[int]:
        """The seats that a viewer must hold, to give one of the game's own commands."""
        return record.people

    def joint_command(self, record: Playthrough[S]) -> Shown | None:
        """One of the game's own commands that is due now, and that every person has a part in."""
        return None

    def perform(self, game: Any, command: Any) -> None:
        """Carry out one of the game's own commands."""
        raise NotImplementedError
