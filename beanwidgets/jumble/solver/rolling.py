"""The roll that opens a round, as a sparse matrix."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...core.probability.forecast import Work
from ...lab.matrices import Matrix, from_entries, stacked
from ..rules.rules import Rules
from .positions import Floats, Ints, roll_table, seats_from
from .spaces import Detail, space


@lru_cache(maxsize=32)
def wild_masks(rules: Rules) -> list[int]:
    """The sets of Wild Hands that can be waiting, smallest first."""
    return sorted({0, *roll_table(rules).wilds.tolist()})


def rounds_of(rules: Rules, seat: int) -> list[tuple[int, int]]:
    """Each (caller, waiting Wild Hands) in which it is this seat's turn to grab."""
    return [
        (caller, mask)
        for caller in range(rules.players)
        for mask in wild_masks(rules)[1:]
        if seats_from(caller, mask, rules.players)[0] == seat
    ]


class Rolls:
    """`onward` leads from hands to (Wild Hands, hands). `ends` is each seat's win, then a tie."""

    onward: Matrix
    ends: Floats

    def __init__(self, rules: Rules, detail: Detail) -> None:
        self.rules, self.space = rules, space(rules.players, rules.colors, detail)
        self.masks = wild_masks(rules)
        table, bits = roll_table(rules), self.space.coding.bits
        total = sum(table.weights)
        # Rolls that do the same thing are merged.
        keys, merged = np.unique(table.wilds << bits | table.draws, return_inverse=True)
        self.chances: Floats = np.asarray(
            np.bincount(merged, [weight / total for weight in table.weights]), np.float64
        )
        self.wilds, self.draws = np.divmod(keys, 1 << bits)

    def blocks(self) -> list[Ints]:
        """The classes, in pieces small enough to try with every roll at once."""
        size = len(self.space.codes)
        return np.array_split(np.arange(size), 1 + size * len(self.chances) // 300_000)

    def build(self) -> Work[Rolls]:
        def finishers(codes: Ints) -> NDArray[np.integer]:
            return self.space.classify(codes[:, None] | self.draws)

        self.onward, ends = yield from self.matrices(finishers, 1 << self.rules.players)
        self.ends = ends @ _shares(self.rules.players)
        return self

    def matrices(
        self, leads_to: Callable[[Ints], NDArray[np.integer]], ways_out: int
    ) -> Work[tuple[Matrix, Matrix]]:
        """From hands to (Wild Hands, hands), and to each numbered way out of play.

        `leads_to` gives, for each code and each roll, a class or else minus a way out.
        """
        size, rolls = len(self.space.codes), len(self.chances)
        offsets = np.searchsorted(self.masks, self.wilds) * size
        width, onward, out = len(self.masks) * size, [], []
        for rows in self.blocks():
            yield
            classes = leads_to(self.space.codes[rows])
            chances, ends = np.tile(self.chances, len(rows)), classes.ravel() < 0
            starts, goes_on = np.repeat(np.arange(len(rows), dtype=np.int32), rolls), ~ends
            columns = (offsets + classes).ravel()[goes_on].astype(np.int32)
            onward.append(
                from_entries(chances[goes_on], starts[goes_on], columns, (len(rows), width))
            )
            ways = -classes.ravel()[ends].astype(np.int32)
            out.append(from_entries(chances[ends], starts[ends], ways, (len(rows), ways_out)))
        return stacked(onward), stacked(out)


def _shares(players: int) -> Floats:
    """For each mask of finishers: each seat's share of the win, then 1 for a joint finish."""
    shares = np.zeros((1 << players, players + 1))
    for mask in range(1, 1 << players):
        finishers = list(seats_from(0, mask, players))
        shares[mask, finishers] = 1 / len(finishers)
        if len(finishers) > 1:
            shares[mask, players] = 1
    return shares
