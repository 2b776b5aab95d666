"""A game as numbers, for a learning agent."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from ..game.referee import Referee
from ..game.rules import Move, S


@dataclass(frozen=True)
class Spaces(Generic[S]):
    #: The move that each action number stands for.
    moves: Sequence[Move]
    #: What one seat sees of a position. It always has the same length.
    observe: Callable[[S, int], Sequence[float]]
    #: Whether those are all whole numbers from 0 up.
    counts: bool = True


class Encoding(ABC, Generic[S]):
    #: The action that starts a chance event, in a game where one waits to be started.
    start_chance = "step"

    @abstractmethod
    def spaces(self, referee: Referee[S]) -> Spaces[S]: ...

    def starter(self, referee: Referee[S], state: S) -> int | None:
        """The seat that starts this chance event, or None if it happens by itself."""
        return None
