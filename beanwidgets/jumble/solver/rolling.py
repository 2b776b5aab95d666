"""The roll that opens a round, as a sparse matrix."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from ...core.forecast import Work
from ...core.interrupts import uninterrupted
from ..rules import Rules
from .positions import Floats, roll_table, seats_from
from .spaces import Detail, space

with uninterrupted():
    from scipy import sparse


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

    onward: sparse.csr_matrix
    ends: Floats

    def __init__(self, rules: Rules, detail: Detail) -> None:
        self.rules, self.space = rules, space(rules.players, rules.colors, detail)
        self.masks = wild_masks(rules)

    def build(self) -> Work[Rolls]:
        players, size, bits = self.rules.players, len(self.space.codes), self.space.coding.bits
        table = roll_table(self.rules)
        total = sum(table.weights)
        # Rolls that do the same thing are merged.
        keys, merged = np.unique(table.wilds << bits | table.draws, return_inverse=True)
        chances = np.bincount(merged, [weight / total for weight in table.weights])
        wilds, draws = np.divmod(keys, 1 << bits)
        offsets = np.searchsorted(self.masks, wilds) * size
        # Past `width` there is a column for each mask of finishers.
        width, blocks = len(self.masks) * size, []
        for codes in np.array_split(self.space.codes, 1 + size * len(keys) // 300_000):
            yield
            classes = self.space.classify(codes[:, None] | draws)
            columns = np.where(classes < 0, width - classes, offsets + classes).astype(np.int32)
            starts = np.arange(len(codes) + 1, dtype=np.int32) * len(keys)
            block = sparse.csr_matrix(
                (np.tile(chances, len(codes)), columns.ravel(), starts),
                shape=(len(codes), width + (1 << players)),
            )
            block.sum_duplicates()
            blocks.append((block[:, :width], block[:, width:]))
        shares = _shares(players)
        self.onward = sparse.vstack([onward for onward, _ in blocks], format="csr")
        self.ends = np.vstack([ends @ shares for _, ends in blocks])
        return self


def _shares(players: int) -> Floats:
    """For each mask of finishers: each seat's share of the win, then 1 for a joint finish."""
    shares = np.zeros((1 << players, players + 1))
    for mask in range(1, 1 << players):
        finishers = list(seats_from(0, mask, players))
        shares[mask, finishers] = 1 / len(finishers)
        if len(finishers) > 1:
            shares[mask, players] = 1
    return shares
