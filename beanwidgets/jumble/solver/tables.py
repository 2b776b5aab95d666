"""Choosing how to solve a table, and remembering the last few solutions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar, cast

import numpy as np

from ...core.errors import BeanError
from ...core.game.bots import Bot, Impure, bot_name, is_built_in
from ...core.probability.forecast import Work, finish
from ...core.text.words import tr
from ...lab.outside_values import read_by_users
from ..bots.built_in import BestReplying, Random
from ..rules.events import Move
from ..rules.rules import Rules, State
from .limits import can_grab, fits, least_detail, order_matters, why_too_big
from .model import Model
from .optimal import Greedy, Values, best_values, seen_from
from .policies import Policy, Simple, Tabulated
from .positions import coding_of, mask_of
from .renaming import favours_a_color
from .rolling import Rolls, rounds_of
from .spaces import Detail

T = TypeVar("T")

_KEPT = 12
_recent: dict[Hashable, object] = {}


class _Solution(NamedTuple):
    model: Model | str
    tables: Sequence[Tabulated]
    #: Held so that their ids, which are in the key, cannot be reused while this is remembered.
    bots: Sequence[Bot]
    #: All that the users' bots could read, when they were last asked.
    read: list[object]


def forget() -> None:
    """Drop every remembered solution."""
    _recent.clear()


def _remembered(key: Hashable, work: Callable[[], Work[T]]) -> Work[T]:
    # Only finished work is stored, so an interrupt leaves nothing half-made behind.
    result = cast(T, _recent[key]) if key in _recent else (yield from work())
    _recent.pop(key, None)
    _recent[key] = result
    for old in list(_recent)[:-_KEPT]:
        _recent.pop(old, None)
    return result


def _rolls(rules: Rules, detail: Detail) -> Work[Rolls]:
    return _remembered(("rolls", rules, detail), lambda: Rolls(rules, detail).build())


def optimal_policy(rules: Rules, seat: int) -> Work[Greedy]:
    rules = rules.from_empty_hands()
    turned = seen_from(rules, seat)

    def work() -> Work[Values]:
        if reason := why_too_big(rules):
            raise BeanError(f"Optimal cannot play here. {reason}")
        if turned == rules:
            rolls = yield from _rolls(rules, least_detail(rules))
        else:  # No forecast needs the turned dice, so their matrix is not worth keeping.
            rolls = yield from Rolls(turned, least_detail(rules)).build()
        return (yield from best_values(rolls))

    values = yield from _remembered(("optimal", turned), work)
    return Greedy(rules, seat, values)


def best_grabs(state: State) -> list[Move]:
    policy, coding = finish(optimal_policy(state.rules, state.wilds[0])), coding_of(state.rules)
    codes = np.array([coding.code_of(state.hands)])
    row = policy.weights(codes, state.caller, mask_of(state.wilds))[0]
    return [coding.move_of(card) for card in np.flatnonzero(row).tolist()]


def why_not_exact(rules: Rules, bots: Sequence[Bot]) -> Work[str]:
    """Why a table is beyond the solver, or nothing if it is within reach.

    A user's function is asked only where the table fits or not according to its answers. So a
    small table passes even with a function that `solved` will find to be random.
    """
    if all(map(is_built_in, bots)) or fits(rules, "colors"):
        return why_too_big(rules)
    model = yield from solved(rules, bots)
    return model if isinstance(model, str) else ""


def solved(rules: Rules, bots: Sequence[Bot]) -> Work[Model | str]:
    """The solved table, or the reason why it must be sampled."""
    rules = rules.from_empty_hands()
    key = (rules, *(bot if is_built_in(bot) else id(bot) for bot in bots))
    known = _recent.get(key)
    if isinstance(known, _Solution):
        if known.read == read_by_users(bots) and all(table.unchanged() for table in known.tables):
            _recent[key] = known._replace(read=read_by_users(bots))
        else:
            del _recent[key]

    def work() -> Work[_Solution]:
        tables = [
            Tabulated(rules, seat, bot)
            for seat, bot in enumerate(bots)
            if can_grab(rules, seat) and not is_built_in(bot)
        ]
        try:
            model = yield from _solve(rules, bots, tables)
        except Impure as impure:
            return _Solution(str(impure), [], bots, read_by_users(bots))
        return _Solution(model, tables, bots, read_by_users(bots))

    solution = yield from _remembered(key, work)
    return solution.model


def _solve(rules: Rules, bots: Sequence[Bot], tables: list[Tabulated]) -> Work[Model | str]:
    """`tables` has the users' functions that will ever be asked to grab."""
    if reason := why_too_big(rules):
        return reason
    detail, method = least_detail(rules), tr("Exact.")
    if tables and rules.even_colors:
        detail = "overlaps"
        if not fits(rules, detail):
            return tr(
                "With {players} players, {colors} colours and the bot {bot}, there are "
                "too many positions to solve.",
                bot=repr(bot_name(tables[0].bot)),
                players=rules.players,
                colors=rules.colors,
            )
        for table in tables:
            if (yield from favours_a_color(table)):
                name, detail = bot_name(table.bot), "colors"
                if not fits(rules, detail):
                    return tr(
                        "The bot {bot} favours a colour, and {players} players with "
                        "{colors} colours then have too many positions to solve.",
                        bot=repr(name),
                        players=rules.players,
                        colors=rules.colors,
                    )
                method = tr(
                    "Exact. The bot {name} favours a colour, so every position was solved.",
                    name=repr(name),
                )
                break
    policies = yield from _policies(rules, bots, tables)
    rolls = yield from _rolls(rules, detail)
    for table in tables:
        yield from table.fill(rolls.space.codes, rounds_of(rules, table.seat))
    reads_round = any(policy.reads_round for policy in policies)
    ordered = reads_round or order_matters(rules, choosy=bool(tables))
    model = yield from Model(rolls, policies, method, ordered=ordered).solve()
    for table in tables:
        if not table.unchanged():
            raise Impure(table.bot)
    return model


def _policies(rules: Rules, bots: Sequence[Bot], tables: list[Tabulated]) -> Work[list[Policy]]:
    tabulated = {table.seat: table for table in tables}
    policies: list[Policy] = []
    for seat, bot in enumerate(bots):
        if seat in tabulated:
            policies.append(tabulated[seat])
        elif isinstance(bot, BestReplying) and can_grab(rules, seat):
            policies.append((yield from optimal_policy(rules, seat)))
        else:
            policies.append(Simple(rules, seat, leader=type(bot) is not Random))
    return policies
