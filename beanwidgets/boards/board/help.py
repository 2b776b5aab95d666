"""What a board shows, besides the table."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...core.arguments import whole
from ...core.game.record import Record
from ..views import SetHelp


class HelpSettings(NamedTuple):
    show_chances: bool | Literal["guess"] = True
    memory_aid: bool = False
    #: Show everything that is hidden, to those who teach.
    peek: bool = False
    #: How many rounds ahead the chances look.
    within: int = 1
    #: The seat whose chances are shown. With None, the game chooses.
    chances_for: int | None = None

    @classmethod
    def asked_for(cls, command: SetHelp) -> HelpSettings:
        return cls(
            show_chances=command["show_chances"],
            memory_aid=command["memory_aid"],
            within=whole(command["within"], "The rounds to look ahead", 1, 100),
            chances_for=command["chances_for"],
        )

    def seat_in(self, record: Record) -> int | None:
        """A seat that was picked in a bigger game is passed over."""
        return self.chances_for if self.chances_for in range(len(record.players)) else None
