"""Optimal under rules that a user has changed, by the general solver."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ...core.errors import TooBig
from ...core.probability.forecast import finish
from ...lab import solver_limits
from ...lab.solver.best import BestPlay
from ..rules.events import Move
from ..rules.referee import JumbleReferee
from ..rules.rules import Rules, State
from .built_in import Leader


@lru_cache(maxsize=4)
def _against_leaders(rules: Rules, seat: int, methods: object) -> BestPlay:
    bots = [None if each == seat else Leader() for each in range(rules.players)]
    return BestPlay(JumbleReferee(rules).opaque, bots, solver_limits.FORECAST)


def _play(rules: Rules, seat: int) -> BestPlay:
    # The methods are part of the key, in case one is replaced on the same class.
    return _against_leaders(rules, seat, tuple(filter(callable, vars(type(rules)).values())))


def best_reply(state: State) -> list[Move]:
    seat = state.wilds[0]
    return _play(state.rules, seat).best(state, seat)


def why_not(rules: Rules, seats: Sequence[int]) -> str:
    for seat in seats:
        play = _play(rules, seat)
        try:
            finish(play.table.cover(play.referee.start(), solver_limits.FORECAST))
        except TooBig as error:
            return f"With your rules, this one is too big. {error}"
    return ""
