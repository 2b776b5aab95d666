"""What Moon Beans' table sends."""

from __future__ import annotations

from typing import TypedDict

from ..core.views import ChanceRow


class Card(TypedDict):
    name: str
    beans: list[str]
    points: int


class DishCard(Card):
    limit: int


class MenuCard(TypedDict):
    name: str
    dishes: list[DishCard]


class MoonFixed(TypedDict):
    menus: list[MenuCard]


class MoonTable(TypedDict):
    #: "1" for each slot that holds a token.
    slots: str
    up: list[tuple[int, str]]
    result: str | None
    recipes: list[Card]
    deck: int
    turn: int
    seat: int | None
    scores: list[float]
    served: list[list[int]]
    spare: list[list[tuple[str, int]]]
    taken: list[int]


class FinalScore(TypedDict):
    #: A card's name, its beans, how it was served, and its points.
    lines: list[tuple[str, list[str], str, float]]
    leftovers: list[tuple[str, int]]
    total: float


class MoonExtras(TypedDict):
    #: By slot, the tokens that an aid shows faintly.
    ghosts: dict[str, str]
    #: By slot, the chance of a pair for somebody who remembers everything.
    pairs: dict[str, str]
    recipes: list[ChanceRow]
    scorecards: list[FinalScore]
