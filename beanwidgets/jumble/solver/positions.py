"""Hands, grabs and rolls as bits.

Bit `colors * seat + colour` of a code is set when that seat holds that colour. A card, and the grab
that takes it, is the number of that bit. A mask has one bit for each seat.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..rules.dice import ALL_COLORS, WILD
from ..rules.events import Move
from ..rules.rules import Hands, Rules, rolls

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

#: A table with an entry for every code is made only for codes of up to this many bits.
MAX_TABLE_BITS = 21

_HANDS = [
    frozenset(color for i, color in enumerate(ALL_COLORS) if bits >> i & 1)
    for bits in range(1 << len(ALL_COLORS))
]
_BITS = {hand: bits for bits, hand in enumerate(_HANDS)}
_SIZES = np.array([len(hand) for hand in _HANDS])


class Coding:
    """Turns hands into codes and back, for so many players and colours."""

    def __init__(self, players: int, colors: int) -> None:
        self.players, self.colors = players, colors
        self.bits = players * colors
        self.full_hand = (1 << colors) - 1
        #: Where each seat's hand starts.
        self.shifts = tuple(range(0, self.bits, colors))

    def code_of(self, hands: Hands) -> int:
        return sum(_BITS[hand] << shift for hand, shift in zip(hands, self.shifts, strict=True))

    def hands_of(self, code: int) -> Hands:
        full_hand = self.full_hand
        return tuple([_HANDS[code >> shift & full_hand] for shift in self.shifts])

    def move_of(self, card: int) -> Move:
        seat, color = divmod(card, self.colors)
        return seat, ALL_COLORS[color]

    def card_of(self, move: Move) -> int:
        return self.shifts[move[0]] + ALL_COLORS.index(move[1])

    def cards_of(self, seat: int) -> int:
        """The bits of one seat's hand."""
        return self.full_hand << self.shifts[seat]

    def held(self, codes: Ints) -> Flags:
        """A row for each code, saying whether each card is held."""
        return (codes[:, None] >> np.arange(self.bits) & 1).astype(bool)

    def sizes(self, codes: Ints) -> Ints:
        """Each code's hand sizes, along a new last axis."""
        hands = codes[..., None] >> np.array(self.shifts) & self.full_hand
        return np.asarray(_SIZES[hands])


def coding_of(rules: Rules) -> Coding:
    return Coding(rules.players, rules.colors)


def after_grab(rules: Rules, codes: Ints, seat: int, cards: Ints) -> Ints:
    """The codes once `seat` has taken these cards."""
    if rules.keep:
        codes = codes | 1 << (seat * rules.colors + cards % rules.colors)
    return codes & ~(1 << cards)


def mask_of(seats: Sequence[int]) -> int:
    return sum(1 << seat for seat in seats)


@lru_cache(maxsize=256)
def seats_from(caller: int, mask: int, players: int) -> tuple[int, ...]:
    """The seats in a mask, in the order that their Wild Hands are played."""
    order = ((caller + i) % players for i in range(players))
    return tuple(seat for seat in order if mask >> seat & 1)


class RollTable(NamedTuple):
    """An entry for each of the rules' rolls, in the same order."""

    #: The cards drawn, as a code.
    draws: Ints
    #: The seats with a Wild Hand, as a mask.
    wilds: Ints
    weights: list[int]


@lru_cache(maxsize=16)
def roll_table(rules: Rules) -> RollTable:
    draws, wilds, weights = [], [], []
    for roll, weight in rolls(rules.dice):
        code = mask = 0
        for seat, face in enumerate(rules.effective(roll.faces)):
            if face == WILD:
                mask |= 1 << seat
            elif face is not None:
                code |= 1 << (seat * rules.colors + ALL_COLORS.index(face))
        draws.append(code)
        wilds.append(mask)
        weights.append(weight)
    return RollTable(np.array(draws, np.int64), np.array(wilds, np.int64), weights)
