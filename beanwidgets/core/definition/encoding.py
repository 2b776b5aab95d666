"""A game as numbers, for a learning agent."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..game.referee import Referee
from ..game.rules import Move


class Spaces(NamedTuple):
    #: The move that each action number stands for.
    moves: Sequence[Move]
    #: What one seat sees of a position. It always has the same length.
    observe: Callable[[Any, int], Sequence[float]]
    #: Whether those are all whole numbers from 0 up.
    counts: bool = True


class Encoding(ABC):
    #: The action that starts a chance event, in a game where one waits to be started.
    start_chance = "step"

    @abstractmethod
    def spaces(self, referee: Referee[Any]) -> Spaces: ...

    def starter(self, referee: Referee[Any], state: Any) -> int | None:
        """The seat that starts this chance event, or None if it happens by itself."""
        return None
