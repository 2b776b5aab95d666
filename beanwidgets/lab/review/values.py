"""Each player's chance to win at every moment of a game, and what each choice was worth."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.definition.accelerators import Solved
from ...core.errors import BeanError
from ...core.game.log import LogEntry
from ...core.game.record import Record
from ...core.game.rules import Move, Position
from ...core.text.words import sentences, tr
from .. import solver_limits
from ..forecasts import move_values
from ..intervals import Z95

if TYPE_CHECKING:
    from ..solver.best import BestPlay

Floats = NDArray[np.float64]

#: Exact values that differ by less than this are equal.
EQUAL = 1e-9
#: A game holds hundreds of comparisons, so a mistake must stand this many standard errors clear.
MISTAKE_Z = 4.0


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
    #: The mover's chance to win after `move`. After `best`, it is `loss` more.
    win: float = 0.0

    @property
    def margin(self) -> float:
        """The loss must be larger than this, for the move to be called a mistake."""
        return self.error * MISTAKE_Z / Z95


class Values(NamedTuple):
    #: A row for each moment, a column for each seat.
    wins: Floats
    errors: Floats
    decisions: list[Decision]
    #: By seat, the 95 % half-width of the sum of its own decisions.
    noise: Floats
    method: str
    #: The part of `method` that belongs beside any judgement of the moves.
    note: str = ""


def exact(record: Record, table: Solved[Position], line: Sequence[LogEntry[Position]]) -> Values:
    best_play = _best_play(record, line)
    decisions = []
    for before, after in pairwise(line):
        if after.mover is None:
            continue
        move = record.referee.move_of(after.event)
        if best_play is None:
            worth = move_values(record, table, before.state)
        else:
            worth = best_play.values(before.state, after.mover)
        best = max(worth, key=worth.__getitem__)
        decision = Decision(before.index, after.mover, move, move, win=float(worth[move]))
        if (loss := worth[best] - worth[move]) > EQUAL:
            decision = decision._replace(best=best, loss=loss, mistake=True)
        decisions.append(decision)
    wins = np.array([table.value(moment.state)[:-1] for moment in line])
    method = tr("Exact, taking people to play as {bot}.", bot=record.bot_roster.default_name)
    note = ""
    if best_play is not None:
        note = tr("Each move is judged against the best play.")
        method = sentences(tr("Exact. The timeline takes people to choose at random."), note)
    return Values(wins, np.zeros(len(line)), decisions, np.zeros(wins.shape[1]), method, note)


def _best_play(record: Record, line: Sequence[LogEntry[Position]]) -> BestPlay | None:
    """Where people are taken to choose at random, that would make good moves look like mistakes."""
    people, referee = record.people, record.referee
    if not record.definition.bots.at_random or not record.people_choose:
        return None
    if len(people) > 1 and referee.players > 2:
        return None
    from ..solver.best import BestPlay

    play = BestPlay(referee, [player.bot for player in record.players], solver_limits.FORECAST)
    try:
        play.cover(line[0].state)
    except BeanError:
        return None
    return play
