"""A Moon Beans position, and the events that change it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ...core.arguments import whole
from ...core.game.events import Event
from .cards import Menu, Recipe
from .tokens import INDEX, Beans, Counts, Pair, beans_of

if TYPE_CHECKING:
    from .rules import Rules
    from .scorecard import Scorecard

#: A slot to flip, or a pair to give back.
Move = int | Pair
Phase = Literal[
    "deal", "roll", "turn_up", "flip", "reveal", "resolve", "give_back", "shuffle", "over"
]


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


class Sighting(NamedTuple):
    slot: int
    kind: str
    #: The number of this token's latest flip. The game's first flip is 1.
    flip: int


class State(NamedTuple):
    """What an attentive spectator knows. No unseen token, and no order of the deck."""

    rules: Rules
    phase: Phase
    #: The slots that hold a token, face up or down.
    table: tuple[int, ...]
    counts: Counts
    #: The recipes not yet turned up, by their places in `rules.recipes`.
    deck: tuple[int, ...]
    pairs: tuple[tuple[Pair, ...], ...]
    #: The recipes that each seat has taken.
    taken: tuple[tuple[Recipe, ...], ...]
    #: Whose turn it is.
    seat: int = 0
    turn: int = 0
    flips: int = 0
    sightings: tuple[Sighting, ...] = ()
    #: The slots flipped in this turn.
    up: tuple[int, ...] = ()
    #: Pairs that a monster is still owed.
    owed: int = 0
    menus: tuple[Menu, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    #: Where the next recipe goes, so that the others keep their places. None during the deal.
    gap: int | None = None
    #: The seats still rolling to start, and their rolls so far.
    rollers: tuple[int, ...] = ()
    rolls: tuple[int, ...] = ()

    @property
    def slots(self) -> tuple[int, ...]:
        """The slots that are face down."""
        return (
            tuple([slot for slot in self.table if slot not in self.up]) if self.up else self.table
        )

    @property
    def seen(self) -> dict[int, str]:
        """{slot: kind} for every token shown since the last shuffle."""
        return {slot: kind for slot, kind, _ in self.sightings}

    @property
    def face_up(self) -> int | None:
        return self.up[0] if self.up else None

    @property
    def pool(self) -> Beans:
        return beans_of(self.counts)

    @property
    def unseen(self) -> Beans:
        """{kind: count} of the tokens that have not been shown since the last shuffle."""
        counts = list(self.counts)
        for sighting in self.sightings:
            counts[INDEX[sighting.kind]] -= 1
        return beans_of(counts)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.rules.scores(self)

    @property
    def to_act(self) -> int | None:
        return self.rules.to_act(self)

    @property
    def legal_moves(self) -> list[Any]:
        return self.rules.legal_moves(self)

    def scorecard(self, seat: int | None = None) -> Scorecard:
        """A seat's points, and what each further pair would add. By default, the mover's."""
        from .scorecard import scorecard

        seat = self.seat if seat is None else whole(seat, "The seat", 0, len(self.pairs) - 1)
        return scorecard(self, seat, f"seat {seat}", aided=False)

    def __repr__(self) -> str:
        return (
            f"State(turn={self.turn}, to_act={self.to_act}, face_up={self.face_up}, "
            f"seen={self.seen}, pool={self.pool})"
        )
