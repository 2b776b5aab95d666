"""Each player's chance to win at every moment of a game, and what each choice was worth."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.box.accelerators import Solved
from ...core.log import Moment
from ...core.record import Record
from ...core.rules import Move, S
from ..forecasts import move_values

Floats = NDArray[np.float64]

#: Exact values that differ by less than this are equal.
EQUAL = 1e-9


class Decision(NamedTuple):
    """`loss` is how much more often `best` wins than `move`. `error` is its 95 % half-width."""

    #: The event's place in `game.history`.
    event: int
    seat: int
    move: Move
    best: Move
    loss: float = 0.0
    error: float = 0.0
    mistake: bool = False
    #: Something certain about the choice.
    fact: str = ""


class Values(NamedTuple):
    #: A row for each moment, a column for each seat.
    wins: Floats
    errors: Floats
    decisions: list[Decision]
    #: By seat, the 95 % half-width of the sum of its own decisions.
    noise: Floats
    method: str


def exact(record: Record, table: Solved, line: Sequence[Moment[S]]) -> Values:
    decisions = []
    for before, after in pairwise(line):
        if after.mover is None:
            continue
        move = record.referee.move_of(after.event)
        worth = move_values(record, table, before.state)
        best = max(worth, key=worth.__getitem__)
        decision = Decision(before.index, after.mover, move, move)
        if (loss := worth[best] - worth[move]) > EQUAL:
            decision = decision._replace(best=best, loss=loss, mistake=True)
        decisions.append(decision)
    wins = np.array([table.value(moment.state)[:-1] for moment in line])
    method = f"Exact, taking people to play as {record.box.bots.default.name}."
    return Values(wins, np.zeros(len(line)), decisions, np.zeros(wins.shape[1]), method)
