"""The last few tables that were solved, which a game asks about again after every move."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from ...core.definition.accelerators import Listable
from ...core.errors import TooBig, message_of
from ...core.game.bots import Bot, Impure, is_built_in
from ...core.game.rules import Goal, Position
from ...core.probability.forecast import Work
from ...core.text.words import sentences, tr
from .. import solver_limits
from ..outside_values import read_by_users
from ..solver_limits import Limits
from .best import BestPlay
from .chain import Chain
from .solved_positions import SolvedPositions

_TABLES_KEPT = 4


class _Solver(Protocol):
    table: SolvedPositions


T = TypeVar("T", bound=_Solver)


class _Refusal(NamedTuple):
    """A position that proved too big, the limits that it was tried with, and what was said."""

    state: Hashable
    allowed: Limits
    reason: str


@dataclass
class _Kept:
    solver: Any
    #: All that a user's rules and bots could read, when they were last asked.
    read: list[object]
    refused: _Refusal | None = None


_recent: dict[Hashable, _Kept] = {}


def chain(
    listable: Listable[Position], bots: Sequence[Bot], state: Hashable, allowed: Limits
) -> Work[Chain | str]:
    """The table, solved from `state` on, or the reason why it must be sampled."""
    return _solved(lambda: Chain(listable, bots), "bots", listable, bots, state, allowed)


def best_play(
    listable: Listable[Position],
    bots: Sequence[Bot | None],
    goal: Goal,
    state: Hashable,
    allowed: Limits,
) -> Work[BestPlay | str]:
    """The same, with people playing their best."""

    def make() -> BestPlay:
        return BestPlay(listable.referee, bots, solver_limits.FORECAST.dearer(listable.cost), goal)

    return _solved(make, goal, listable, bots, state, allowed)


def _solved(
    make: Callable[[], T],
    purpose: str,
    listable: Listable[Position],
    bots: Sequence[Bot | None],
    state: Hashable,
    allowed: Limits,
) -> Work[T | str]:
    # A kept table holds its referee and its bots, so their ids cannot be reused while it lasts.
    key = (purpose, id(listable.referee), *(bot if is_built_in(bot) else id(bot) for bot in bots))
    kept = _recent.pop(key, None)
    rules = listable.referee.rules if listable.referee.changed else None
    if kept is None or kept.read != read_by_users(bots, rules) or not kept.solver.table.unchanged():
        kept = _Kept(make(), [])
    kept.read = read_by_users(bots, rules)
    _recent[key] = kept
    _forget_old_tables()
    solver: T = kept.solver
    refused, tried = kept.refused, allowed
    if refused is not None and refused.allowed.positions >= allowed.positions:
        if refused.state == state and solver.table.find(state) is None:
            return refused.reason
        if not listable.positions:  # Nothing says that it is any smaller by now.
            tried = solver_limits.ENDGAME
    try:
        yield from solver.table.cover(state, tried.dearer(listable.cost))
    except Impure as impure:
        return str(impure)
    except TooBig as error:
        if refused is None or tried is allowed:
            reason = sentences(tr("This game is too big for an exact forecast."), message_of(error))
            refused = kept.refused = _Refusal(state, allowed, reason)
        return refused.reason
    kept.read = read_by_users(bots, rules)  # Being asked may have filled a cache of theirs.
    return solver


def _forget_old_tables() -> None:
    """Keep the latest, and a few before it if they are small."""
    older = list(_recent.items())[:-1]
    for age, (key, kept) in enumerate(reversed(older), 1):
        if age >= _TABLES_KEPT or kept.solver.table.size > solver_limits.BOARD.positions:
            _recent.pop(key, None)
