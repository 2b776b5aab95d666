"""A game in words and still pictures."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from ..game.events import Redeal
from ..game.log import LogEntry
from ..game.playthrough import Playthrough
from ..game.rules import Move, S
from ..text.words import listing, tr


class Narration(ABC, Generic[S]):
    @abstractmethod
    def status(self, record: Playthrough[S]) -> str:
        """Whose turn it is and what they must do, or how the game ended."""

    @abstractmethod
    def sentence(self, record: Playthrough[S], before: LogEntry[S], after: LogEntry[S]) -> str:
        """What happened between two moments. It may be empty if the next event tells of it."""

    @abstractmethod
    def what_next(self, record: Playthrough[S]) -> str:
        """The call that would move the game on."""

    @abstractmethod
    def move_name(self, record: Playthrough[S], move: Move) -> str:
        """A move as a noun, for "Better was ..."."""

    @abstractmethod
    def still(self, record: Playthrough[S]) -> str:
        """The board as an SVG document."""

    def shown_state(self, record: Playthrough[S]) -> S:
        """What `game.state` gives: equal to the position, and perhaps able to draw itself."""
        return record.state

    def recap(self, games: Sequence[Playthrough[S]]) -> str:
        """What a lesson recalls of a student's games, besides their lengths. It may be empty."""
        return ""

    def tell(self, record: Playthrough[S], moment: LogEntry[S]) -> str:
        """What led to a moment."""
        if moment.before is None:
            return tr("The game began.")
        if isinstance(moment.event, Redeal):
            return tr("From here on, chance was drawn afresh.")
        return self.sentence(record, moment.before, moment)


def how_it_ended(record: Playthrough[S]) -> str:
    """Who won a game that is over."""
    winners = [record.names[seat] for seat in record.ending.winners] if record.ending else []
    if len(winners) > 1:
        return tr("{winners} share the win!", winners=listing(winners))
    if winners:
        return tr("{player} won!", player=winners[0])
    return tr("The game is over, with no winner.")
