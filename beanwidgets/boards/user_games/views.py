"""What the plain board of a user's game sends."""

from __future__ import annotations

from typing import TypedDict


class PlainFixed(TypedDict):
    #: The docstring of the rules.
    about: str
    all_chance: bool
    #: What the count of rounds is called. Empty in a game that has nothing to count.
    counter: str


class PlainTable(TypedDict):
    text: str
    #: A data address, or nothing.
    picture: str
    problem: str
    scores: list[str]
    round: int
    seat: int | None
    winners: list[int]
    #: What chance last gave, if that was the last event.
    outcome: str | None


class PlainMove(TypedDict):
    #: Its place among the legal moves, which is what a click sends back.
    place: int
    label: str
