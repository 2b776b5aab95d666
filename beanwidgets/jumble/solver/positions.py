"""Hands as bits, and the classes of hands that a symmetry makes equal.

Bit `5 * seat + colour` of a code is set when that seat holds that colour. A grab is the same bit.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dice import COLORS, WILD
from ..rules import Rules, rolls
from ..state import Hands

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
#: What tells positions apart: hand sizes, hands up to renaming the colours, or hands.
Detail = Literal["sizes", "overlaps", "colors"]

FULL = 31
HANDS = [frozenset(c for i, c in enumerate(COLORS) if bits >> i & 1) for bits in range(32)]
BITS = {hand: bits for bits, hand in enumerate(HANDS)}
SIZES = np.array([len(hand) for hand in HANDS])


def code_of(hands: Hands) -> int:
    return sum(BITS[hand] << 5 * seat for seat, hand in enumerate(hands))


def hands_of(code: int, players: int) -> Hands:
    return tuple([HANDS[code >> shift & FULL] for shift in range(0, 5 * players, 5)])


def mask_of(seats: Sequence[int]) -> int:
    return sum(1 << seat for seat in seats)


@lru_cache(maxsize=256)
def seats_from(caller: int, mask: int, players: int) -> tuple[int, ...]:
    """The seats in a mask, in the order that their Wild Hands are played."""
    order = ((caller + i) % players for i in range(players))
    return tuple(seat for seat in order if mask >> seat & 1)


def order_matters(rules: Rules) -> bool:
    """Whether the rules themselves care who calls.

    Advanced rounds have at most one Wild Hand, and two that can only take from each other commute.
    """
    return not rules.advanced and (rules.players > 2 or (rules.players == 2 and rules.grab_own))


def bits_of(codes: Ints, players: int) -> NDArray[np.bool_]:
    return (codes[:, None] >> np.arange(5 * players) & 1).astype(bool)


def roll_table(rules: Rules) -> tuple[Ints, Ints, list[int]]:
    """For each of the rules' rolls: the colours drawn, the seats with a Wild Hand, its weight."""
    draws, wilds, weights = [], [], []
    for roll, weight in rolls(rules.dice):
        faces = list(enumerate(rules.effective(roll.faces)))
        draws.append(sum(1 << 5 * seat + COLORS.index(f) for seat, f in faces if f in COLORS))
        wilds.append(mask_of([seat for seat, face in faces if face == WILD]))
        weights.append(weight)
    return np.array(draws, np.int64), np.array(wilds, np.int64), weights


class Space(NamedTuple):
    players: int
    detail: Detail
    #: One code for each class of unfinished hands.
    codes: Ints
    #: Each code's class, or minus the mask of its finishers.
    classes: NDArray[np.int32]


@lru_cache(maxsize=8)
def space(players: int, detail: Detail) -> Space:
    every = np.arange(1 << 5 * players, dtype=np.int32)
    hands = [(every >> 5 * seat & FULL).astype(np.uint8) for seat in range(players)]
    standard = every if detail == "colors" else np.zeros_like(every)
    if detail == "sizes":
        for seat, hand in enumerate(hands):
            standard |= ((1 << SIZES) - 1).astype(np.int32)[hand] << 5 * seat
    elif detail == "overlaps":
        # Renaming colours reorders the five sets of holders, so sort them.
        holders = [
            np.bitwise_or.reduce([(hand >> color & 1) << s for s, hand in enumerate(hands)])
            for color in range(5)
        ]
        for i in range(4):
            for j in range(i + 1, 5):
                a, b = holders[i], holders[j]
                holders[i], holders[j] = np.maximum(a, b), np.minimum(a, b)
        spread = [sum((m >> s & 1) << 5 * s for s in range(players)) for m in range(1 << players)]
        for color, holder in enumerate(holders):
            standard |= np.array(spread, np.int32)[holder] << color
    finishers = np.zeros_like(every)
    for seat, hand in enumerate(hands):
        finishers[hand == FULL] |= 1 << seat
    codes = np.flatnonzero((standard == every) & (finishers == 0)).astype(np.int64)
    numbers = np.zeros_like(every)
    numbers[codes] = np.arange(len(codes))
    return Space(players, detail, codes, np.where(finishers, -finishers, numbers[standard]))
