"""What a batch of games comes to."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import BeanError, count, warn
from ..game.events import Ending

#: In `ends`, each winning seat has a bit. This one is set beside them for a joint finish.
TIE = 64
#: A game that ended with no winner.
NOBODY = TIE
#: A game that was stopped at a limit on its length.
UNFINISHED = 0
#: A game that a kernel could not settle.
UNSETTLED = 128


def code_of(ending: Ending | None) -> int:
    if ending is None or ending.unfinished:
        return UNFINISHED
    if not ending.winners:
        return NOBODY
    winners = sum(1 << seat for seat in ending.winners)
    return winners | TIE if ending.tie else winners


class Results(NamedTuple):
    """A row for each game."""

    ends: NDArray[np.uint8]
    lengths: NDArray[np.int32]
    scores: NDArray[np.int32 | np.float64]

    @classmethod
    def empty(cls, n: int, players: int, scores: type = np.int32) -> Results:
        return cls(np.zeros(n, np.uint8), np.zeros(n, np.int32), np.zeros((n, players), scores))

    def then(self, more: Results) -> Results:
        return Results(
            np.append(self.ends, more.ends),
            np.append(self.lengths, more.lengths),
            np.vstack([self.scores, more.scores]),
        )

    def rows(self, which: slice | NDArray[np.intp] | NDArray[np.bool_]) -> Results:
        return Results(self.ends[which], self.lengths[which], self.scores[which])

    def finished(self) -> Results:
        """Without the games that were stopped, whose lengths and scores are not final."""
        stopped = self.ends == UNFINISHED
        return self.rows(~stopped) if stopped.any() else self

    def put(self, which: slice | NDArray[np.intp], other: Results) -> None:
        self.ends[which], self.lengths[which], self.scores[which] = other


def left_out(unfinished: int, games: int) -> str:
    """The note for a figure that covers only the finished games. Empty if all finished."""
    if not unfinished:
        return ""
    return (
        f"{unfinished:,} of {count(games, 'game')} never finished, and are left out of the "
        "lengths and the scores. So the true mean length is higher."
    )


def finished_games(results: Results) -> Results:
    """For a user who asks for lengths or scores. They are told of any game that is left out."""
    finished, games = results.finished(), len(results.ends)
    if not len(finished.ends):
        raise BeanError(
            "No game finished before the limit on length, so there are no lengths or final scores. "
            "Make the game easier to end."
        )
    warn(left_out(games - len(finished.ends), games))
    return finished


def nobodys_games(unfinished: int, drawn: int) -> str:
    """For a caption over win shares, which these games keep from adding up to 1."""
    kinds = ("never ended", unfinished), ("ended with no winner", drawn)
    return "".join(f" Games that {how} count as nobody's win: {n:,}." for how, n in kinds if n)


def share_table(players: int) -> NDArray[np.float64]:
    """For each value of `ends`, each seat's share of the win."""
    won = np.arange(2 * TIE)[:, None] >> np.arange(players) & 1
    return np.asarray(won / np.maximum(won.sum(axis=1, keepdims=True), 1))


def score_counts(results: Results) -> list[dict[float, float]]:
    """By seat, how often each final score came up."""
    by_seat = (np.unique(scores, return_counts=True) for scores in results.scores.T)
    return [dict(zip(v.tolist(), map(float, n.tolist()), strict=True)) for v, n in by_seat]


def tally(values: NDArray[np.integer], size: int) -> NDArray[np.int64]:
    """`bincount` in pieces, since it copies its input at eight bytes a game."""
    counts = np.zeros(size, np.int64)
    for start in range(0, len(values), 1 << 20):
        counts += np.bincount(values[start : start + (1 << 20)], minlength=size)
    return counts
