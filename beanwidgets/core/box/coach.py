"""What a review needs to know of a game, beyond its rules."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from ..bots import Bot
from ..display import one_in
from ..log import Moment
from ..referee import Referee
from ..rules import Move

if TYPE_CHECKING:
    from ..record import Record


class Recall(Protocol):
    """How well one player remembered."""

    @property
    def bands(self) -> list[tuple[str, int, int]]:
        """A row for each span of time: how long ago, how much was known, how much was taken."""

    def sentence(self, name: str) -> str: ...


class Swing(NamedTuple):
    """An event that moved the chances, and the moment after it, if there is one."""

    before: Moment[Any]
    after: Moment[Any]
    then: Moment[Any] | None
    gainer: int
    loser: int


class Coach:
    """As it stands, this suits any game."""

    #: The column headings of `Recall.bands`.
    recall_heads: tuple[str, ...] = ()

    def first_moment(self, line: Sequence[Moment[Any]]) -> int:
        """Where the timeline starts."""
        return 0

    def stand_in(self, bot: Bot) -> Bot:
        """The bot to sample in this one's place, where it is too slow."""
        return bot

    def alternatives(self, referee: Referee[Any], state: Any) -> Sequence[Move]:
        """The moves worth sampling."""
        return referee.legal_moves(state)

    def likeness(self, referee: Referee[Any], state: Any, move: Move) -> Hashable:
        """A value shared by moves that must be equally good."""
        alone: Hashable = move
        return alone

    def fact(self, state: Any, move: Move) -> str:
        """Something certain about a choice."""
        return ""

    def recall(self, line: Sequence[Moment[Any]], players: int) -> tuple[Recall, ...]:
        return ()

    def sentence(self, record: Record, moment: Moment[Any]) -> str:
        """Every moment of a review has something to say."""
        return record.tell(moment)

    def round_of(self, swing: Swing) -> int:
        return max(swing.after.rounds, 1)

    def what_swung(self, record: Record, swing: Swing) -> str:
        """The event, and how likely it was."""
        told = self.sentence(record, swing.after)
        if swing.after.mover is not None:
            return told
        weights = record.referee.chances(swing.before.state)
        if swing.after.event not in weights or len(weights) == 1:
            return told
        chance = Fraction(weights[swing.after.event], sum(weights.values()))
        return f"{told} The chance of that was {one_in(chance)}."
