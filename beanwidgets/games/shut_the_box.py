"""Shut the Box: a traditional solitaire, which is usually lost."""

from __future__ import annotations

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from ..boards import pieces
from ..core.game.rules import Rules
from ..core.text.words import tr

FLAPS = tuple(range(1, 10))
TWO_DICE = Counter(first + second for first in range(1, 7) for second in range(1, 7))


class Position(NamedTuple):
    #: The flaps that are still up.
    up: tuple[int, ...] = FLAPS
    #: What the dice show, or 0 before they are rolled.
    total: int = 0


class ShutTheBox(Rules[Position]):
    """Roll two dice, and shut any flaps that add up to their total. Shut all nine to win.

    If no flaps make the total, the game is lost.
    """

    title = "Shut the Box"
    seats = (1,)

    def start(self, players: int) -> Position:
        return Position()

    def to_act(self, s: Position) -> int | None:
        return 0 if s.total else None

    def chances(self, s: Position) -> dict[int, int]:
        return TWO_DICE

    def legal_moves(self, s: Position) -> list[str]:
        """Each way to make the total, such as "2 + 5"."""
        groups = [flaps for size in (1, 2, 3, 4) for flaps in combinations(s.up, size)]
        return [" + ".join(map(str, flaps)) for flaps in groups if sum(flaps) == s.total]

    def apply(self, s: Position, event: int | str) -> Position:
        if isinstance(event, int):
            return Position(s.up, total=event)
        shut = [int(flap) for flap in event.split(" + ")]
        return Position(tuple(flap for flap in s.up if flap not in shut))

    def winners(self, s: Position) -> list[int]:
        return [] if s.up else [0]

    def over(self, s: Position) -> bool:
        stuck = s.total > 0 and not self.legal_moves(s)
        return stuck or not s.up

    def scores(self, s: Position) -> list[int]:
        """The total of the flaps that have been shut."""
        return [sum(FLAPS) - sum(s.up)]

    def show(self, s: Position) -> list[object]:
        shut = [flap for flap in FLAPS if flap not in s.up]
        # Only the total of the two dice matters, so only that is in the position.
        total = pieces.dice(str(s.total) if s.total else None, tr("Total of two dice"))
        return [pieces.tiles(FLAPS, down=shut), total]

    def describe(self, s: Position, event: int | str) -> str:
        if isinstance(event, int):
            return tr("a total of {total}", total=event)
        return tr("Shut {flaps}", flaps=event)
