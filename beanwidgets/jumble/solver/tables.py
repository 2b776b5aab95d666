"""Choosing how to solve a table, and remembering the last few solutions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

import numpy as np

from ...core.bots import Bot, Impure, bot_name, is_built_in
from ...core.errors import BeanError
from ...core.forecast import Work, finish
from ..bots import Optimal, Random
from ..dice import COLORS
from ..rules import Rules
from ..state import Move, State
from .model import Model, Rolls, rounds_of
from .optimal import Greedy, best_values
from .policies import Policy, Simple, Tabulated
from .positions import Detail, code_of, mask_of, space

T = TypeVar("T")

_KEPT = 12
_recent: dict[Hashable, Any] = {}
_UNEVEN = "Four players with unequal colours have too many positions to solve."


def forget() -> None:
    """Drop every remembered solution."""
    _recent.clear()


def _remembered(key: Hashable, work: Callable[[], Work[T]]) -> Work[T]:
    # Only finished work is stored, so an interrupt leaves nothing half-made behind.
    result: T = _recent[key] if key in _recent else (yield from work())
    _recent.pop(key, None)
    _recent[key] = result
    for old in list(_recent)[:-_KEPT]:
        _recent.pop(old, None)
    return result


def _detail(rules: Rules) -> Detail:
    """The least that built-in bots need to tell positions apart."""
    if not rules.even_colors:
        return "colors"
    return "overlaps" if rules.advanced and rules.players > 1 else "sizes"


def _rolls(rules: Rules, detail: Detail) -> Work[Rolls]:
    return _remembered(("rolls", rules, detail), lambda: Rolls(rules, detail).build())


def optimal_policy(rules: Rules, seat: int) -> Work[Greedy]:
    rules = rules.from_empty_hands()
    if rules.players == 4 and not rules.even_colors:
        raise BeanError(f"Optimal cannot play here. {_UNEVEN}")

    def work() -> Work[Any]:
        rolls = yield from _rolls(rules, _detail(rules))
        return rolls.space, (yield from best_values(rolls))

    return Greedy(rules, seat, *(yield from _remembered(("optimal", rules), work)))


def best_grabs(state: State) -> list[Move]:
    policy = finish(optimal_policy(state.rules, state.wilds[0]))
    row = policy.weights(np.array([code_of(state.hands)]), state.caller, mask_of(state.wilds))[0]
    return [(bit // 5, COLORS[bit % 5]) for bit in np.flatnonzero(row).tolist()]


def _own_bots(rules: Rules, bots: Sequence[Bot]) -> dict[int, Tabulated]:
    """A table of answers for each user's function that will ever be asked to grab."""
    if rules.players == 1 or not rules.die[-1]:
        return {}
    return {s: Tabulated(rules, s, bot) for s, bot in enumerate(bots) if not is_built_in(bot)}


def _favouring(rules: Rules, own: dict[int, Tabulated]) -> Work[str]:
    for seat, table in own.items():
        if (yield from table.favours_a_color(rounds_of(rules, seat))):
            return f"The bot {bot_name(table.bot)!r} favours a colour"
    return ""


def why_not_exact(rules: Rules, bots: Sequence[Bot]) -> Work[str]:
    """Why a table of four must be sampled, or nothing if it can be solved."""
    if all(map(is_built_in, bots)):
        return "" if rules.even_colors else _UNEVEN
    model = yield from solved(rules, bots)
    return model if isinstance(model, str) else ""


def solved(rules: Rules, bots: Sequence[Bot]) -> Work[Model | str]:
    """The solved table, or the reason why it must be sampled."""
    rules = rules.from_empty_hands()
    # A cached entry holds its functions, so their ids cannot be reused while it lasts.
    key = (rules, *(bot if is_built_in(bot) else id(bot) for bot in bots))
    if key in _recent and not all(table.unchanged() for table in _recent[key][1].values()):
        del _recent[key]

    def work() -> Work[tuple[Model | str, dict[int, Tabulated], Sequence[Bot]]]:
        own = _own_bots(rules, bots)
        try:
            return (yield from _solve(rules, bots, own)), own, bots
        except Impure as impure:
            return str(impure), {}, bots

    return (yield from _remembered(key, work))[0]


def _solve(rules: Rules, bots: Sequence[Bot], own: dict[int, Tabulated]) -> Work[Model | str]:
    detail, method = _detail(rules), "Exact."
    if own and rules.even_colors:
        favouring = yield from _favouring(rules, own)
        if favouring and rules.players == 4:
            return f"{favouring}, and four players then have too many positions to solve."
        detail = "colors" if favouring else "overlaps"
        method = f"Exact. {favouring}, so every position was solved." if favouring else method
    if detail == "colors" and rules.players == 4:
        return _UNEVEN
    policies: list[Policy] = []
    for seat, bot in enumerate(bots):
        if type(bot) is Optimal:
            policies.append((yield from optimal_policy(rules, seat)))
        else:
            policies.append(own.get(seat) or Simple(rules, seat, leader=type(bot) is not Random))
    for seat, table in own.items():
        yield from table.fill(space(rules.players, detail).codes, rounds_of(rules, seat))
    model = yield from Model((yield from _rolls(rules, detail)), policies, method).solve()
    for table in own.values():
        if not table.unchanged():
            raise Impure(table.bot)
    return model
