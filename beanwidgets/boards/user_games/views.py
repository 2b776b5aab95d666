"""What the plain board of a user's game sends."""

from __future__ import annotations

from typing import Literal, TypedDict


class PlainFixed(TypedDict):
    #: The docstring of the rules.
    about: str
    all_chance: bool
    #: What the count of rounds is called. Empty in a game that has nothing to count.
    counter: str


class DrawnPiece(TypedDict):
    #: A "drawing" is a user's own SVG. "dice" tumble when chance acts.
    kind: Literal["text", "drawing", "piece", "dice"]
    #: A data address, or nothing.
    picture: str
    #: With a picture, it is the picture's description.
    text: str
    label: str


class PlainTable(TypedDict):
    pieces: list[DrawnPiece]
    fields: list[tuple[str, str]]
    problem: str
    scores: list[str]
    round: int
    seat: int | None
    winners: list[int]


class PlainMove(TypedDict):
    #: Its place among the legal moves, which is what a click sends back.
    place: int
    label: str
