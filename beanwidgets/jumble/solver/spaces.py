"""The classes of hands that a symmetry makes equal."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations, product
from math import comb
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from .positions import Coding, Ints

#: What tells positions apart: hand sizes, hands up to renaming the colours, or hands.
Detail = Literal["sizes", "overlaps", "colors"]


class Space(Protocol):
    coding: Coding
    detail: Detail
    #: One code for each class of unfinished hands, in rising order.
    codes: Ints

    def classify(self, codes: Ints) -> NDArray[np.integer]:
        """Each code's class, or minus the mask of its finishers."""


class BySizes:
    """A class is the hand sizes, read as the digits of a number. That needs no table of codes."""

    detail: Detail = "sizes"

    def __init__(self, coding: Coding) -> None:
        self.coding = coding
        hands = [[((1 << n) - 1) << shift for n in range(coding.colors)] for shift in coding.shifts]
        self.codes = np.array(sorted(map(sum, product(*hands))), np.int64)
        self._place_values = coding.colors ** np.arange(coding.players)
        self._seat_bits = 1 << np.arange(coding.players)

    def classify(self, codes: Ints) -> NDArray[np.integer]:
        sizes = self.coding.sizes(codes)
        finishers = (sizes == self.coding.colors) @ self._seat_bits
        return np.where(finishers, -finishers, sizes @ self._place_values)


class ByTable:
    """Looks each code's class up in a table of all codes."""

    def __init__(self, coding: Coding, detail: Detail) -> None:
        self.coding, self.detail = coding, detail
        every = np.arange(1 << coding.bits, dtype=np.int32)
        hands = [(every >> shift & coding.full_hand).astype(np.uint8) for shift in coding.shifts]
        standard = _with_colors_sorted(coding, hands) if detail == "overlaps" else every
        finishers = np.zeros_like(every)
        for seat, hand in enumerate(hands):
            finishers[hand == coding.full_hand] |= 1 << seat
        self.codes = np.flatnonzero((standard == every) & (finishers == 0)).astype(np.int64)
        numbers = np.zeros_like(every)
        numbers[self.codes] = np.arange(len(self.codes))
        self._classes = np.where(finishers, -finishers, numbers[standard])

    def classify(self, codes: Ints) -> NDArray[np.integer]:
        return self._classes[codes]


def _with_colors_sorted(coding: Coding, hands: list[NDArray[np.uint8]]) -> NDArray[np.int32]:
    """Renaming colours only reorders their sets of holders, so sorting those gives one code."""
    holders = [
        np.bitwise_or.reduce([(hand >> color & 1) << seat for seat, hand in enumerate(hands)])
        for color in range(coding.colors)
    ]
    for i, j in combinations(range(coding.colors), 2):
        first, second = holders[i], holders[j]
        holders[i], holders[j] = np.maximum(first, second), np.minimum(first, second)
    # For each mask, the code in which those seats hold the first colour.
    spread = [
        sum((mask >> seat & 1) << shift for seat, shift in enumerate(coding.shifts))
        for mask in range(1 << coding.players)
    ]
    codes = np.zeros(len(hands[0]), np.int32)
    for color, masks in enumerate(holders):
        codes |= np.array(spread, np.int32)[masks] << color
    return codes


@lru_cache(maxsize=8)
def space(players: int, colors: int, detail: Detail) -> Space:
    coding = Coding(players, colors)
    return BySizes(coding) if detail == "sizes" else ByTable(coding, detail)


def class_of(space: Space, code: int) -> int:
    return int(space.classify(np.array([code]))[0])


def count_classes(players: int, colors: int, detail: Detail) -> int:
    """How many classes a space has, without making it."""
    if detail == "sizes":
        return int(colors**players)
    if detail == "colors":
        return int((2**colors - 1) ** players)
    # Choose a set of holders for each colour, in no order. Then leave out the choices in which
    # somebody holds everything, by inclusion and exclusion.
    return sum(
        (-1) ** full * comb(players, full) * comb(2 ** (players - full) + colors - 1, colors)
        for full in range(players + 1)
    )
