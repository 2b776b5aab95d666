"""A Jumble position, and the events that change it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ...core.game.events import Event
from .dice import in_order

if TYPE_CHECKING:
    from .rules import Rules

Hands = tuple[frozenset[str], ...]
#: Whose card a Wild Hand takes, and its colour.
Move = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Roll(Event):
    saved_as = "roll"
    faces: tuple[str, ...]
    #: Real dice, typed in.
    typed: bool = False


@dataclass(frozen=True, slots=True)
class Grab(Event):
    saved_as = "grab"
    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class Shout(Event):
    saved_as = "shout"
    seat: int
    #: A person shouted first, as opposed to finishing alone or winning the lots.
    called: bool = False


class State(NamedTuple):
    """A position. It holds nothing about the past, so the game is a Markov chain."""

    rules: Rules
    hands: Hands
    caller: int = 0
    #: Seats whose Wild Hands are still to be played this round, in order.
    wilds: tuple[int, ...] = ()
    #: Seats that hold every colour.
    finishers: tuple[int, ...] = ()
    winner: int | None = None

    @property
    def to_act(self) -> int | None:
        return self.wilds[0] if self.wilds else None

    @property
    def legal_moves(self) -> list[Move]:
        return self.rules.legal_moves(self)

    def __repr__(self) -> str:
        hands = [in_order(hand) for hand in self.hands]
        return f"State(hands={hands}, caller={self.caller}, to_act={self.to_act})"
