"""What a batch of games comes to."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

#: Set in `ends`, beside a bit for each winning seat.
TIE = 64
#: In `ends`: the fast path could not settle this game.
UNSETTLED = 128


class Results(NamedTuple):
    """A row for each game. An `ends` of 0 is a game that did not finish."""

    ends: NDArray[np.uint8]
    lengths: NDArray[np.int32]
    scores: NDArray[np.int32]

    @classmethod
    def empty(cls, n: int, players: int) -> Results:
        return cls(np.zeros(n, np.uint8), np.zeros(n, np.int32), np.zeros((n, players), np.int32))

    def then(self, more: Results) -> Results:
        return Results(
            np.append(self.ends, more.ends),
            np.append(self.lengths, more.lengths),
            np.vstack([self.scores, more.scores]),
        )

    def rows(self, which: slice | NDArray[np.intp] | NDArray[np.bool_]) -> Results:
        return Results(self.ends[which], self.lengths[which], self.scores[which])

    def put(self, which: slice | NDArray[np.intp], other: Results) -> None:
        self.ends[which], self.lengths[which], self.scores[which] = other


def share_table(players: int) -> NDArray[np.float64]:
    """For each value of `ends`, each seat's share of the win."""
    won = np.arange(2 * TIE)[:, None] >> np.arange(players) & 1
    return np.asarray(won / np.maximum(won.sum(axis=1, keepdims=True), 1))


def tally(values: NDArray[np.integer], size: int) -> NDArray[np.int64]:
    """`bincount` in pieces, since it copies its input at eight bytes a game."""
    counts = np.zeros(size, np.int64)
    for start in range(0, len(values), 1 << 20):
        counts += np.bincount(values[start : start + (1 << 20)], minlength=size)
    return counts
