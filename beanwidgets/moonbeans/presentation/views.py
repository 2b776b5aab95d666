"""What Moon Beans' table sends."""

from __future__ import annotations

from typing import TypedDict

from ...core.views import ChanceRow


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
    #: Each kind that is still in the pool, and how many there are of it.
    left: list[tuple[str, int]]
    result: str | None
    recipes: list[Card]
    deck: int
    turn: int
    seat: int | None
    scores: list[float]
    served: list[list[int]]
    spare: list[list[tuple[str, int]]]
    taken: list[int]
    #: For each seat, each sort of pair that it holds, and how many.
    pairs: list[list[tuple[str, str, int]]]
    #: For each seat and dish, a "1" for each bean of the next serving that is to hand.
    towards: list[list[str]]
    #: The recipe that has just been won, after the place where it lay.
    made: tuple[int, Card] | None
    #: None while the game goes on.
    winners: list[int] | None


class FinalScore(TypedDict):
    #: A card's name, its beans, how it was served, and its points.
    lines: list[tuple[str, list[str], str, float]]
    collected: list[tuple[str, int]]
    #: What each chameleon stood for, in sentences.
    stand_ins: str
    leftovers: list[tuple[str, int]]
    total: float


class Cost(TypedDict):
    points: float
    #: The dishes that would be served fewer times.
    dishes: list[str]
    #: Those that the remaining beans would make instead.
    instead: list[str]


class MemoryAid(TypedDict):
    #: Chances of a pair, for somebody who remembers everything. A label is a short percentage.
    rows: list[ChanceRow]
    #: By slot, the place of its row.
    row_of: dict[str, int]
    #: The chance for a token that has not been seen. Empty if there is no such token.
    usual: str
    #: The slots worth a label. The rest are unseen and usual, or seen and hopeless.
    marked: list[int]
    #: The slots that are sure to make a recipe.
    recipes: list[int]


class MoonExtras(TypedDict):
    #: By slot, the tokens that an aid shows faintly.
    ghosts: dict[str, str]
    aid: MemoryAid | None
    #: What each pair that may be given back would cost.
    costs: list[Cost]
    recipes: list[ChanceRow]
    scorecards: list[FinalScore]
