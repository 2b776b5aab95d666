"""What Jumble's table sends, and the commands of its own."""

from __future__ import annotations

from typing import Literal, TypedDict


class JumbleFixed(TypedDict):
    colors: list[str]
    #: How many colours win, in words.
    full_set: str
    keep: bool


class JumbleTable(TypedDict):
    hands: list[list[str]]
    #: The cards left in the centre, by colour.
    piles: list[int]
    faces: list[str] | None
    results: list[str] | None
    round: int
    caller: int
    seat: int | None
    grabbed: tuple[int, str] | None
    #: The seat whose Wild Hand took that card.
    taker: int | None
    #: The seat that kept the card.
    keeper: int | None
    #: None while the game goes on.
    winners: list[int] | None


class _RollDice(TypedDict):
    action: Literal["roll"]
    rev: int


class RollDice(_RollDice, total=False):
    #: What real dice showed.
    faces: list[str]


class ShoutFirst(TypedDict):
    action: Literal["shout"]
    rev: int
    seat: int


JumbleCommand = RollDice | ShoutFirst
