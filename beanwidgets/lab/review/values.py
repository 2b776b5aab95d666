"""Each player's chance to win at every moment of a game, and what each choice was worth."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.definition.accelerators import Solved
from ...core.errors import BeanError
from ...core.game.log import LogEntry
from ...core.game.record import Record
from ...core.game.rules import Goal, Move, Position
from ...core.probability.forecast import finish
from ...core.text.words import sentences, tr
from .. import solver_limits, stakes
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
    #: With "score", each figure is a mean final score, and not a chance to win.
    goal: Goal = "win"

    @property
    def scale(self) -> float:
        """How far the figures range, by which a change is called large or small."""
        return 1.0 if self.goal == "win" else float(np.ptp(self.wins)) or 1.0


def exact(record: Record, table: Solved[Position], line: Sequence[LogEntry[Position]]) -> Values:
    play, exactly = _own_game_solved(record, line), np.zeros(len(line))
    if play is None:
        decisions = _judged(record, line, lambda state, seat: move_values(record, table, state))
    else:
        decisions = _judged(record, line, play.values, play.table.scale)
    wins = np.array([table.value(moment.state)[:-1] for moment in line])
    method = tr("Exact, taking people to play as {bot}.", bot=record.bot_roster.default_name)
    note = ""
    if play is not None and record.people_choose:
        method = tr("Exact. The timeline takes people to choose at random.")
        if stakes.has_a_best_play(record):
            note = tr("Each move is judged against the best play.")
    values = Values(
        wins, exactly, decisions, np.zeros(wins.shape[1]), sentences(method, note), note
    )
    if play is None or play.goal == "win":
        return values
    usual = play.with_bots(record.bots)
    scores = np.array([usual.scores(moment.state) for moment in line])
    follows = tr("It follows each player's mean final score.")
    return values._replace(wins=scores, method=sentences(method, follows, note), goal="score")


def _judged(
    record: Record,
    line: Sequence[LogEntry[Position]],
    worth_of_moves: Callable[[Position, int], Mapping[Move, float]],
    scale: float = 1.0,
) -> list[Decision]:
    decisions = []
    for before, after in pairwise(line):
        if after.mover is None:
            continue
        move, worth = record.referee.move_of(after.event), worth_of_moves(before.state, after.mover)
        best = max(worth, key=worth.__getitem__)
        decision = Decision(before.index, after.mover, move, move, win=float(worth[move]))
        if (loss := worth[best] - worth[move]) > EQUAL * scale:
            decision = decision._replace(best=best, loss=loss, mistake=True)
        decisions.append(decision)
    return decisions


def _own_game_solved(record: Record, line: Sequence[LogEntry[Position]]) -> BestPlay | None:
    """Where people are taken to choose at random, that would make good moves look like mistakes."""
    if not stakes.needs_its_goal(record):
        return None
    try:
        play = finish(stakes.solved_for_its_goal(record, line[0].state, solver_limits.FORECAST))
    except BeanError:
        return None
    return None if isinstance(play, str) else play
