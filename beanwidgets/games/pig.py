"""Pig: a game of choices and luck, for one or more."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..boards import pieces
from ..core.game.rules import Rules
from ..core.text.words import tr, tr_as


class Position(NamedTuple):
    scores: tuple[int, ...]
    pot: int = 0
    seat: int = 0
    rolling: bool = False


class Pig(Rules[Position]):
    """Roll to build a pot, or hold to bank it. A one loses the pot, and ends your turn.

    The first whose score and pot together reach the target wins.
    """

    def __init__(self, target: int = 100) -> None:
        self.target = target

    def start(self, players: int) -> Position:
        return Position(scores=(0,) * players)

    def to_act(self, s: Position) -> int | None:
        return None if s.rolling else s.seat

    def legal_moves(self, s: Position) -> list[str]:
        return ["roll", "hold"]

    def chances(self, s: Position) -> dict[int, int]:
        return dict.fromkeys(range(1, 7), 1)

    def apply(self, s: Position, event: str | int) -> Position:
        next_seat = (s.seat + 1) % len(s.scores)
        if event == "roll":
            return Position(s.scores, s.pot, s.seat, rolling=True)
        if event == "hold":
            return Position(self.banked(s), seat=next_seat)
        if event == 1:
            return Position(s.scores, seat=next_seat)
        return Position(s.scores, s.pot + int(event), s.seat)

    def winners(self, s: Position) -> list[int]:
        return [s.seat] if s.scores[s.seat] + s.pot >= self.target else []

    def banked(self, s: Position) -> tuple[int, ...]:
        """The scores with the pot added."""
        scores = list(s.scores)
        scores[s.seat] += s.pot
        return tuple(scores)

    def scores(self, s: Position) -> tuple[int, ...]:
        return self.banked(s) if self.winners(s) else s.scores

    def show(self, s: Position) -> list[object]:
        pot = 0 if self.winners(s) else s.pot  # The winner's is in their score.
        return [
            pieces.last_roll(tr("Last roll")),
            pieces.score(pot, tr("In the pot"), of=self.target - s.scores[s.seat]),
            tr("First to {target} wins.", target=self.target),
        ]

    def describe(self, s: Position, event: str | int) -> str:
        if event == "roll":
            return tr_as("a button", "Roll")
        if event == "hold":
            return tr("Hold, and bank {pot}", pot=s.pot)
        if event == 1 and s.pot:
            return tr("a 1, and lost a pot of {pot}", pot=s.pot)
        return tr("a {pips}", pips=event)


def hold_at(pot: int) -> Callable[[Position], str]:
    """A bot that rolls until the pot is this big."""

    def bot(s: Position) -> str:
        return "hold" if s.pot >= pot else "roll"

    bot.__name__ = f"hold_at_{pot}"
    return bot
