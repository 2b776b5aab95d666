"""What a league asks of whatever plays its games, and what comes back."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.game.base_game import BaseGame
from ...core.game.bots import Bot
from .schedule import Seating


class Entry(NamedTuple):
    name: str
    #: It is called only where the games are played, since it may run a student's code.
    load: Callable[[], Bot]


class Contest(NamedTuple):
    """`entries` are the first `entrants`, and then the game's bots that they are tried on."""

    game: BaseGame
    entries: Sequence[Entry]
    entrants: int
    seed: int
    #: About how many deals each match will have.
    deals: int
    seconds_a_move: float = math.inf


class Order(NamedTuple):
    """Some deals in each of some seatings. A trace is slow, and notes the moves."""

    task: Literal["play", "trace", "solve"]
    seatings: Sequence[Seating]
    deals: range = range(0)
    #: It is given up after this long, not counting loading.
    seconds: float = math.inf


class Trace(NamedTuple):
    """One game, as far as it went: enough to open it again without its bots."""

    seating: Seating
    deal: int
    #: The place of each among the legal moves.
    moves: Sequence[int]


class Fault(NamedTuple):
    entrant: int
    what: str
    trace: Trace | None = None
    #: With no trace, an order that may meet the fault again, and bring one.
    search: Order | None = None


class Outcome(NamedTuple):
    #: A row for each seating, and a column for each deal. None unless all were played.
    ends: NDArray[np.uint8] | None = None
    #: For each seating, each seat's chance to win. Empty unless all were solved.
    exact: Sequence[tuple[float, ...]] = ()
    #: Of the last game.
    trace: Trace | None = None
    fault: Fault | None = None
    #: The entrants at this table that draw random numbers of their own.
    lucky: Collection[int] = ()
    #: How many games were traced to their end.
    games: int = 0
    #: Spent on the games; by entries on their moves, in a trace; and on loading and compiling.
    seconds: float = 0
    thinking: float = 0
    getting_ready: float = 0
