"""Exact menu scoring by branch and bound, for menus too tangled to tabulate."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, cast

import numpy as np

from ...lab.simulation.compiled import helper
from ..rules import cards
from ..rules.cards import MAX_DISHES, Menu
from ..rules.tokens import BEANS, INDEX
from .position import CHAMELEON, Ints, Records

#: A search this long is handed to the ordinary scorer, which can call an integer program.
_BUDGET = 300_000
TOO_HARD = -1
#: Prices are whole numbers of this many parts of a point.
_SCALE = 1024


class Dish(Protocol):
    """The fields of a dish's record."""

    points: int
    limit: int
    #: It takes `amounts[i]` of `kinds[i]`, for each i below `needs`.
    needs: int
    kinds: Ints
    amounts: Ints
    #: The most that this and the later dishes can score.
    most: int
    #: For each kind, the best points per bean in this and the later dishes.
    prices: Ints


DISH = np.dtype(
    [
        ("points", np.int64),
        ("limit", np.int64),
        ("needs", np.int64),
        ("kinds", np.int64, (len(BEANS),)),
        ("amounts", np.int64, (len(BEANS),)),
        ("most", np.int64),
        ("prices", np.int64, (CHAMELEON + 1,)),
    ],
    align=True,
)


def fill_dish(record: Dish, dish: cards.Dish) -> None:
    record.points, record.limit, record.needs = dish.points, dish.limit, len(dish.beans)
    record.kinds[: record.needs] = [INDEX[kind] for kind in dish.beans]
    record.amounts[: record.needs] = list(dish.beans.values())


def menu_records(menus: tuple[Menu, ...]) -> Records:
    """A row of dishes for each menu, from the best rate per bean down. An empty dish ends it."""
    records = np.zeros((len(menus), MAX_DISHES + 1), DISH)
    for row, menu in zip(records, menus, strict=True):
        # Rounded up, so that beans times prices is never less than what they can score.
        rated = [(-(-_SCALE * d.points // sum(d.beans.values())), d) for d in menu.dishes]
        rated.sort(key=lambda pair: pair[0], reverse=True)
        for place, (rate, dish) in enumerate(rated):
            record = cast(Dish, row.view(np.recarray)[place])
            fill_dish(record, dish)
            so_far = row[: place + 1]
            so_far["most"] += dish.points * dish.limit
            for kind in (*record.kinds[: record.needs], CHAMELEON):
                so_far["prices"][:, kind] = np.maximum(so_far["prices"][:, kind], rate)
    return records


@helper
def serve(dish: Dish, beans: Ints, times: int) -> None:
    """Take a dish's beans, or put them back. A count below zero is covered by chameleons."""
    for i in range(dish.needs):
        kind = dish.kinds[i]
        before = beans[kind]
        beans[kind] = before - times * dish.amounts[i]
        beans[CHAMELEON] += min(beans[kind], 0) - min(before, 0)


@helper
def best_points(dishes: Sequence[Dish], beans: Ints, served: Ints, floor: int) -> int:
    """The score of these beans, or TOO_HARD.

    Nothing is searched for at or below `floor`, which is returned if the score is no higher.
    """
    place, points, best = 0, 0, floor
    for _ in range(_BUDGET):
        dish = dishes[place]
        worth = 0
        for kind in range(CHAMELEON + 1):
            worth += max(beans[kind], 0) * dish.prices[kind]
        if points + min(worth // _SCALE, dish.most) > best:
            # There is hope, so serve this dish as often as possible.
            served[place] = 0
            while served[place] < dish.limit:
                serve(dish, beans, 1)
                if beans[CHAMELEON] < 0:
                    serve(dish, beans, -1)
                    break
                served[place] += 1
            points += served[place] * dish.points
            best = max(best, points)
        else:
            # Go back to the last dish that was served, and serve it once less.
            place -= 1
            while place >= 0 and served[place] == 0:
                place -= 1
            if place < 0:
                return best
            serve(dishes[place], beans, -1)
            served[place] -= 1
            points -= dishes[place].points
        place += 1
    return TOO_HARD
