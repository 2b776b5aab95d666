"""The events of a game of Moon Beans."""

from __future__ import annotations

from dataclasses import dataclass

from ...core.game.events import Event
from .tokens import Pair

#: A slot to flip, or a pair to give back.
Move = int | Pair


@dataclass(frozen=True, slots=True)
class DealMenu(Event):
    saved_as = "dealmenu"
    seat: int
    #: The menu's place in the game's list of menus.
    card: int


@dataclass(frozen=True, slots=True)
class StartRoll(Event):
    saved_as = "startroll"
    seat: int
    pips: int


@dataclass(frozen=True, slots=True)
class TurnUp(Event):
    saved_as = "turnup"
    #: The recipe's place in the game's list of recipes.
    card: int


@dataclass(frozen=True, slots=True)
class Flip(Event):
    saved_as = "flip"
    seat: int
    slot: int


@dataclass(frozen=True, slots=True)
class Reveal(Event):
    saved_as = "reveal"
    slot: int
    kind: str


@dataclass(frozen=True, slots=True)
class Resolve(Event):
    saved_as = "resolve"
    seat: int
    kinds: tuple[str, str]
    #: "monster", "pair", "recipe" or "miss".
    result: str


@dataclass(frozen=True, slots=True)
class GiveBack(Event):
    saved_as = "giveback"
    seat: int
    pair: Pair


@dataclass(frozen=True, slots=True)
class Forfeit(Event):
    """A pair goes back unasked, because the player has only one sort."""

    saved_as = "forfeit"
    seat: int
    pair: Pair


@dataclass(frozen=True, slots=True)
class Shuffle(Event):
    saved_as = "shuffle"
