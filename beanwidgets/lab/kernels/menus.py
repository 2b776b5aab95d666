"""Exact menu scoring by branch and bound."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np

from ...moonbeans import BEANS, Menu
from ...moonbeans.cards import MAX_DISHES
from ...moonbeans.tokens import INDEX
from .compiled import helper

WILD = len(BEANS)
#: A search this long is handed to the ordinary scorer, which can call an integer program.
_BUDGET = 300_000
_SCALE = 1024
# A dish's row: its points, limit and number of kinds; the most that it and the later dishes can
# score; its prices; then (kind, count) pairs.
_POINTS, _LIMIT, _KINDS, _MOST, _PRICES = range(5)
_NEEDS = _PRICES + WILD + 1


@lru_cache(maxsize=8)
def menu_arrays(menus: tuple[Menu, ...]) -> Any:
    """Dishes from the best rate per bean down. A row of zeros ends each menu.

    A kind's price is the best rate at which it can still be used, so beans times prices is a bound.
    """
    rows = np.zeros((len(menus), MAX_DISHES + 1, _NEEDS + 2 * WILD), np.int64)
    for m, menu in enumerate(menus):
        rated = [(-(-_SCALE * d.points // sum(d.beans.values())), d) for d in menu.dishes]
        for d, (rate, dish) in enumerate(sorted(rated, key=lambda pair: -pair[0])):
            rows[m, d, :_MOST] = dish.points, dish.limit, len(dish.beans)
            rows[m, : d + 1, _MOST] += dish.points * dish.limit
            for j, (kind, n) in enumerate(dish.beans.items()):
                rows[m, d, _NEEDS + 2 * j : _NEEDS + 2 * j + 2] = INDEX[kind], n
                for column in (_PRICES + INDEX[kind], _PRICES + WILD):
                    rows[m, : d + 1, column] = np.maximum(rows[m, : d + 1, column], rate)
    return rows


@helper
def _serve(menus: Any, m: int, d: int, have: Any, times: int) -> None:
    """Take a dish's beans, or put them back. A count below zero is covered by chameleons."""
    for j in range(menus[m, d, _KINDS]):
        kind = menus[m, d, _NEEDS + 2 * j]
        before = have[kind]
        have[kind] = before - times * menus[m, d, _NEEDS + 2 * j + 1]
        have[WILD] += min(have[kind], 0) - min(before, 0)


@helper
def best_points(menus: Any, m: int, have: Any, served: Any, floor: int) -> int:
    """The score of the beans in `have`, which is left as it was. -1 if the search is too long.

    Nothing is searched for at or below `floor`, which is returned if the score is no higher.
    """
    d, points, best = 0, 0, floor
    for _ in range(_BUDGET):
        bound = 0
        for kind in range(WILD + 1):
            bound += max(have[kind], 0) * menus[m, d, _PRICES + kind]
        if points + min(bound // _SCALE, menus[m, d, _MOST]) > best:
            served[d] = 0
            while served[d] < menus[m, d, _LIMIT]:
                _serve(menus, m, d, have, 1)
                if have[WILD] < 0:
                    _serve(menus, m, d, have, -1)
                    break
                served[d] += 1
            points += served[d] * menus[m, d, _POINTS]
            best = max(best, points)
        else:
            d -= 1
            while d >= 0 and served[d] == 0:
                d -= 1
            if d < 0:
                return best
            _serve(menus, m, d, have, -1)
            served[d] -= 1
            points -= menus[m, d, _POINTS]
        d += 1
    return -1
