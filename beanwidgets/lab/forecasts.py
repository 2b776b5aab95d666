"""Who will win, and when: from a game's accelerator, else the general solver, else by sampling."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from ..core.definition.accelerators import Solved
from ..core.errors import BeanError, RulesError
from ..core.game.base_game import BaseGame
from ..core.game.record import Record
from ..core.game.rules import Move, Position
from ..core.interrupts import SCIPY, importing
from ..core.probability import tails
from ..core.probability.distribution import Distribution
from ..core.probability.forecast import Forecast, Work, final_scores, finish_within
from ..core.probability.prospects import EndingChances
from ..core.text.words import tr
from . import sampling, solver_limits

#: A forecast is sampled if a slow bot, or a slow computer, needs longer than this to solve it.
SOLVING_SECONDS = 12
#: If the longest game listed is this rare, the list was cut. Otherwise the game has a limit.
_DWINDLED = 1e-8


def forecast(game: BaseGame) -> Forecast:
    record = game.record
    if ending := record.ending:
        result = EndingChances.of(EndingChances.payoff(len(record.players), ending))
        nothing = _lengths(record, {0: 1.0})
        final = [{score: 1} for score in record.referee.scores(record.state)]
        scores = partial(_scores, record, lambda: final)
        return Forecast(record.names, result, lambda: nothing, scores, tr("The game is over."))
    too_slow = tr(
        "Solving this table takes over {solving_seconds} seconds.", solving_seconds=SOLVING_SECONDS
    )
    table = finish_within(solved(record, record.state), SOLVING_SECONDS, too_slow)
    if isinstance(table, str):
        return sampling.forecast(game, table)
    return from_table(record, table, record.state)


def solved(record: Record, state: Hashable, *, small: bool = False) -> Work[Solved[Position] | str]:
    """This table solved, for `state` and all that can follow it, or why it must be sampled.

    With `small`, the general solver takes on less.
    """
    accelerators = record.definition.accelerators
    if accelerators.has_solver(record.rules):
        return (yield from accelerators.solve(record.rules, record.bots))
    allowed = solver_limits.BOARD if small else solver_limits.FORECAST
    listable = solver_limits.within(
        accelerators.for_listing(record.referee, record.bots, state), allowed
    )
    if isinstance(listable, str):
        return listable
    yield from importing(*SCIPY)
    from .solver import recent

    return (yield from recent.chain(listable, record.bots, state, allowed))


def exact(record: Record, state: Hashable) -> Work[Forecast | None]:
    """The exact forecast from a position, or None if it can only be sampled."""
    try:
        table = yield from solved(record, state)
    except RulesError:
        raise
    except BeanError:
        return None
    return None if isinstance(table, str) else from_table(record, table, state)


def from_table(record: Record, table: Solved[Position], state: Position) -> Forecast:
    return Forecast(
        record.names,
        table.prospects(state),
        lambda: _lengths(record, table.lengths(state)),
        partial(_scores, record, lambda: table.scores(state)),
        table.method(state),
    )


def move_values(record: Record, table: Solved[Position], state: Position) -> dict[Move, float]:
    """For each legal move, its maker's chance to win."""
    referee = record.referee
    seat = referee.to_act(state)
    assert seat is not None
    moves = referee.legal_moves(state)
    return {move: table.value(referee.after_move(state, move))[seat] for move in moves}


def _lengths(record: Record, chances: dict[float, float]) -> Distribution:
    unit = f"{record.definition.unit.capitalize()}s"
    lengths = Distribution(chances, f"{unit} still to play.", [unit], as_weights=True)
    longest = max(filter(math.isfinite, chances), default=None)
    if longest is not None and chances[longest] < _DWINDLED:
        lengths.edge = tails.of_a_wait(chances)
    return lengths


def _scores(
    record: Record, by_seat: Callable[[], Sequence[Mapping[float, float]]]
) -> list[Distribution]:
    if not record.referee.scores(record.state):
        return []
    chances = by_seat()
    ends = sum(chances[0].values())
    if not ends:
        raise BeanError("From here the game can never end, so there is no final score.")
    note = "" if ends > 1 - 1e-9 else "This is for the games that end, since some never do."
    return final_scores(record.names, chances, note)
