"""What a game keeps hidden, so that looking ahead can mark it as aided."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic

from ..game.log import LogEntry
from ..game.rules import MoveOrOutcome, S


class Secrets(Generic[S]):
    """What a game hides. This base class is for a game that hides nothing."""

    hidden = False

    def undoing_aids(self, undone: Sequence[MoveOrOutcome]) -> bool:
        """Whether taking these events back leaves a player knowing more than they should."""
        return False

    def shown_in(self, moment: LogEntry[S]) -> bool:
        """Whether the event that led to this moment showed something that lay hidden."""
        return False

    def shared(self, ours: LogEntry[S], theirs: LogEntry[S]) -> bool:
        """Whether the same things lie hidden in a game and in a copy of it."""
        return False
