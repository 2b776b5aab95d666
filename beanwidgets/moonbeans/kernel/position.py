"""A game in progress, as one NumPy record that compiled code can change in place.

Kinds, sorts of pair, menus and recipes are numbers. A set of them has a bit for each.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol, cast

import numpy as np
from numpy.typing import NDArray

from ..rules import tokens
from ..rules.cards import MAX_DISHES
from ..rules.rules import FACE_UP_RECIPES, MAX_TURNS, Rules, State
from ..rules.tokens import INDEX, KINDS, MAX_TOKENS, PAIR_SORTS

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Records = NDArray[np.void]

CHAMELEON, MONSTER = INDEX[tokens.CHAMELEON], INDEX[tokens.MONSTER]
KIND_COUNT, SORT_COUNT = len(KINDS), len(PAIR_SORTS)
#: Stands beside the kinds, for a token that a player does not know.
UNKNOWN = KIND_COUNT
SEATS = max(Rules.seats)
MAX_FLIPS = 2 * MAX_TURNS + 2
#: There are too many slots for one number's bits, so a set of slots is two words of this many.
WORD = MAX_TOKENS // 2
NO_SLOT = NO_PAIR = NO_TURN = -1
#: The beans of an empty place among the recipes. No two tokens make it.
NO_RECIPE = 1 << KIND_COUNT

#: What happens next. A turn ends in one of the last four.
DEAL, FLIP, GIVE_BACK, TURN_UP, PASS_ON, GO_AGAIN = range(6)
_PHASES = {"deal": DEAL, "flip": FLIP, "reveal": FLIP, "give_back": GIVE_BACK, "turn_up": TURN_UP}


class Position(Protocol):
    """The record's fields."""

    phase: int
    seat: int
    turn: int
    #: A turn in which the player remembers everything, whatever their memory.
    prompted: int
    #: The slot that is face up, and one already chosen to be flipped next. Either may be NO_SLOT.
    up: int
    chosen: int
    #: Pairs owed to monsters.
    owed: int
    #: Flips so far, and how many of them came before the last shuffle.
    flips: int
    flips_before_shuffle: int

    #: The kind in each slot.
    layout: Ints
    #: The slots that hold a token, and those of them that have been seen.
    table: Ints
    seen: Ints
    #: How many of each kind are on the table, and how many of those the next shuffle lays out.
    counts: Ints
    unseen: Ints

    #: The set of recipes not yet turned up. Then each face-up one's set of kinds, and its points.
    deck: int
    recipe_beans: Ints
    recipe_points: Ints

    #: By seat: its menu, its points from recipes, and how many of each sort of pair it holds.
    menus: Ints
    points: Ints
    pairs: Ints
    #: By seat: how many pairs that is, and the set of its `Notes.gains` that are up to date.
    held: Ints
    scored: Ints

    #: Random numbers: the game's seed, two of its streams, and how much has been used.
    seed: int
    dealer: np.uint64
    choices: np.uint64
    draws: int
    moves: int
    shuffles: int

    #: 1 if the ordinary rules must play this game: a menu was too hard, or a user's code failed.
    unsettled: int

    #: Room to work in, since a kernel cannot make arrays.
    bag: Ints
    beans: Ints
    served: Ints
    spare: Ints


def record_type(fields: type, **not_plain_numbers: tuple[type, object]) -> np.dtype[np.void]:
    """A record with this class's fields. Each is one whole number, unless it is named here."""
    plain = np.int64, ()
    listed: Any = [(name, *not_plain_numbers.get(name, plain)) for name in fields.__annotations__]
    record: np.dtype[np.void] = np.dtype(listed, align=True)
    return record


_RECORD = record_type(
    Position,
    layout=(np.int64, MAX_TOKENS),
    table=(np.int64, 2),
    seen=(np.int64, 2),
    counts=(np.int64, KIND_COUNT),
    unseen=(np.int64, KIND_COUNT),
    recipe_beans=(np.int64, FACE_UP_RECIPES),
    recipe_points=(np.int64, FACE_UP_RECIPES),
    menus=(np.int64, SEATS),
    points=(np.int64, SEATS),
    pairs=(np.int64, (SEATS, SORT_COUNT)),
    held=(np.int64, SEATS),
    scored=(np.int64, SEATS),
    dealer=(np.uint64, ()),
    choices=(np.uint64, ()),
    bag=(np.int64, MAX_TOKENS),
    beans=(np.int64, CHAMELEON + 1),
    served=(np.int64, MAX_DISHES + 1),
    spare=(np.int64, MAX_TOKENS + 3),
)


def can_start_from(state: State) -> bool:
    """The kernel deals in one go, so it cannot take over half-way through."""
    dealing = state.phase == "deal" or (state.phase == "turn_up" and state.gap is None)
    return state.phase in _PHASES and not (dealing and state.menus)


def set_of_kinds(kinds: Iterable[str]) -> int:
    return sum(1 << INDEX[kind] for kind in kinds)


def set_of_slots(slots: Iterable[int]) -> tuple[int, int]:
    high, low = divmod(sum(1 << slot for slot in slots), 1 << WORD)
    return low, high


def position_of(state: State) -> Records:
    """An array of one record. The unseen tokens are still to be laid out."""
    records = np.zeros(1, _RECORD)
    game = cast(Position, records.view(np.recarray)[0])
    game.phase = _PHASES.get(state.phase, DEAL)
    game.seat, game.turn, game.owed = state.seat, state.turn, state.owed
    game.prompted = NO_TURN
    face_up = list(state.up)
    game.chosen = face_up.pop() if state.phase == "reveal" else NO_SLOT
    game.up = face_up[0] if face_up else NO_SLOT
    game.flips = state.flips
    game.flips_before_shuffle = min((s.flip - 1 for s in state.sightings), default=state.flips)
    for sighting in state.sightings:
        game.layout[sighting.slot] = INDEX[sighting.kind]
    game.table[:], game.seen[:] = set_of_slots(state.table), set_of_slots(state.seen)
    unseen = state.unseen
    game.counts[:], game.unseen[:] = state.counts, [unseen.get(kind, 0) for kind in KINDS]
    game.deck = sum(1 << card for card in state.deck)
    game.recipe_beans[:] = NO_RECIPE
    for place, recipe in enumerate(state.recipes):
        if state.gap is not None and place >= state.gap:
            place += 1
        game.recipe_beans[place] = set_of_kinds(recipe.beans)
        game.recipe_points[place] = recipe.points
    for seat, menu in enumerate(state.menus):
        game.menus[seat] = state.rules.menus.index(menu)
        game.points[seat] = sum(recipe.points for recipe in state.taken[seat])
        game.held[seat] = len(state.pairs[seat])
        for pair in state.pairs[seat]:
            game.pairs[seat, PAIR_SORTS.index(pair)] += 1
    return records


def flips_of(state: State) -> NDArray[np.int8]:
    """The slot of each flip that can still be remembered, with room for the flips to come."""
    flipped = np.full(MAX_FLIPS, NO_SLOT, np.int8)
    for sighting in state.sightings:
        flipped[sighting.flip - 1] = sighting.slot
    return flipped
