"""A game in words and still pictures."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from ..game.events import Redeal
from ..game.log import LogEntry
from ..game.rules import Move, S

if TYPE_CHECKING:
    from ..game.record import Record


class Narration(ABC):
    @abstractmethod
    def status(self, record: Record) -> str:
        """Whose turn it is and what they must do, or how the game ended."""

    @abstractmethod
    def sentence(self, record: Record, before: LogEntry[Any], after: LogEntry[Any]) -> str:
        """What happened between two moments. It may be empty if the next event tells of it."""

    @abstractmethod
    def what_next(self, record: Record) -> str:
        """The call that would move the game on."""

    @abstractmethod
    def move_name(self, record: Record, move: Move) -> str:
        """A move as a noun, for "Better was ..."."""

    @abstractmethod
    def still(self, record: Record) -> str:
        """The board as an SVG document."""

    def tell(self, record: Record, moment: LogEntry[S]) -> str:
        """What led to a moment."""
        if moment.before is None:
            return "The game began."
        if isinstance(moment.event, Redeal):
            return "From here on, chance was drawn afresh."
        return self.sentence(record, moment.before, moment)
