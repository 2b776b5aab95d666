"""What a review needs to know of a game, beyond its rules."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Generic, NamedTuple, Protocol

from ..display.html import one_in
from ..game.bots import Bot
from ..game.log import LogEntry
from ..game.playthrough import Playthrough
from ..game.referee import Referee
from ..game.rules import Move, MoveOrOutcome, S
from ..text.words import sentences, tr


class Recall(Protocol):
    """How well one player remembered."""

    @property
    def bands(self) -> list[tuple[str, int, int]]:
        """A row for each span of time: how long ago, how much was known, how much was taken."""

    def sentence(self, name: str) -> str: ...


@dataclass(frozen=True)
class Swing(Generic[S]):
    """A span of the game that moved the chances."""

    #: From the moment before it, to the moment after it.
    moments: Sequence[LogEntry[S]]
    #: The player whose chance it is told by: the one who gained most, if anybody did.
    seat: int
    #: Which of the `suspects` did most of it.
    cause: int | None


class Told(NamedTuple):
    words: str
    #: Which of a swing's moments shows it best.
    shown: int = 1
    #: What to mark on the table then, by the game's own numbers.
    marked: tuple[int, ...] = ()


class ReviewHooks(Generic[S]):
    """What a review asks of a game. This base class suits any game."""

    #: The column headings of `Recall.bands`.
    recall_heads: tuple[str, ...] = ()

    def first_moment(self, line: Sequence[LogEntry[S]]) -> int:
        """Where the timeline starts."""
        return 0

    def stand_in(self, bot: Bot) -> Bot:
        """The bot to sample in this one's place, where it is too slow."""
        return bot

    def alternatives(self, referee: Referee[S], state: S) -> Sequence[Move]:
        """The moves worth sampling."""
        return referee.legal_moves(state)

    def likeness(self, referee: Referee[S], state: S, move: Move) -> Hashable:
        """A value shared by moves that must be equally good."""
        alone: Hashable = move
        return alone

    def fact(self, state: S, move: Move) -> str:
        """Something certain about a choice."""
        return ""

    def recall(self, line: Sequence[LogEntry[S]], players: int) -> tuple[Recall, ...]:
        return ()

    def sentence(self, record: Playthrough[S], moment: LogEntry[S]) -> str:
        """Every moment of a review has something to say."""
        return record.tell(moment)

    def spans(self, line: Sequence[LogEntry[S]]) -> list[tuple[int, int]]:
        """The first and last place of each stretch that could be a turning point."""
        return list(pairwise(range(len(line))))

    def suspects(
        self, referee: Referee[S], state: S, event: MoveOrOutcome
    ) -> Mapping[int, Mapping[MoveOrOutcome, int]]:
        """For each part of an event, what it might have been with the other parts unchanged."""
        return {}

    def round_of(self, swing: Swing[S]) -> int:
        before, last = swing.moments[-2:]
        # In a game that opens with a move, a move leads up to its round's roll.
        leads = last.mover is not None and last.rounds == before.rounds
        if leads and last.line()[1].mover is not None:
            return last.rounds + 1
        return max(last.rounds, 1)

    def what_swung(self, record: Playthrough[S], swing: Swing[S]) -> Told:
        """The event, and how likely it was."""
        before, after = swing.moments[:2]
        told = self.sentence(record, after)
        weights = {} if after.mover is not None else record.referee.chances(before.state)
        if after.event not in weights or len(weights) == 1:
            return Told(told)
        chance = Fraction(weights[after.event], sum(weights.values()))
        return Told(sentences(told, tr("The chance of that was {chance}.", chance=one_in(chance))))
