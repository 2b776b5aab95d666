"""The events of our own games, and how a game can end."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, NamedTuple


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened: a player's move, or what chance did."""

    #: Its name in a saved game. That stays the same even if the class is renamed.
    saved_as: ClassVar[str]

    def saved(self) -> list[object]:
        return [self.saved_as, *self._values()]

    def __reduce__(self) -> tuple[type[Event], tuple[object, ...]]:
        # A room pickles a whole game after each move, and a dataclass's own way is slow.
        return type(self), tuple(self._values())

    def _values(self) -> list[object]:
        names: tuple[str, ...] = self.__match_args__
        return [getattr(self, name) for name in names]


@dataclass(frozen=True, slots=True)
class Redeal(Event):
    """Everything still secret was drawn afresh. It starts a `from_here` simulation's game."""

    saved_as = "redeal"
    seed: int


class Ending(NamedTuple):
    winners: tuple[int, ...]
    #: Several finished together, or share the top score.
    tie: bool = False
    #: Play was stopped at a limit on its length.
    unfinished: bool = False

    def shares(self, players: int) -> list[float]:
        """Each seat's share of the win."""
        return [1 / len(self.winners) if seat in self.winners else 0.0 for seat in range(players)]
