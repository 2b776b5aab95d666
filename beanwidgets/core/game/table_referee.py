"""What the referees of our own games share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from .events import Ending
from .referee import Referee
from .rules import Move, MoveOrOutcome, S


class TableReferee(Referee[S]):
    """The referee of one of our games, whose rules have `players`, `outcome` and `event_of`."""

    moves_are_events = False
    #: The game, as a user would write it.
    call: ClassVar[str]
    rules: Any

    def __init__(self, rules: Any) -> None:
        super().__init__(rules, rules.players)

    def ending(self, state: S) -> Ending | None:
        if self.changed and super().ending(state) is None:  # That checks a user's answers.
            return None
        ending: Ending | None = self.rules.outcome(state)
        return ending

    def event_of(self, state: S, move: Move) -> MoveOrOutcome:
        return self.rules.event_of(state, move)

    def read_saved_move(self, state: S, saved: list[object]) -> Move:
        return self.read_move(state, saved[-1])

    def same_rules(self, other: Referee[S]) -> bool:
        return bool(self.rules == other.rules)

    def as_given(self) -> object:
        return type(self.rules)

    def code(self, arguments: Sequence[str]) -> str:
        subclass = [] if self.settings is None else [f"rules={self.name}"]
        return f"{self.call}({', '.join([*arguments, *subclass])})"
